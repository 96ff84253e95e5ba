#include "engine/game/opening.h"

#include <assert.h>
#include <stdlib.h>

#define TAKES_A_COLOUR(step) [ACTION_TAKE_BLACK] = (step), [ACTION_TAKE_WHITE] = (step)

/* The opener places three stones. The responder takes a colour, or adds two stones and lets the
 * opener take one. */
static const OpeningStep SWAP2[] = {
    [1] = {BLACK, .next = {[ACTION_STONE] = 2}},
    [2] = {BLACK, .next = {[ACTION_STONE] = 3}},
    [3] = {BLACK, .next = {[ACTION_STONE] = 4}},
    [4] = {WHITE, .next = {TAKES_A_COLOUR(STEP_FREE_PLAY), [ACTION_ADD_STONES] = 5}},
    [5] = {WHITE, .next = {[ACTION_STONE] = 6}},
    [6] = {WHITE, .next = {[ACTION_STONE] = 7}},
    [7] = {BLACK, .next = {TAKES_A_COLOUR(STEP_FREE_PLAY)}},
};

static const OpeningStep *const RULES[] = {[OPENING_FREE] = NULL, [OPENING_SWAP2] = SWAP2};

Opening opening_start(OpeningRule rule)
{
    return (Opening){.steps = RULES[rule], .now = {STEP_FIRST, OPENER}};
}

const OpeningStep *opening_step(const Opening *opening)
{
    const bool is_free = !opening->steps || opening->now.step == STEP_FREE_PLAY;
    return is_free ? NULL : &opening->steps[opening->now.step];
}

bool opening_allows(const Opening *opening, Action action)
{
    const OpeningStep *step = opening_step(opening);
    return step ? step->next[action] != 0 : action == ACTION_STONE;
}

bool opening_allows_point(const Opening *opening, const Grid *grid, Point point)
{
    const OpeningStep *step = opening_step(opening);
    const int across = abs(point.x - grid->width / 2), down = abs(point.y - grid->height / 2);
    const int square = 2 * (across > down ? across : down) + 1;
    return !step || (square > step->outside && (!step->within || square <= step->within));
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
    opening->history[opening->count].before = opening->now;
    opening->history[opening->count++].action = action;
    opening->now.step = (int)step->next[action];
    if (action == (step->actor == BLACK ? ACTION_TAKE_WHITE : ACTION_TAKE_BLACK))
        opening->now.black = opening_role(opening, WHITE);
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
