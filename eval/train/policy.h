/* The policy in floating point, forwards and backwards. Private to gradient.c. */
#ifndef EVAL_TRAIN_POLICY_H
#define EVAL_TRAIN_POLICY_H

#include "engine/board/tactics.h"
#include "eval/train/refinement.h"

#include <math.h>

/* Where a move's first prior has terms besides its cell's. */
typedef struct {
    int offsets[2]; /* In the steering. */
    Threats own, theirs;
} Terms;

/* The moves of one position, and each stage's chance for them. */
typedef struct {
    CellList moves;
    int best; /* Its index. */
    int danger;
    Terms terms[MAX_POINTS];
    float first_chances[MAX_POINTS], chances[MAX_POINTS];
    int refined_count;
    Refinement refined[REFINED_MOVES];
} Choice;

static inline int class_of_step(Cell from, Cell to)
{
    return offset_class(cell_column(to) - cell_column(from), cell_row(to) - cell_row(from));
}

static ALWAYS_INLINE Terms terms_of(const Board *board, Cell cell)
{
    return (Terms){{CHANNELS + class_of_step(board_last_move(board), cell),
                    CHANNELS + OFFSET_CLASSES + class_of_step(board_earlier_move(board), cell)},
                   board_threats(board, board->to_move, cell),
                   board_threats(board, opponent(board->to_move), cell)};
}

/* Returns the largest logit. */
static ALWAYS_INLINE float find_first_logits(const FloatHead *head, const Board *board,
                                             const Body *body, const float *steering,
                                             Choice *choice, float *logits)
{
    const float(*const by_threats)[THREAT_SETS] = head->threat_priors[choice->danger];
    float highest = -INFINITY;
    for (int i = 0; i < choice->moves.count; i++) {
        const Cell cell = choice->moves.cells[i];
        const Terms terms = choice->terms[i] = terms_of(board, cell);
        logits[i] = steering[terms.offsets[0]] + steering[terms.offsets[1]] +
                    by_threats[0][terms.own] + by_threats[1][terms.theirs];
        if (body->places[cell] != ASLEEP)
            logits[i] += dot(body->activations[body->places[cell]], steering, CHANNELS);
        highest = logits[i] > highest ? logits[i] : highest;
    }
    return highest;
}

/* The limit keeps denormal numbers, which are slow, out of the gradients. */
static inline float limited_logit(float logit)
{
    return clamp_float(logit, -30, 30);
}

/* Adds the refiner's gains to the logits, whose largest is zero. */
static ALWAYS_INLINE void refine_logits(const Model *model, const Board *board, const Body *body,
                                        const float *steering, Choice *choice, float *logits)
{
    int16_t priors[PRIORS_WITH_ROOM];
    for (int i = 0; i < choice->moves.count; i++)
        priors[i] = (int16_t)(PRIOR_PER_LOGIT * limited_logit(logits[i]));
    Largest likeliest;
    choose_refined(priors, choice->moves.count, model->simd, &likeliest);
    choice->refined_count = 0;
    for (int n = 0; n < likeliest.count; n++) {
        const int move = likeliest.places[n];
        const Cell cell = choice->moves.cells[move];
        if (body->places[cell] == ASLEEP)
            continue;
        Refinement *const refinement = &choice->refined[choice->refined_count++];
        refinement->move = move;
        forward_refinement(model, board, cell, body, refinement);
        logits[move] += dot(refinement->units, steering, WIDTH);
    }
}

/* Turns odds into chances, and returns the logarithm of their total. */
static ALWAYS_INLINE float normalise(float *odds, int count)
{
    float total = 0;
    for (int i = 0; i < count; i++)
        total += odds[i];
    for (int i = 0; i < count; i++)
        odds[i] /= total;
    return logf(total);
}

static ALWAYS_INLINE void forward_policy(const Model *model, Board *board, Cell best,
                                         const Body *body, const Layers *layers, Choice *choice,
                                         Loss *loss)
{
    CellSet set;
    tactics_choices(board, &set);
    cellset_add(&set, best);
    board_list_many(board, &set, &choice->moves);
    const int count = choice->moves.count;
    choice->danger = board_danger(board);
    const FloatHead *const head = &model->parameters.heads[body->head];
    float logits[MAX_POINTS];
    const float highest = find_first_logits(head, board, body, layers->steering, choice, logits);
    for (int i = 0; i < count; i++) {
        logits[i] -= highest;
        choice->chances[i] = choice->first_chances[i] = expf(limited_logit(logits[i]));
        if (choice->moves.cells[i] == best)
            choice->best = i;
    }
    loss->first_stage += normalise(choice->first_chances, count) - logits[choice->best];

    refine_logits(model, board, body, layers->refiner_steering, choice, logits);
    for (int n = 0; n < choice->refined_count; n++) {
        const int move = choice->refined[n].move;
        choice->chances[move] = expf(limited_logit(logits[move]));
    }
    loss->policy += normalise(choice->chances, count) - logits[choice->best];
    int better = 0;
    for (int i = 0; i < count; i++)
        better += logits[i] > logits[choice->best];
    loss->agreements += better == 0;
    loss->choices++;
}

/* Adds to the gradients of the body, of the head's own parts, and of the steering in `back`. */
static ALWAYS_INLINE void backward_policy(const Model *model, const Choice *choice, float weight,
                                          const Layers *layers, Body *body, FloatHead *head,
                                          Layers *back)
{
    for (int n = 0; n < choice->refined_count; n++) {
        const Refinement *const refinement = &choice->refined[n];
        const int move = refinement->move;
        const float gradient = weight * (choice->chances[move] - (float)(move == choice->best));
        float unit_gradients[WIDTH] = {0};
        add_scaled(unit_gradients, layers->refiner_steering, gradient, WIDTH);
        add_scaled(back->refiner_steering, refinement->units, gradient, WIDTH);
        backward_refinement(model, refinement, unit_gradients, body, &head->refiner);
    }
    for (int i = 0; i < choice->moves.count; i++) {
        const float wanted = (float)(i == choice->best);
        const float gradient = weight * (choice->chances[i] - wanted +
                                         FIRST_STAGE_SHARE * (choice->first_chances[i] - wanted));
        const Terms terms = choice->terms[i];
        back->steering[terms.offsets[0]] += gradient;
        back->steering[terms.offsets[1]] += gradient;
        head->threat_priors[choice->danger][0][terms.own] += gradient;
        head->threat_priors[choice->danger][1][terms.theirs] += gradient;
        const int place = body->places[choice->moves.cells[i]];
        if (place != ASLEEP) {
            add_scaled(body->gradients[place], layers->steering, gradient, CHANNELS);
            add_scaled(back->steering, body->activations[place], gradient, CHANNELS);
        }
    }
}

#endif
