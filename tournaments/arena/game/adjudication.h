/* Ends a game early by the scores that its engines report. */
#ifndef TOURNAMENTS_ARENA_GAME_ADJUDICATION_H
#define TOURNAMENTS_ARENA_GAME_ADJUDICATION_H

#include "engine/game/game.h"
#include "tournaments/arena/game/thought.h"

/* So many moves in a row, and a bound on their scores. A count of 0 is never reached. */
typedef struct {
    int count, score;
} Streak;

typedef struct {
    Streak resign; /* Of one engine, at or below minus the score. */
    Streak draw;   /* Of each engine, within the score of 0. */
} Adjudication;

/* Gives a result to a game whose last move completes a streak. A move without a score ends one. */
void adjudicate(Game *game, const Thought *thoughts, const Adjudication *adjudication);

#endif
