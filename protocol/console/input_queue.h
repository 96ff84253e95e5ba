/* The games that a list of arguments names, one at a time. inputs.h says what an argument can be.
 */
#ifndef PROTOCOL_CONSOLE_INPUT_QUEUE_H
#define PROTOCOL_CONSOLE_INPUT_QUEUE_H

#include "engine/platform/file.h"
#include "protocol/console/options.h"
#include "protocol/formats/game_file.h"

enum { INPUT_SOURCE_SIZE = 512 };

/* Its owner frees it. */
typedef struct {
    bool is_bad;
    Game game;
    GameTree tree;
    Error error;
    char source[INPUT_SOURCE_SIZE];
    Buffer notes; /* Lines for the user: what was assumed, and what is left out. */
} QueuedGame;

typedef struct {
    const PathList *sources;
    const Options *options;
    int next_source;
    GameFile file; /* Open when it has a reader. */
    int64_t number_in_file, given_from_file;
    Assumed told;                /* Each is said once for a file. */
    char player[GAME_TEXT_SIZE]; /* The first whom --player fitted. */
    bool has_told_namesake;
    Buffer notes;   /* Go with the next game. Those left at the end are for the caller to print. */
    bool has_ahead; /* A game is read ahead, to know whether its file holds several. */
    QueuedGame ahead;
} InputQueue;

/* Replaces each folder with its games' files, and cells given apart (h8 i9) with one string. */
bool input_sources_collect(char *const *arguments, int count, PathList *sources, Error *error);

void input_queue_start(InputQueue *queue, const PathList *sources, const Options *options);
void input_queue_close(InputQueue *queue);

/* False at the end. */
bool input_queue_next(InputQueue *queue, QueuedGame *next);
void queued_game_free(QueuedGame *queued);

#endif
