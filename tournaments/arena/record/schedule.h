/* Who meets whom in which game. The order is c-gomoku-cli's: by round, then by encounter. */
#ifndef TOURNAMENTS_ARENA_RECORD_SCHEDULE_H
#define TOURNAMENTS_ARENA_RECORD_SCHEDULE_H

#include <stdbool.h>
#include <stdint.h>

enum { MAX_GAMES = 100000000 };

typedef struct {
    int engines;
    int games; /* Of one encounter. */
    int rounds;
    bool is_gauntlet;
} Schedule;

/* Games are numbered from 0 here, and from 1 wherever users see them. */
typedef struct {
    int engines[2]; /* The lower first. */
    int opener;     /* Which of the two moves first after the opening. */
    int round, game_in_round;
    int partner; /* The other game of its colour-swapped pair, or -1. */
    int pair;    /* Counts pairs and games without a partner. */
} Fixture;

/* The I-th of N shares, from 1. */
typedef struct {
    int index, count;
} Shard;

int64_t schedule_length(const Schedule *schedule);
Fixture schedule_fixture(const Schedule *schedule, int number);

/* Pairs are dealt out in turn, and never split. */
bool shard_has_game(Shard shard, const Schedule *schedule, int number);

#endif
