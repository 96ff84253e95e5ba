#include "engine/game/opening.h"

#include <assert.h>
#include <stdlib.h>

#define PLACES(step) [ACTION_STONE] = (step)
#define TAKES_A_COLOUR(step) [ACTION_TAKE_BLACK] = (step), [ACTION_TAKE_WHITE] = (step)
#define DECLARES(step) [ACTION_DECLARE] = (step)
#define OFFERS(step) [ACTION_OFFER] = (step) /* The step repeats until all have been made. */
#define KEEPS_ONE [ACTION_KEEP] = STEP_FREE_PLAY

static const OpeningStep SWAP2[] = {
    [1] = {BLACK, .next = {PLACES(2)}},
    [2] = {BLACK, .next = {PLACES(3)}},
    [3] = {BLACK, .next = {PLACES(4)}},
    [4] = {WHITE, .next = {TAKES_A_COLOUR(STEP_FREE_PLAY), [ACTION_ADD_STONES] = 5}},
    [5] = {WHITE, .next = {PLACES(6)}},
    [6] = {WHITE, .next = {PLACES(7)}},
    [7] = {BLACK, .next = {TAKES_A_COLOUR(STEP_FREE_PLAY)}},
};

static const OpeningStep SWAP[] = {
    [1] = {BLACK, .next = {PLACES(2)}},
    [2] = {BLACK, .next = {PLACES(3)}},
    [3] = {BLACK, .next = {PLACES(4)}},
    [4] = {WHITE, .next = {TAKES_A_COLOUR(STEP_FREE_PLAY)}},
};

static const OpeningStep SWAP1[] = {
    [1] = {BLACK, .next = {PLACES(2)}},
    [2] = {WHITE, .next = {TAKES_A_COLOUR(STEP_FREE_PLAY)}},
};

static const OpeningStep PRO[] = {
    [1] = {BLACK, .next = {PLACES(2)}, .within = 1},
    [2] = {WHITE, .next = {PLACES(3)}},
    [3] = {BLACK, .next = {PLACES(STEP_FREE_PLAY)}, .outside = 5},
};

static const OpeningStep LONG_PRO[] = {
    [1] = {BLACK, .next = {PLACES(2)}, .within = 1},
    [2] = {WHITE, .next = {PLACES(3)}},
    [3] = {BLACK, .next = {PLACES(STEP_FREE_PLAY)}, .outside = 7},
};

static const OpeningStep RIF[] = {
    [1] = {BLACK, .next = {PLACES(2)}, .within = 1},
    [2] = {BLACK, .next = {PLACES(3)}, .within = 3},
    [3] = {BLACK, .next = {PLACES(4)}, .within = 5},
    [4] = {WHITE, .next = {TAKES_A_COLOUR(5)}},
    [5] = {WHITE, .next = {PLACES(6)}},
    [6] = {BLACK, .next = {OFFERS(7)}},
    [7] = {WHITE, .next = {KEEPS_ONE}},
};

static const OpeningStep YAMAGUCHI[] = {
    [1] = {BLACK, .next = {PLACES(2)}, .within = 1},
    [2] = {BLACK, .next = {PLACES(3)}, .within = 3},
    [3] = {BLACK, .next = {PLACES(4)}, .within = 5},
    [4] = {BLACK, .next = {DECLARES(5)}, .fewest = 1, .most = MAX_OFFERS},
    [5] = {WHITE, .next = {TAKES_A_COLOUR(6)}},
    [6] = {WHITE, .next = {PLACES(7)}},
    [7] = {BLACK, .next = {OFFERS(8)}},
    [8] = {WHITE, .next = {KEEPS_ONE}},
};

static const OpeningStep SOOSYRV[] = {
    [1] = {BLACK, .next = {PLACES(2)}, .within = 1},
    [2] = {BLACK, .next = {PLACES(3)}, .within = 3},
    [3] = {BLACK, .next = {PLACES(4)}, .within = 5},
    [4] = {WHITE, .next = {TAKES_A_COLOUR(5)}},
    [5] = {WHITE, .next = {PLACES(6)}},
    [6] = {WHITE, .next = {DECLARES(7)}, .fewest = 1, .most = 8},
    [7] = {BLACK, .next = {TAKES_A_COLOUR(8)}},
    [8] = {BLACK, .next = {OFFERS(9)}},
    [9] = {WHITE, .next = {KEEPS_ONE}},
};

static const OpeningStep TARAGUCHI[] = {
    [1] = {BLACK, .next = {PLACES(2)}, .within = 1},
    [2] = {WHITE, .next = {TAKES_A_COLOUR(3)}},
    [3] = {WHITE, .next = {PLACES(4)}, .within = 3},
    [4] = {BLACK, .next = {TAKES_A_COLOUR(5)}},
    [5] = {BLACK, .next = {PLACES(6)}, .within = 5},
    [6] = {WHITE, .next = {TAKES_A_COLOUR(7)}},
    [7] = {WHITE, .next = {PLACES(8)}, .within = 7},
    [8] = {BLACK, .next = {TAKES_A_COLOUR(9), DECLARES(11)}, .fewest = 10, .most = 10},
    [9] = {BLACK, .next = {PLACES(10)}, .within = 9},
    [10] = {WHITE, .next = {TAKES_A_COLOUR(STEP_FREE_PLAY)}},
    [11] = {BLACK, .next = {OFFERS(12)}},
    [12] = {WHITE, .next = {KEEPS_ONE}},
};

static const struct {
    const OpeningStep *steps;
    Rule usual_rule;
    int least_side;
    int offers; /* Where the rule fixes their number from the start. */
} RULES[OPENING_RULE_COUNT] = {
    [OPENING_FREE] = {NULL, RULE_FREESTYLE, MIN_SIDE, 0},
    [OPENING_SWAP2] = {SWAP2, RULE_STANDARD, MIN_SIDE, 0},
    [OPENING_SWAP] = {SWAP, RULE_STANDARD, MIN_SIDE, 0},
    [OPENING_SWAP1] = {SWAP1, RULE_FREESTYLE, MIN_SIDE, 0},
    [OPENING_PRO] = {PRO, RULE_STANDARD, 7, 0},
    [OPENING_LONG_PRO] = {LONG_PRO, RULE_STANDARD, 9, 0},
    [OPENING_RIF] = {RIF, RULE_RENJU, 9, 2},
    [OPENING_YAMAGUCHI] = {YAMAGUCHI, RULE_RENJU, 9, 0},
    [OPENING_SOOSYRV] = {SOOSYRV, RULE_RENJU, 9, 0},
    [OPENING_TARAGUCHI] = {TARAGUCHI, RULE_RENJU, 9, 0},
};

Rule opening_usual_rule(OpeningRule rule)
{
    return RULES[rule].usual_rule;
}

int opening_least_side(OpeningRule rule)
{
    return RULES[rule].least_side;
}

Opening opening_start(OpeningRule rule)
{
    return (Opening){.rule = rule, .now = {STEP_FIRST, OPENER, .declared = RULES[rule].offers}};
}

const OpeningStep *opening_step(const Opening *opening)
{
    const bool is_free = opening->rule == OPENING_FREE || opening->now.step == STEP_FREE_PLAY;
    return is_free ? NULL : &RULES[opening->rule].steps[opening->now.step];
}

static const OpeningStep *find_step(const OpeningStep *steps, int from, Action wanted)
{
    if (steps[from].next[wanted])
        return &steps[from];
    const OpeningStep *found = NULL;
    for (int action = 0; action < ACTION_COUNT && !found; action++)
        if (steps[from].next[action] > 0)
            found = find_step(steps, steps[from].next[action], wanted);
    return found;
}

const OpeningStep *opening_step_ahead(const Opening *opening, Action action)
{
    return opening_step(opening) ? find_step(RULES[opening->rule].steps, opening->now.step, action)
                                 : NULL;
}

bool opening_allows(const Opening *opening, Action action)
{
    const OpeningStep *step = opening_step(opening);
    return step ? step->next[action] != 0 : action == ACTION_STONE;
}

bool opening_point_action(const Opening *opening, Action *action)
{
    for (int i = 0; i < ACTION_COUNT; i++) {
        *action = (Action)i;
        if (action_needs_point(*action) && opening_allows(opening, *action))
            return true;
    }
    return false;
}

bool opening_is_in_zone(const Opening *opening, const Grid *grid, Point point)
{
    const OpeningStep *step = opening_step(opening);
    const int across = abs(point.x - grid->width / 2), down = abs(point.y - grid->height / 2);
    const int square = 2 * (across > down ? across : down) + 1;
    return !step || (square > step->outside && (!step->within || square <= step->within));
}

bool opening_has_offer(const Opening *opening, Point point)
{
    for (int i = 0; i < opening->now.offer_count; i++)
        if (point_equals(opening->offers[i], point))
            return true;
    return false;
}

Colour opening_actor(const Opening *opening, Colour to_move)
{
    const OpeningStep *step = opening_step(opening);
    return step ? step->actor : to_move;
}

void opening_advance(Opening *opening, Action action)
{
    assert(opening_allows(opening, action) && opening->count < MAX_OPENING_ACTIONS);
    const OpeningStep *step = opening_step(opening);
    if (!step)
        return;
    OpeningState *now = &opening->now;
    opening->history[opening->count].before = *now;
    opening->history[opening->count++].action = action;
    if (action == action_taking(opponent(step->actor)))
        now->black = opening_role(opening, WHITE);
    if (action == ACTION_DECLARE)
        now->declared = step->fewest;
    if (action != ACTION_OFFER || ++now->offer_count == now->declared)
        now->step = (int)step->next[action];
}

void opening_undo(Opening *opening)
{
    assert(opening->count > 0);
    opening->now = opening->history[--opening->count].before;
}

int opening_count(const Opening *opening, Action action)
{
    int count = 0;
    for (int i = 0; i < opening->count; i++)
        count += opening->history[i].action == action;
    return count;
}

int opening_stone_count(const Opening *opening)
{
    return opening_count(opening, ACTION_STONE) + opening_count(opening, ACTION_KEEP);
}
