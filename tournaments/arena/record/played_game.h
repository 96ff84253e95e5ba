/* A finished game as games.sgf keeps it. Each one names its tournament, so that the file needs
 * no header and any part of it can be read by itself. */
#ifndef TOURNAMENTS_ARENA_RECORD_PLAYED_GAME_H
#define TOURNAMENTS_ARENA_RECORD_PLAYED_GAME_H

#include "protocol/formats/names.h"
#include "protocol/formats/sgf.h"
#include "tournaments/arena/game/forfeit.h"
#include "tournaments/arena/game/thought.h"
#include "tournaments/arena/record/schedule.h"
#include "tournaments/arena/statistics/elo.h"
#include "tournaments/arena/statistics/sprt.h"

/* Version 1 always has c-gomoku-cli's order. It has no checksums, counts of errors or thoughts, and
 * its settings are known only by the tournament's id and the limits. */
enum { PLAYED_GAME_VERSION = 2 };

typedef struct {
    int64_t id;   /* A hash of all settings that shape the games. */
    int64_t seed; /* Of the openings' order. */
    Schedule schedule;
    Sprt sprt;
    Anchor anchor;
} Tournament;

typedef struct {
    int engine;
    int64_t checksum; /* Of its program; 0 for unknown. */
    int64_t thinking_us;
    int reply_count;
    int64_t error_count;
    int64_t overrun_us, peak_bytes; /* 0 for none, or when it was not measured. */
    char limits[GAME_TEXT_SIZE];
    const char *command, *terms;
} Side;

/* The texts that it points to are empty when unknown, and last as long as its source. */
typedef struct {
    Tournament tournament; /* As it was when the game was played. */
    int slot;              /* In that schedule. */
    int number; /* From 0 here, and from 1 for users. It is the slot until the tournament grows. */
    const char *terms, *openings_path, *machine;
    char date[16];   /* "2026-01-31" */
    Side sides[2];   /* By colour. */
    Forfeit forfeit; /* The loser's. */
    Game game;
    Thought thoughts[MAX_POINTS]; /* By move, for those after the opening. */
} PlayedGame;

static inline bool tournament_is_same(const Tournament *a, const Tournament *b)
{
    return a->id == b->id && a->seed == b->seed && a->schedule.engines == b->schedule.engines &&
           a->schedule.has_cli_order == b->schedule.has_cli_order;
}

/* For a game that is not drawn. */
static inline Colour played_game_loser(const PlayedGame *played)
{
    return played->game.result == RESULT_BLACK_WINS ? WHITE : BLACK;
}

void played_game_write(Buffer *out, const PlayedGame *played);
bool played_game_read(const SgfTree *tree, PlayedGame *played, Error *error);

/* Equal for games that repeat each other: the same engines in the same roles, the same moves in
 * any symmetry, and the same end. */
uint64_t played_game_key(const PlayedGame *played);

/* Refuses a game of another build. `checksums` has one for each engine, and where that is 0 it
 * takes the game's. */
bool played_game_check_builds(const PlayedGame *played, int64_t *checksums, Error *error);

static inline Fixture played_game_fixture(const PlayedGame *played)
{
    return schedule_fixture(&played->tournament.schedule, played->slot);
}

#endif
