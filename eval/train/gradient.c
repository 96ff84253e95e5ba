#include "eval/train/gradient.h"

#include "engine/board/tactics.h"
#include "eval/train/vectorised.h"

#include <math.h>
#include <string.h>

static const float CELL_MAX = (float)CELL_LIMIT / ROW_ONE;
static const float REGION_SCALE = (float)ROW_ONE / UNIT_ONE;
static const float BOARD_SCALE = 1.0F / (1 << BOARD_SHIFT);

/* The cells that see a stone. All channels here take the mover's view first. */
typedef struct {
    int count;
    Colour mover;
    _Alignas(32) float activations[MAX_POINTS][CHANNELS];
    CellRows rows[MAX_POINTS];
    uint8_t regions[MAX_POINTS];
    float logit_gradients[MAX_POINTS];
    int16_t places[CELL_COUNT]; /* A cell's index in the arrays above, or -1. */
} Body;

/* What the value head computed, or the gradients of the same. */
typedef struct {
    _Alignas(32) float sums[REGIONS][CHANNELS];
    float regional[REGIONS][WIDTH];
    float joined[JOINT_INPUTS];
    float joint[WIDTH];
    float hidden[WIDTH];
} Layers;

static ALWAYS_INLINE void activate(const Model *model, CellRows rows, Colour mover, float *channels)
{
    for (int view = 0; view < 2; view++) {
        const int first = (view ^ (int)mover) * VIEW_CHANNELS;
        float sums[VIEW_CHANNELS] = {0};
        for (Direction direction = 0; direction < DIRECTION_COUNT; direction++)
            add_scaled(sums, &model->rows.by_row[rows.by_direction[direction]][first], 1,
                       VIEW_CHANNELS);
        for (int i = 0; i < VIEW_CHANNELS; i++)
            channels[view * VIEW_CHANNELS + i] = clamp_float(sums[i], 0, CELL_MAX);
    }
}

static ALWAYS_INLINE void forward_body(const Model *model, const Board *board, Body *body,
                                       Layers *layers)
{
    CellSet near = board_frame(board)->near;
    cellset_intersect(&near, &board->empty);
    CellList cells;
    board_list_many(board, &near, &cells);
    memset(body->places, -1, sizeof body->places);
    body->count = 0;
    body->mover = board->to_move;
    for (int i = 0; i < cells.count; i++) {
        const Cell cell = cells.cells[i];
        const bool sees_stone = cell_rows(&model->codes, board, cell, &body->rows[body->count]);
        body->regions[body->count] = (uint8_t)region_of(board, cell);
        body->places[cell] = (int16_t)(sees_stone ? body->count : -1);
        body->count += sees_stone;
    }
    memset(layers->sums, 0, sizeof layers->sums);
    for (int i = 0; i < body->count; i++) {
        activate(model, body->rows[i], body->mover, body->activations[i]);
        add_scaled(layers->sums[body->regions[i]], body->activations[i], REGION_SCALE, CHANNELS);
        body->logit_gradients[i] = 0;
    }
}

static ALWAYS_INLINE void forward_layer(const float *inputs, int count, const float (*layer)[WIDTH],
                                        float *outputs)
{
    /* Two sums, to halve the chain of dependent additions. */
    float even[WIDTH], odd[WIDTH] = {0};
    memcpy(even, layer[count], sizeof even);
    for (int in = 0; in < count; in += 2) {
        add_scaled(even, layer[in], inputs[in], WIDTH);
        add_scaled(odd, layer[in + 1], inputs[in + 1], WIDTH);
    }
    for (int out = 0; out < WIDTH; out++)
        outputs[out] = even[out] + odd[out] > 0 ? even[out] + odd[out] : 0;
}

/* Returns the log-odds that the mover wins. */
static ALWAYS_INLINE float forward_value(const FloatHead *head, Layers *layers)
{
    memset(layers->joined, 0, sizeof layers->joined);
    for (int region = 0; region < REGIONS; region++) {
        forward_layer(layers->sums[region], CHANNELS, head->region[region_kind(region)],
                      layers->regional[region]);
        add_scaled(layers->joined, layers->regional[region], 1, WIDTH);
        add_scaled(layers->joined + WIDTH, layers->sums[region], BOARD_SCALE, CHANNELS);
    }
    forward_layer(layers->joined, JOINT_INPUTS, head->joint, layers->joint);
    forward_layer(layers->joint, WIDTH, head->hidden, layers->hidden);
    return head->output_bias[0] + dot(layers->hidden, head->output, WIDTH);
}

/* One layer's part in the backward pass. */
typedef struct {
    const float *inputs, *outputs;
    const float *transposed;
    const float *output_gradients;
    float *input_gradients;
    float (*weight_gradients)[WIDTH];
} Backward;

static ALWAYS_INLINE void backward_layer(Backward layer, const int count)
{
    float passed[WIDTH];
    for (int out = 0; out < WIDTH; out++) {
        const float gradient = layer.output_gradients[out];
        passed[out] = layer.outputs[out] > 0 ? gradient : 0;
    }
    for (int in = 0; in < count; in++)
        add_scaled(layer.weight_gradients[in], passed, layer.inputs[in], WIDTH);
    add_scaled(layer.weight_gradients[count], passed, 1, WIDTH);
    Lanes sums[JOINT_INPUTS / LANES];
    for (int i = 0; i < count / LANES; i++)
        sums[i] = (Lanes){0};
    /* About half the outputs are shut, and pass nothing back. */
    uint32_t open = 0;
    for (int out = 0; out < WIDTH; out++)
        open |= (uint32_t)(layer.outputs[out] > 0) << out;
    for (; open; open &= open - 1) {
        const int out = __builtin_ctz(open);
        for (int i = 0; i < count / LANES; i++)
            sums[i] += passed[out] * ((const Lanes *)(layer.transposed + out * count))[i];
    }
    for (int i = 0; i < count / LANES; i++)
        ((Lanes *)layer.input_gradients)[i] = sums[i];
}

static ALWAYS_INLINE void backward_value(const Model *model, int side, const Layers *layers,
                                         float logit_gradient, FloatHead *head, Layers *back)
{
    const TransposedHead *const transposed = &model->transposed[side];
    head->output_bias[0] += logit_gradient;
    add_scaled(head->output, layers->hidden, logit_gradient, WIDTH);
    for (int i = 0; i < WIDTH; i++)
        back->hidden[i] = logit_gradient * model->parameters.heads[side].output[i];
    backward_layer((Backward){layers->joint, layers->hidden, (const float *)transposed->hidden,
                              back->hidden, back->joint, head->hidden},
                   WIDTH);
    backward_layer((Backward){layers->joined, layers->joint, (const float *)transposed->joint,
                              back->joint, back->joined, head->joint},
                   JOINT_INPUTS);
    for (int region = 0; region < REGIONS; region++) {
        const int kind = region_kind(region);
        backward_layer((Backward){layers->sums[region], layers->regional[region],
                                  (const float *)transposed->region[kind], back->joined,
                                  back->sums[region], head->region[kind]},
                       CHANNELS);
        add_scaled(back->sums[region], back->joined + WIDTH, BOARD_SCALE, CHANNELS);
    }
}

static ALWAYS_INLINE void backward_body(const Body *body, const Layers *back, const float *policy,
                                        FloatHead *head, Gradient *gradient)
{
    for (int place = 0; place < body->count; place++) {
        const float *const activations = body->activations[place];
        const float *const from_value = back->sums[body->regions[place]];
        const float from_policy = body->logit_gradients[place];
        float passed[CHANNELS];
        for (int i = 0; i < CHANNELS; i++) {
            const float both = REGION_SCALE * from_value[i] + from_policy * policy[i];
            const float above_floor = activations[i] > 0 ? both : 0;
            passed[i] = activations[i] < CELL_MAX ? above_floor : 0;
        }
        add_scaled(head->policy, activations, from_policy, CHANNELS);
        const int first = (int)body->mover * VIEW_CHANNELS;
        for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
            const int row = body->rows[place].by_direction[direction];
            float *const sums = gradient->rows.by_row[row];
            add_scaled(sums + first, passed, 1, VIEW_CHANNELS);
            add_scaled(sums + (first ^ VIEW_CHANNELS), passed + VIEW_CHANNELS, 1, VIEW_CHANNELS);
            gradient->is_touched[row] = true;
        }
    }
}

static int class_of_step(Cell from, Cell to)
{
    return offset_class(cell_column(to) - cell_column(from), cell_row(to) - cell_row(from));
}

static void list_choices(Board *board, Cell best, CellList *moves)
{
    CellSet set;
    if (!tactics_defences(board, &set))
        tactics_candidates(board, &set);
    cellset_add(&set, best);
    board_list_many(board, &set, moves);
}

/* Leaves the logits' gradients in the body. `gradients` may be NULL. */
static ALWAYS_INLINE void score_policy(const FloatHead *head, Board *board, Cell best, Body *body,
                                       Loss *loss, FloatHead *gradients)
{
    CellList moves;
    list_choices(board, best, &moves);
    float odds[MAX_POINTS], highest = -INFINITY, best_logit = 0, total = 0;
    uint8_t classes[MAX_POINTS][2];
    for (int i = 0; i < moves.count; i++) {
        const Cell cell = moves.cells[i];
        classes[i][0] = (uint8_t)class_of_step(board_last_move(board), cell);
        classes[i][1] = (uint8_t)class_of_step(board_earlier_move(board), cell);
        odds[i] = head->offsets[0][classes[i][0]] + head->offsets[1][classes[i][1]];
        if (body->places[cell] >= 0)
            odds[i] += dot(body->activations[body->places[cell]], head->policy, CHANNELS);
        highest = odds[i] > highest ? odds[i] : highest;
        best_logit = cell == best ? odds[i] : best_logit;
    }
    /* The floor keeps denormal numbers, which are slow, out of the gradients. */
    for (int i = 0; i < moves.count; i++)
        total += odds[i] = expf(clamp_float(odds[i] - highest, -30, 0));
    loss->policy += logf(total) + highest - best_logit;
    loss->agreements += best_logit >= highest;
    loss->choices++;

    for (int i = 0; i < moves.count && gradients; i++) {
        const Cell cell = moves.cells[i];
        const float gradient = odds[i] / total - (float)(cell == best);
        gradients->offsets[0][classes[i][0]] += gradient;
        gradients->offsets[1][classes[i][1]] += gradient;
        if (body->places[cell] >= 0)
            body->logit_gradients[body->places[cell]] = gradient;
    }
}

static double divergence(double target, double logit)
{
    const double entropy =
        target > 0 && target < 1 ? -target * log(target) - (1 - target) * log1p(-target) : 0;
    return fmax(logit, 0) + log1p(exp(-fabs(logit))) - target * logit - entropy;
}

static ALWAYS_INLINE void learn(const Model *model, Board *board, const Sample *sample, Loss *loss,
                                Gradient *gradient)
{
    const int side = model_head(model, board->to_move);
    const FloatHead *const head = &model->parameters.heads[side];
    FloatHead *const head_gradients = gradient ? &gradient->heads[side] : NULL;
    Body body;
    Layers layers, back;
    forward_body(model, board, &body, &layers);
    const float logit = forward_value(head, &layers);
    loss->value += divergence(sample->win_rate, logit);
    loss->positions++;
    if (sample->best != NO_CELL)
        score_policy(head, board, sample->best, &body, loss, head_gradients);
    if (!gradient)
        return;

    const float error = 1 / (1 + expf(-clamp_float(logit, -30, 30))) - sample->win_rate;
    backward_value(model, side, &layers, VALUE_LOSS_WEIGHT * error, head_gradients, &back);
    backward_body(&body, &back, head->policy, head_gradients, gradient);
}
VECTORISED(learn,
           (const Model *model, Board *board, const Sample *sample, Loss *loss, Gradient *gradient),
           (model, board, sample, loss, gradient))

void gradient_add(const Model *model, Board *board, const Sample *sample, Loss *loss,
                  Gradient *gradient)
{
    learn_on(model->simd, model, board, sample, loss, gradient);
}

void gradient_collect(const Model *model, Gradient *gradient, Parameters *total)
{
    model_spread(model, &gradient->rows, gradient->is_touched, total);
    add_scaled((float *)total->heads, (const float *)gradient->heads, 1,
               2 * sizeof(FloatHead) / sizeof(float));
    memset(gradient->heads, 0, sizeof gradient->heads);
    memset(gradient->is_touched, 0, sizeof gradient->is_touched);
}
