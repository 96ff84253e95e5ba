/* The policy's closer look at one move, forwards and backwards. Private to gradient.c. */
#ifndef EVAL_TRAIN_REFINEMENT_H
#define EVAL_TRAIN_REFINEMENT_H

#include "eval/train/body.h"

typedef struct {
    int16_t place; /* In the body. */
    uint8_t link;
} Partner;

typedef struct {
    _Alignas(32) float inputs[REFINER_INPUTS];
    float units[WIDTH];
    int move;  /* Its index among the position's moves. */
    int place; /* In the body. */
    int partner_count;
    Partner partners[NEIGHBOURS]; /* The neighbours that are awake. */
} Refinement;

static ALWAYS_INLINE void add_excess(float *sums, const float *activations, const float *gates)
{
#pragma GCC unroll 8
    for (int i = 0; i < CHANNELS; i += LANES) {
        const Lanes excess = *(const Lanes *)(activations + i) - *(const Lanes *)(gates + i);
        *(Lanes *)(sums + i) += (Lanes)((LaneBits)excess & (excess > 0));
    }
}

/* The cell must be awake. */
static ALWAYS_INLINE void forward_refinement(const Model *model, const Board *board, Cell cell,
                                             const Body *body, Refinement *refinement)
{
    const RoundedHead *const head = &model->rounded[body->head];
    const Links links = links_of(&model->link_codes, board, cell);
    int count = 0;
#pragma GCC unroll 32
    for (int n = 0; n < NEIGHBOURS; n++) {
        const int16_t place = body->places[cell + neighbour_step(n)];
        refinement->partners[count] = (Partner){place, links.by_neighbour[n]};
        count += place != ASLEEP;
    }
    refinement->partner_count = count;
    refinement->place = body->places[cell];
    float sums[CHANNELS] = {0};
    for (const Partner *partner = refinement->partners; partner < refinement->partners + count;
         partner++)
        add_excess(sums, body->activations[partner->place], head->gates[partner->link]);
    for (int i = 0; i < CHANNELS; i++) {
        refinement->inputs[i] = body->activations[refinement->place][i];
        refinement->inputs[CHANNELS + i] = sums[i] < CELL_MAX ? sums[i] : CELL_MAX;
    }
    dense_forward(refinement->inputs, REFINER_INPUTS, head->refiner, LAYER_RECTIFIED,
                  refinement->units);
}

/* Adds to the gradients of the refiner and of the body. */
static ALWAYS_INLINE void backward_refinement(const Model *model, const Refinement *refinement,
                                              const float unit_gradients[WIDTH],
                                              Body *restrict body, FloatRefiner *restrict refiner)
{
    float back[REFINER_INPUTS] = {0};
    dense_backward((Backward){refinement->inputs, refinement->units,
                              (const float *)model->transposed[body->head].refiner, unit_gradients,
                              back, refiner->layer},
                   REFINER_INPUTS, LAYER_RECTIFIED);
    add_scaled(body->gradients[refinement->place], back, 1, CHANNELS);
    float from_sums[CHANNELS];
    for (int i = 0; i < CHANNELS; i++) {
        const float gradient = back[CHANNELS + i];
        from_sums[i] = refinement->inputs[CHANNELS + i] < CELL_MAX ? gradient : 0;
    }
    for (int n = 0; n < refinement->partner_count; n++) {
        const Partner partner = refinement->partners[n];
        const float *const gates = model->rounded[body->head].gates[partner.link];
        for (int i = 0; i < CHANNELS; i++) {
            const float gradient = from_sums[i];
            const float passed = body->activations[partner.place][i] > gates[i] ? gradient : 0;
            body->gradients[partner.place][i] += passed;
            refiner->gates[partner.link][i] -= passed;
        }
    }
}

#endif
