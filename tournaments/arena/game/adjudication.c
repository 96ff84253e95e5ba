#include "tournaments/arena/game/adjudication.h"

#include "protocol/formats/names.h"

#include <math.h>
#include <stdio.h>

/* Looks at every `step`-th move, back from the last. */
static bool are_within(const Game *game, const Thought *thoughts, int count, int step, double low,
                       double high)
{
    for (int i = 0, move = game->position.moves.count - 1; i < count; i++, move -= step) {
        if (move < game->opening_length || thoughts[move].claim == CLAIM_NONE ||
            thought_value(&thoughts[move]) < low || thought_value(&thoughts[move]) > high)
            return false;
    }
    return count > 0;
}

void adjudicate(Game *game, const Thought *thoughts, const Adjudication *adjudication)
{
    const Streak draw = adjudication->draw, resign = adjudication->resign;
    if (game->result != RESULT_NONE)
        return;
    if (are_within(game, thoughts, 2 * draw.count, 1, -draw.score, draw.score)) {
        game->result = RESULT_DRAW;
        snprintf(game->reason, GAME_TEXT_SIZE, "Draw by both engines' scores");
    } else if (are_within(game, thoughts, resign.count, 2, -INFINITY, -resign.score)) {
        game->result = result_won_by(game->position.to_move);
        snprintf(game->reason, GAME_TEXT_SIZE, "%s loses by its own scores",
                 colour_name(opponent(game->position.to_move)));
    }
}
