/* Who meets whom in which game: by round, then by encounter. Each pairing counts its own games
 * through all rounds, and that count gives a game its colours and its opening. */
#ifndef TOURNAMENTS_ARENA_RECORD_SCHEDULE_H
#define TOURNAMENTS_ARENA_RECORD_SCHEDULE_H

#include <stdbool.h>
#include <stdint.h>

enum { MAX_GAMES = 100000000, NO_SLOT = -1 };

typedef struct {
    int engines;
    int games; /* Of one encounter. */
    int rounds;
    bool is_gauntlet;
    /* As in c-gomoku-cli, colours start anew in each encounter, and openings are dealt by the
     * game's slot. Give it through schedule_with_order. */
    bool has_cli_order;
} Schedule;

/* What is played in one slot of a schedule. Slots count from 0. */
typedef struct {
    int engines[2]; /* The lower first. */
    int opener;     /* Which of the two moves first after the opening. */
    int round, game_in_round;
    int deal;    /* Its place in the series of openings. */
    int partner; /* The slot of the other game of its colour-swapped pair, or NO_SLOT. */
    int pair;    /* Counts pairs and games without a partner. */
} Fixture;

/* The I-th of N shares, from 1. */
typedef struct {
    int index, count;
} Shard;

/* Where the two orders give the same games, `has_cli_order` stays false. */
Schedule schedule_with_order(Schedule schedule, bool wants_cli_order);

int64_t schedule_length(const Schedule *schedule);
Fixture schedule_fixture(const Schedule *schedule, int slot);

/* Where another schedule has the same game of the same pairing, or NO_SLOT. */
int schedule_move_slot(const Schedule *from, int slot, const Schedule *to);

/* Pairs are dealt out in turn, and never split. */
bool shard_has_game(Shard shard, const Schedule *schedule, int slot);

#endif
