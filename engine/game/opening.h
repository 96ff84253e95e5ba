/* Opening rules. Each is a table of steps, through which one small state machine walks. */
#ifndef ENGINE_GAME_OPENING_H
#define ENGINE_GAME_OPENING_H

#include "engine/rules/grid.h"

/* The players of a game, whose colours may change. The opener starts as Black. */
typedef enum { OPENER, RESPONDER } Role;

/* ACTION_ADD_STONES leaves the choice of colours to the opponent. */
typedef enum { ACTION_STONE, ACTION_TAKE_BLACK, ACTION_TAKE_WHITE, ACTION_ADD_STONES } Action;
enum { ACTION_COUNT = ACTION_ADD_STONES + 1 };

enum { STEP_FIRST = 1, STEP_FREE_PLAY = -1, MAX_OPENING_ACTIONS = 32 };

typedef struct {
    Colour actor;              /* The player who holds this colour for now, whatever the stone's. */
    int8_t next[ACTION_COUNT]; /* The step to which each action leads; 0 forbids it. */
    int within, outside;       /* Sides of squares about the centre that bound a stone, or 0. */
} OpeningStep;

typedef enum { OPENING_FREE, OPENING_SWAP2 } OpeningRule;

typedef struct {
    int step;
    Role black;
} OpeningState;

/* All zeros is free play from the first stone. */
typedef struct {
    const OpeningStep *steps;
    OpeningState now;
    int count;
    struct {
        OpeningState before;
        Action action;
    } history[MAX_OPENING_ACTIONS];
} Opening;

Opening opening_start(OpeningRule rule);

/* NULL in free play. */
const OpeningStep *opening_step(const Opening *opening);

bool opening_allows(const Opening *opening, Action action);
bool opening_allows_point(const Opening *opening, const Grid *grid, Point point);

/* The colour of the player who acts next, where the next stone is of the colour `to_move`. */
Colour opening_actor(const Opening *opening, Colour to_move);

static inline Role opening_role(const Opening *opening, Colour colour)
{
    return (Role)((int)opening->now.black ^ (int)colour);
}

/* The action must be allowed. Stones in free play are not remembered. */
void opening_advance(Opening *opening, Action action);
void opening_undo(Opening *opening);

/* How often the action has been taken. */
int opening_count(const Opening *opening, Action action);

#endif
