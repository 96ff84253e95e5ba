#include "tournaments/trainer/leaf_sampler.h"

/* The root's own children are much like a game's positions. */
enum { SHORTEST_LINE = 2 };

/* An error changes the search's choice most often where the value is near the root's. */
enum { FULL_WEIGHT = 1024, HALF_WEIGHT_DISTANCE = 250 };

typedef struct {
    Evaluator evaluator;
    Evaluator *inner;
    LeafSampler *sampler;
} Listener;

static uint64_t weight_at(int distance)
{
    enum { SQUARE = HALF_WEIGHT_DISTANCE * HALF_WEIGHT_DISTANCE };
    return 1 + (uint64_t)(FULL_WEIGHT * SQUARE / (SQUARE + distance * distance));
}

/* In the end each leaf has been kept with a chance in proportion to its weight. */
static void offer(LeafSampler *sampler, const Board *board, int value)
{
    const uint64_t weight = weight_at((board->ply % 2 ? -value : value) - sampler->root_value);
    sampler->total_weight += weight;
    if (random_next(&sampler->random) % sampler->total_weight >= weight)
        return;
    sampler->line.count = board->ply;
    for (int ply = 1; ply <= board->ply; ply++)
        sampler->line.points[ply - 1] = cell_point(board->frames[ply].move);
}

static void reset(Evaluator *self, const Board *board)
{
    const Listener *const listener = (Listener *)self;
    listener->inner->reset(listener->inner, board);
    listener->sampler->root_value = listener->inner->value(listener->inner, board);
    listener->sampler->total_weight = 0;
    listener->sampler->line.count = 0;
}

static int value(Evaluator *self, const Board *board)
{
    const Listener *const listener = (Listener *)self;
    const int score = listener->inner->value(listener->inner, board);
    if (board->ply >= SHORTEST_LINE)
        offer(listener->sampler, board, score);
    return score;
}

static Doubt doubt(Evaluator *self, const Board *board)
{
    Evaluator *const inner = ((Listener *)self)->inner;
    return inner->doubt(inner, board);
}

static void priors(Evaluator *self, const Board *board, const CellList *moves, int16_t *out)
{
    Evaluator *const inner = ((Listener *)self)->inner;
    inner->priors(inner, board, moves, out);
}

static void destroy(Evaluator *self)
{
    Evaluator *const inner = ((Listener *)self)->inner;
    inner->destroy(inner);
    free(self);
}

static Evaluator *create(const void *context, EvaluatorKind kind, Simd simd)
{
    LeafSampler *const sampler = (LeafSampler *)context;
    Listener *const listener = malloc(sizeof *listener);
    Evaluator *const inner =
        listener ? sampler->inner.create(sampler->inner.weights, kind, simd) : NULL;
    if (!inner) {
        free(listener);
        return NULL;
    }
    *listener = (Listener){{reset, value, doubt, priors, destroy}, inner, sampler};
    return &listener->evaluator;
}

static void release(void *context)
{
    const LeafSampler *const sampler = context;
    sampler->inner.release(sampler->inner.weights);
}

EvaluatorSource leaf_sampler_start(LeafSampler *sampler, EvaluatorSource inner)
{
    *sampler = (LeafSampler){.inner = inner};
    return (EvaluatorSource){create, release, sampler};
}
