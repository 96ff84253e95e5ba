/* Opening rules. Each is a table of steps, through which one small state machine walks. */
#ifndef ENGINE_GAME_OPENING_H
#define ENGINE_GAME_OPENING_H

#include "engine/rules/rules.h"

/* The players of a game, whose colours may change. The opener starts as Black. */
typedef enum { OPENER, RESPONDER } Role;

typedef enum {
    ACTION_STONE,
    ACTION_TAKE_BLACK,
    ACTION_TAKE_WHITE,
    ACTION_ADD_STONES, /* Leaves the choice of colours to the opponent. */
    ACTION_DECLARE,    /* Says how many fifth moves Black must offer. */
    ACTION_OFFER,      /* Names one of them. */
    ACTION_KEEP,       /* Makes one of them the fifth stone. */
    ACTION_PASS        /* Only in renju's free play. */
} Action;
enum { ACTION_COUNT = ACTION_PASS + 1 };

static inline bool action_needs_point(Action action)
{
    return action == ACTION_STONE || action == ACTION_OFFER || action == ACTION_KEEP;
}

static inline Action action_taking(Colour colour)
{
    return colour == BLACK ? ACTION_TAKE_BLACK : ACTION_TAKE_WHITE;
}

enum { STEP_FIRST = 1, STEP_FREE_PLAY = -1, MAX_OPENING_ACTIONS = 32 };
enum { STONES_BEFORE_OFFERS = 4, MAX_OFFERS = 20 };

/* A step either takes a point, in one way, or is a choice among actions that take none. */
typedef struct {
    Colour actor;              /* The player who holds this colour for now, whatever the stone's. */
    int8_t next[ACTION_COUNT]; /* The step to which each action leads; 0 forbids it. */
    int within, outside;       /* Sides of squares about the centre that bound a stone, or 0. */
    int fewest, most;          /* The numbers that may be declared. */
} OpeningStep;

/* The values are stored in tournament folders. */
typedef enum {
    OPENING_FREE,
    OPENING_SWAP2,
    OPENING_SWAP,
    OPENING_SWAP1,
    OPENING_PRO,
    OPENING_LONG_PRO,
    OPENING_RIF,
    OPENING_YAMAGUCHI,
    OPENING_SOOSYRV,
    OPENING_TARAGUCHI
} OpeningRule;
enum { OPENING_RULE_COUNT = OPENING_TARAGUCHI + 1 };

/* The rule of play that goes with it, and the shortest side that has room for its steps. */
Rule opening_usual_rule(OpeningRule rule);
int opening_least_side(OpeningRule rule);

typedef struct {
    int step;
    Role black;
    int declared; /* How many fifth moves are to be offered; 0 while that is open. */
    int offer_count;
} OpeningState;

/* All zeros is free play from the first stone. */
typedef struct {
    OpeningRule rule;
    OpeningState now;
    Point offers[MAX_OFFERS]; /* They stay on record after one is kept. */
    int count;
    struct {
        OpeningState before;
        Action action;
    } history[MAX_OPENING_ACTIONS];
} Opening;

Opening opening_start(OpeningRule rule);

/* NULL in free play. */
const OpeningStep *opening_step(const Opening *opening);

/* The first step from here on that allows the action, or NULL. */
const OpeningStep *opening_step_ahead(const Opening *opening, Action action);

/* In free play only a stone: whether a player may pass depends on the game. */
bool opening_allows(const Opening *opening, Action action);

/* What a point would be now: a stone, an offer or the offer kept. False at a choice. */
bool opening_point_action(const Opening *opening, Action *action);

bool opening_is_in_zone(const Opening *opening, const Grid *grid, Point point);
bool opening_has_offer(const Opening *opening, Point point);

/* The colour of the player who acts next, where the next stone is of the colour `to_move`. */
Colour opening_actor(const Opening *opening, Colour to_move);

static inline Role opening_role(const Opening *opening, Colour colour)
{
    return (Role)((int)opening->now.black ^ (int)colour);
}

/* The action must be allowed. Stones in free play are not remembered. A declaration is of the
 * fewest that the step allows, and an offer is counted without its point. */
void opening_advance(Opening *opening, Action action);
void opening_undo(Opening *opening);

/* How often the action has been taken. */
int opening_count(const Opening *opening, Action action);

/* How many stones have been placed under the rule. */
int opening_stone_count(const Opening *opening);

#endif
