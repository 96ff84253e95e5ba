/* The games that a list of arguments names, one at a time. inputs.h says what an argument can be.
 */
#ifndef PROTOCOL_CONSOLE_INPUT_QUEUE_H
#define PROTOCOL_CONSOLE_INPUT_QUEUE_H

#include "engine/platform/file.h"
#include "protocol/formats/game_file.h"

enum { INPUT_SOURCE_SIZE = 512 };

typedef struct {
    bool is_bad;
    Game game;
    Error error;
    char source[INPUT_SOURCE_SIZE];
} QueuedGame;

typedef struct {
    const PathList *sources;
    GameDefaults defaults;
    int next_source;
    GameFile file; /* Open when it has a reader. */
    int64_t number_in_file;
    bool has_ahead; /* A game is read ahead, to know whether its file holds several. */
    QueuedGame ahead;
} InputQueue;

/* Replaces each folder with its games' files, and cells given apart (h8 i9) with one string. */
bool input_sources_collect(char *const *arguments, int count, PathList *sources, Error *error);

void input_queue_start(InputQueue *queue, const PathList *sources, const GameDefaults *defaults);
void input_queue_close(InputQueue *queue);

/* Says so where moves follow a five or a foul, as in Piskvork's continuous games. */
void input_warn_of_later_moves(const char *source, int count);
int input_later_moves(const Game *game);

/* False at the end. */
bool input_queue_next(InputQueue *queue, QueuedGame *next);

#endif
