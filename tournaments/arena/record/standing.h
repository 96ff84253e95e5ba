/* All that the finished games add up to. No game is in two observations: a pair with a game that
 * an earlier pair had is left out whole, which keeps the colours even. */
#ifndef TOURNAMENTS_ARENA_RECORD_STANDING_H
#define TOURNAMENTS_ARENA_RECORD_STANDING_H

#include "engine/platform/file.h"
#include "engine/platform/key_map.h"
#include "tournaments/arena/record/played_game.h"
#include "tournaments/arena/statistics/elo.h"

typedef struct {
    char name[GAME_TEXT_SIZE], limits[GAME_TEXT_SIZE];
    Buffer command;                    /* Empty when unknown. */
    int64_t checksum;                  /* 0 when unknown. */
    int64_t forfeits[FORFEIT_COUNT];   /* By kind. */
    char last_forfeit[GAME_TEXT_SIZE]; /* Its reason. */
    int64_t distinct_games;
    double thinking_us;
    int64_t reply_count;
    int64_t overrun_games, worst_overrun_us;
    int64_t error_games; /* In which it wrote ERROR. */
} Entrant;

/* What a tally counts. The other game of a pair that is left out is left out too. */
typedef enum {
    COUNT_ALL,
    COUNT_WITHOUT_FORFEITS,
    COUNT_WITHOUT_OPPONENT_FORFEITS,
    COUNTING_KINDS
} Counting;

typedef struct {
    Tournament tournament;
    Rule rule;
    int size;
    Buffer openings_path;
    PathList machines; /* Each description once. */
    int game_count, distinct_count, forfeit_count;
    Entrant entrants[MAX_ENGINES];
    Tally *tables[COUNTING_KINDS]; /* Element i * engines + j holds i's results against j. */
    uint8_t *outcomes;             /* By slot. */
    bool *has_number;              /* For the numbers below the schedule's length. */
    KeyMap uses;                   /* By played_game_key. */
    KeyMap first_keys;             /* By pair: the key of the game that finished first. */
    double *ratios;                /* The SPRT's course: one for each pair, as they finished. */
    int ratio_count, ratio_capacity;
    SprtVerdict verdict; /* The first bound that was reached; later games do not undo it. */
} Standing;

/* NULL when memory has run out. */
Standing *standing_create(const Tournament *tournament);
void standing_destroy(Standing *standing);

bool standing_has_game(const Standing *standing, int slot);
bool standing_has_number(const Standing *standing, int number);

/* Moves the game into its own schedule. Refuses one that it has, or that has no slot there. */
bool standing_add(Standing *standing, const PlayedGame *played, Error *error);

const Tally *standing_encounter(const Standing *standing, Counting counting, int engine,
                                int opponent);
Tally standing_total(const Standing *standing, Counting counting, int engine);

/* With two engines, each one's difference to the other; with more, ratings around 0. An anchor
 * moves both kinds to its own scale. */
void standing_ratings(const Standing *standing, Rating ratings[MAX_ENGINES]);

/* The engines' numbers, the highest rated first. */
void standing_rank(const Standing *standing, const Rating *ratings, int order[MAX_ENGINES]);

/* How many games the observations hold. */
int64_t standing_counted_games(const Standing *standing);

double standing_sprt_ratio(const Standing *standing, Counting counting);

/* False, with the cause, when forfeits have spoiled the SPRT. */
bool standing_check_sprt(const Standing *standing, Error *error);

int64_t entrant_forfeits(const Entrant *entrant);
double entrant_ms_per_move(const Entrant *entrant);

#endif
