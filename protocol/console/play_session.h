/* All that `sente play` keeps, and the parts that work on it. */
#ifndef PROTOCOL_CONSOLE_PLAY_SESSION_H
#define PROTOCOL_CONSOLE_PLAY_SESSION_H

#include "engine/platform/journal.h"
#include "engine/platform/random.h"
#include "protocol/console/database.h"
#include "protocol/console/interrupt_watch.h"
#include "protocol/console/options.h"

#include <stdio.h>

#define ENGINE_NAME "Sente"
#define LEVEL_MARK " (level "

enum { PLAY_LINE_SIZE = 4096, SIDE_COUNT = 2 };

typedef struct {
    bool is_engine;
    int level;
    Player *player;  /* NULL for a person. */
    int half_points; /* From the games before this one. */
} Side;

typedef struct {
    Options options;
    Limits limits;
    Variety variety;
    Random random;
    Side sides[SIDE_COUNT]; /* They keep their places, while roles and colours change. */
    bool has_given_sides, has_given_levels; /* By flags, which then outrank a loaded game. */
    Player *adviser; /* Gives hints at full strength; NULL until one is asked for. */
    Database book;

    Game first_position;
    int best_of; /* 0 when the games go on until the person leaves. */
    int games_played;
    Game game;        /* Its result and reason are only what a loaded file said. */
    int opener;       /* The side that has that role in it. */
    bool is_unscored; /* The game was over when it was loaded. */
    Game *undone;     /* The games that `redo` brings back, the latest undone last. */
    int undone_count, undone_capacity;

    const char *record_path; /* Or NULL. */
    Journal record;
    Error record_error; /* Why a game is missing from the record; empty while none is. */
    Buffer recorded;    /* This game's SGF, as it was last recorded. */

    bool shows_numbers, shows_fouls, has_colour;
    int64_t asked_us; /* When the person was last asked, by clock_now_us. */
    bool needs_drawing, has_quit;
    char saved_path[PLAY_LINE_SIZE];
    Buffer screen;
    InterruptWatch watch;
} Session;

typedef struct {
    char text[40];
} SideName;

/* Each part below calls only those before it. play_match.c has the sides and the score. */

static inline int acting_side(const Session *session)
{
    return session->opener ^ (int)game_actor(&session->game);
}

static inline int side_with(const Session *session, Colour colour)
{
    return session->opener ^ (int)opening_role(&session->game.opening, colour);
}

SideName side_name(const Session *session, int index);
bool session_has_person(const Session *session);

/* With the game on the board, if it is over. */
int session_half_points(const Session *session, int index);
bool session_is_decided(const Session *session);

/* Scores the game on the board and starts the next, with the colours swapped. After a decided match
 * the score starts again. A game that is not over is dropped and started again. */
void session_next_game(Session *session);

/* Plays an allowed point, or a whole turn, which took so long. */
void session_play(Session *session, Point point, int64_t elapsed_us);
void session_take_turn(Session *session, const GameTurn *turn, int64_t elapsed_us);

/* The game on the board, with its result and the names of its players. */
void session_game(const Session *session, Game *game);

/* Scores the game on the board if it is over, and takes up this one. */
void session_take_up(Session *session, const Game *game, int opener);

/* play_screen.c */

/* Where the board and the dialogue go: with --json, stdout is kept for the games. */
FILE *screen_stream(const Session *session);

/* Not for users' text, which goes through terminal_print_line. */
void say(const Session *session, const char *format, ...) PRINTF_LIKE(2, 3);

/* Prints the prompt and reads a trimmed line. NULL at the end of input or an interrupt, which quit.
 */
char *ask(Session *session, const char *prompt, char line[PLAY_LINE_SIZE]);

/* The board after so many moves. The hint may be NULL. */
void draw_board(Session *session, int move_count, const Point *hint);
void announce_game(const Session *session);

/* After an action: names the opening, or tells who has which colour, if that is news. The board is
 * due again if it has a square to mark for a person. */
void announce_progress(Session *session, const Game *before);
void announce_result(const Session *session);

/* Asks the person whose turn it is, or after a game asks what is next. */
char *ask_for_turn(Session *session, char line[PLAY_LINE_SIZE]);

/* Steps through the game, and may go back to an earlier move. */
void replay_game(Session *session);

/* play_engine.c */

/* Creates the engines, or passes them new levels, limits and a new seed. */
bool engines_prepare(Session *session, Error *error);
bool engine_take_turn(Session *session, Error *error);
bool engine_give_hint(Session *session, Error *error);
bool engine_list_best_moves(Session *session, Error *error);

/* play_files.c */

/* Takes a file's first game, or a string of moves, with the colours and levels that its names tell.
 * On failure nothing changes. */
bool session_load(Session *session, const char *source, Error *error);

/* Fails unless the path is free, or holds a saved game. It changes nothing. */
bool session_can_save(const Session *session, const char *path, Error *error);

/* As .psq when the path ends so, and otherwise as SGF. Requires session_can_save. */
bool session_save(const Session *session, const char *path, Error *error);

/* Call it after each turn, and before a game is left. Adds one that has just ended, or is left, to
 * the record if there is one, and prints it under --json. A failure is reported only once. */
bool session_record(Session *session, bool is_left, Error *error);

/* play_commands.c */

/* Carries out a line that a person typed. */
bool obey(Session *session, char *line, Error *error);

#endif
