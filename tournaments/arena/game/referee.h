/* Plays one game between two brains, judged by the plain rules. */
#ifndef TOURNAMENTS_ARENA_GAME_REFEREE_H
#define TOURNAMENTS_ARENA_GAME_REFEREE_H

#include "tournaments/arena/game/adjudication.h"
#include "tournaments/arena/game/contestant.h"

typedef struct {
    Rule rule;
    int size;
    int draw_after;      /* Stones; 0 for a full board. */
    OpeningRule opening; /* The board must have room for it. */
    bool sends_board;
    Adjudication adjudication;
} Conditions;

typedef struct {
    const Conditions *conditions;
    Position position; /* The opening. */
    /* By Role. After a given opening, the opener is the one who moves first. */
    Contestant *players[2];
    void (*on_move)(void *context, const Game *game); /* May be NULL. */
    void *context;
    Thought *thoughts;    /* The referee stores one for each move that an engine makes. */
    Contestant *seats[2]; /* Set by the referee, by colour. */
} Table;

/* False for a game that has no result: it was called off or, if `error` has been set, an engine
 * could not be started. */
bool referee_play(Table *table, Game *game, Error *error);

#endif
