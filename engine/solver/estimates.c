#include "engine/solver/estimates.h"

#include "engine/platform/minmax.h"

/* Merits are logarithms: a move with DOUBLING less is expected to need twice the work. */
enum {
    DOUBLING = 88,
    MOST_DOUBLINGS = 10,
    BASE_EFFORT = 16,

    MERIT_OF_SURE_ATTACK = 135,
    MERIT_OF_ALIGNMENT = 16,
    PENALTY_PER_STEP = 4,
    PENALTY_OF_HIDDEN_THREAT = 64, /* Neither a four nor an open three, so perhaps no threat. */

    /* In sixteenths. */
    ATTACK_PRIOR_SHARE = 2,
    DEFENCE_PRIOR_SHARE = 8
};

/* A four is worth little by itself: it uses up a line, and gives the defender a stone. */
static const uint8_t SHAPE_MERITS[SHAPE_FOUL + 1] = {[SHAPE_CLOSED_TWO] = 8,
                                                     [SHAPE_OPEN_TWO] = 36,
                                                     [SHAPE_CLOSED_THREE] = 36,
                                                     [SHAPE_OPEN_THREE] = 64,
                                                     [SHAPE_FOUR] = 8};

static int shape_merit(const Board *board, Colour colour, Cell cell)
{
    int merit = 0;
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++)
        merit += SHAPE_MERITS[board_shape(board, colour, cell, direction)];
    return merit;
}

static int attack_merit(const Board *board, Cell cell)
{
    const Colour mover = board->to_move;
    const Cell previous = board_earlier_move(board);
    int merit = shape_merit(board, mover, cell) + shape_merit(board, opponent(mover), cell) / 8;
    if (previous != NO_CELL)
        merit += MERIT_OF_ALIGNMENT * cells_are_aligned(cell, previous) -
                 PENALTY_PER_STEP * cell_distance(cell, previous);
    const bool is_plain = board_threats(board, mover, cell) & (THREAT_THREE | THREAT_FOUR);
    return merit - (is_plain ? 0 : PENALTY_OF_HIDDEN_THREAT);
}

static int defence_merit(const Board *board, Cell cell)
{
    const Colour mover = board->to_move;
    return 2 * shape_merit(board, mover, cell) + shape_merit(board, opponent(mover), cell);
}

/* Two to the power of doubt / DOUBLING, by straight lines between the whole powers. */
static unsigned scaled(unsigned amount, int doubt)
{
    const int most = MOST_DOUBLINGS * DOUBLING;
    const unsigned raised = (unsigned)(clamp_int(doubt, -most, most) + most);
    const uint64_t product = (uint64_t)amount * (DOUBLING + raised % DOUBLING)
                             << (raised / DOUBLING);
    return 1 + (unsigned)(product / DOUBLING >> MOST_DOUBLINGS);
}

static int highest(const int *merits, int count)
{
    int best = merits[0];
    for (int i = 1; i < count; i++)
        best = max_int(best, merits[i]);
    return best;
}

/* Lets the policy reorder the moves, and keeps the best merit as it was. */
static void blend_priors(const Board *board, Evaluator *evaluator, int share, const CellList *moves,
                         int *merits)
{
    int16_t priors[PRIORS_WITH_ROOM];
    evaluator->priors(evaluator, board, moves, priors);
    const int best = highest(merits, moves->count);
    for (int i = 0; i < moves->count; i++)
        merits[i] += priors[i] * share / 16;
    const int rise = highest(merits, moves->count) - best;
    for (int i = 0; i < moves->count; i++)
        merits[i] -= rise;
}

void estimates_fill(const Board *board, Evaluator *evaluator, Goal goal, const CellList *moves,
                    Edge *edges)
{
    int merits[MAX_POINTS];
    merits[0] = MERIT_OF_SURE_ATTACK;
    const bool has_choice = moves->count > 1;
    for (int i = 0; i < moves->count && has_choice; i++)
        merits[i] = (goal == PROOF ? attack_merit : defence_merit)(board, moves->cells[i]);
    if (evaluator && has_choice)
        blend_priors(board, evaluator, goal == PROOF ? ATTACK_PRIOR_SHARE : DEFENCE_PRIOR_SHARE,
                     moves, merits);

    /* Attacks are held to a fixed standard, so that the search leaves one that is running dry. */
    const int standard = goal == PROOF ? MERIT_OF_SURE_ATTACK : highest(merits, moves->count);
    for (int i = 0; i < moves->count; i++) {
        const int doubt = standard - merits[i];
        edges[i] = (Edge){.cell = moves->cells[i], .weight = WEIGHT_ONE};
        Effort *const efforts = edges[i].after.efforts;
        efforts[PROOF] = scaled(BASE_EFFORT, goal == PROOF ? doubt : 0);
        efforts[DISPROOF] = scaled(BASE_EFFORT, goal == PROOF ? 0 : doubt);
        if (goal == PROOF && doubt > 0)
            edges[i].weight = (uint16_t)scaled(WEIGHT_ONE, doubt);
    }
}
