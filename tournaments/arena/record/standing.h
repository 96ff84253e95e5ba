/* All that the finished games add up to, in a byte for each. */
#ifndef TOURNAMENTS_ARENA_RECORD_STANDING_H
#define TOURNAMENTS_ARENA_RECORD_STANDING_H

#include "tournaments/arena/record/played_game.h"
#include "tournaments/arena/statistics/elo.h"

typedef struct {
    char name[GAME_TEXT_SIZE], limits[GAME_TEXT_SIZE];
    int64_t forfeits[FORFEIT_COUNT]; /* By kind. */
    double thinking_us;
    int64_t reply_count;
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
    int game_count;
    Entrant entrants[MAX_ENGINES];
    Tally *tables[COUNTING_KINDS]; /* Element i * engines + j holds i's results against j. */
    uint8_t *outcomes;             /* By game number. */
    double *ratios;                /* The SPRT's course: one for each pair, as they finished. */
    int ratio_count, ratio_capacity;
    SprtVerdict verdict; /* The first bound that was reached; later games do not undo it. */
} Standing;

/* NULL when memory has run out. */
Standing *standing_create(const Tournament *tournament);
void standing_destroy(Standing *standing);

bool standing_has_game(const Standing *standing, int number);

/* Refuses a game that it has, or that has no place in the schedule. */
bool standing_add(Standing *standing, const PlayedGame *played, Error *error);

const Tally *standing_encounter(const Standing *standing, Counting counting, int engine,
                                int opponent);
Tally standing_total(const Standing *standing, Counting counting, int engine);

/* With two engines, each one's difference to the other; with more, ratings around 0. */
void standing_ratings(const Standing *standing, Rating ratings[MAX_ENGINES]);

/* The engines' numbers, the highest rated first. */
void standing_rank(const Standing *standing, const Rating *ratings, int order[MAX_ENGINES]);

double standing_sprt_ratio(const Standing *standing);

int64_t entrant_forfeits(const Entrant *entrant);
double entrant_ms_per_move(const Entrant *entrant);

#endif
