#include "eval/train/gradient.h"

#include "engine/board/tactics.h"
#include "eval/train/dense.h"

#include <math.h>
#include <string.h>

static const float CELL_MAX = (float)CELL_LIMIT / ROW_ONE;
static const float REGION_SCALE = (float)ROW_ONE / UNIT_ONE;
enum { REGION_INPUT_ONE = UNIT_ONE >> REGION_INPUT_SHIFT };
static const float REGION_INPUT_MAX = (float)REGION_INPUT_LIMIT / REGION_INPUT_ONE;
static const float DECIDED_LOGIT = 4.6F; /* 99%; errors beyond it are no doubt. */
static const float BOARD_SCALE = 1.0F / (1 << BOARD_SHIFT);

/* The cells that see a stone. All channels here take the mover's view first. */
typedef struct {
    int count;
    Colour mover;
    _Alignas(32) float activations[MAX_POINTS][CHANNELS];
    int32_t peak_places[CHANNELS]; /* The first place that has each channel's peak. */
    CellRows rows[MAX_POINTS];
    uint8_t regions[MAX_POINTS];
    float logit_gradients[MAX_POINTS];
    int16_t places[CELL_COUNT]; /* A cell's index in the arrays above, or -1. */
} Body;

/* What the head computed, or the gradients of the same. */
typedef struct {
    _Alignas(32) float sums[REGIONS][CHANNELS];
    float region_inputs[REGIONS][CHANNELS];
    float regional[REGIONS][WIDTH];
    float units[UNIT_COUNT];
    float hidden[WIDTH];
    float outputs[8]; /* By Output; the rest is padding. */
    float steering[STEERING_OUTPUTS];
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

static ALWAYS_INLINE void raise_peaks(Body *restrict body, int place, float *restrict peaks)
{
    for (int i = 0; i < CHANNELS; i++) {
        const float activation = body->activations[place][i], peak = peaks[i];
        const int32_t is_higher = -(int32_t)(activation > peak);
        body->peak_places[i] ^= (body->peak_places[i] ^ place) & is_higher;
        peaks[i] = activation > peak ? activation : peak;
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
    memset(layers->units, 0, sizeof layers->units);
    memset(body->peak_places, 0, sizeof body->peak_places);
    for (int i = 0; i < body->count; i++) {
        activate(model, body->rows[i], body->mover, body->activations[i]);
        add_scaled(layers->sums[body->regions[i]], body->activations[i], REGION_SCALE, CHANNELS);
        raise_peaks(body, i, layers->units + PEAK_UNITS);
        body->logit_gradients[i] = 0;
    }
}

static ALWAYS_INLINE void read_region(const float *sums, bool rounds, float *inputs)
{
    const float rounder = rounder_for(rounds, REGION_INPUT_ONE);
    /* Play rounds halves upwards. */
    const float nudge = rounds ? 0.5F / UNIT_ONE : 0;
    for (int i = 0; i < CHANNELS; i++)
        inputs[i] = clamp_float(sums[i] + nudge, 0, REGION_INPUT_MAX) + rounder - rounder;
}

static ALWAYS_INLINE void forward_head(const Model *model, int side, const Board *board,
                                       Layers *layers)
{
    const FloatHead *const head = &model->parameters.heads[side];
    float *const units = layers->units;
    for (int region = 0; region < REGIONS; region++) {
        read_region(layers->sums[region], model->rounds, layers->region_inputs[region]);
        dense_forward(layers->region_inputs[region], CHANNELS,
                      model->regions[side][region_kind(region)], LAYER_RECTIFIED,
                      layers->regional[region]);
        add_scaled(units + REGIONAL_UNITS, layers->regional[region], 1, WIDTH);
        add_scaled(units + WHOLE_UNITS, layers->sums[region], BOARD_SCALE, CHANNELS);
    }
    int16_t facts[FACTS];
    board_facts(board, facts);
    for (int i = 0; i < FACTS; i++)
        units[FACT_UNITS + i] = (float)facts[i] / UNIT_ONE;
    dense_forward(units, JOINT_INPUTS, head->joint, LAYER_RECTIFIED, units + JOINT_UNITS);
    dense_forward(units + FACT_UNITS, SUMMARY_INPUTS, head->hidden, LAYER_RECTIFIED,
                  layers->hidden);
    for (Output output = 0; output < OUTPUT_COUNT; output++)
        layers->outputs[output] =
            head->output_bias[output] + dot(layers->hidden, head->output[output], WIDTH);
    for (int block = 0; block < STEERING_BLOCKS; block++)
        dense_forward(units + FACT_UNITS, SUMMARY_INPUTS, head->steering[block], LAYER_LINEAR,
                      layers->steering + block * WIDTH);
}

/* From the gradients of the outputs and the steering in `back`, fills in the rest of it. */
static ALWAYS_INLINE void backward_head(const Model *model, int side, const Layers *layers,
                                        FloatHead *head, Layers *back)
{
    const TransposedHead *const transposed = &model->transposed[side];
    const float *const summary = layers->units + FACT_UNITS;
    for (Output output = 0; output < OUTPUT_COUNT; output++) {
        const float gradient = back->outputs[output];
        head->output_bias[output] += gradient;
        add_scaled(head->output[output], layers->hidden, gradient, WIDTH);
        add_scaled(back->hidden, model->parameters.heads[side].output[output], gradient, WIDTH);
    }
    dense_backward((Backward){summary, layers->hidden, (const float *)transposed->hidden,
                              back->hidden, back->units + FACT_UNITS, head->hidden},
                   SUMMARY_INPUTS, LAYER_RECTIFIED);
    for (int block = 0; block < STEERING_BLOCKS; block++)
        dense_backward((Backward){summary, NULL, (const float *)transposed->steering[block],
                                  back->steering + block * WIDTH, back->units + FACT_UNITS,
                                  head->steering[block]},
                       SUMMARY_INPUTS, LAYER_LINEAR);
    dense_backward((Backward){layers->units, layers->units + JOINT_UNITS,
                              (const float *)transposed->joint, back->units + JOINT_UNITS,
                              back->units, head->joint},
                   JOINT_INPUTS, LAYER_RECTIFIED);
    for (int region = 0; region < REGIONS; region++) {
        const int kind = region_kind(region);
        dense_backward((Backward){layers->region_inputs[region], layers->regional[region],
                                  (const float *)transposed->region[kind],
                                  back->units + REGIONAL_UNITS, back->sums[region],
                                  head->region[kind]},
                       CHANNELS, LAYER_RECTIFIED);
        for (int i = 0; i < CHANNELS; i++) {
            const float gradient = back->sums[region][i];
            back->sums[region][i] = layers->sums[region][i] < REGION_INPUT_MAX ? gradient : 0;
        }
        add_scaled(back->sums[region], back->units + WHOLE_UNITS, BOARD_SCALE, CHANNELS);
    }
}

static ALWAYS_INLINE void backward_body(const Body *body, const Layers *layers, const Layers *back,
                                        Gradient *gradient)
{
    for (int place = 0; place < body->count; place++) {
        const float *const activations = body->activations[place];
        const float *const from_sums = back->sums[body->regions[place]];
        const float from_policy = body->logit_gradients[place];
        float passed[CHANNELS];
        for (int i = 0; i < CHANNELS; i++) {
            const float from_peak = back->units[PEAK_UNITS + i];
            const float all = REGION_SCALE * from_sums[i] + from_policy * layers->steering[i] +
                              (body->peak_places[i] == place ? from_peak : 0);
            const float above_floor = activations[i] > 0 ? all : 0;
            passed[i] = activations[i] < CELL_MAX ? above_floor : 0;
        }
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

/* Where a move's prior has terms besides its cell's. */
typedef struct {
    int offsets[2]; /* In the steering. */
    Threats own, theirs;
} Terms;

static ALWAYS_INLINE Terms terms_of(const Board *board, Cell cell)
{
    return (Terms){{CHANNELS + class_of_step(board_last_move(board), cell),
                    CHANNELS + OFFSET_CLASSES + class_of_step(board_earlier_move(board), cell)},
                   board_threats(board, board->to_move, cell),
                   board_threats(board, opponent(board->to_move), cell)};
}

/* The moves of one position, and the policy's chance for each. */
typedef struct {
    CellList moves;
    Terms terms[MAX_POINTS];
    float chances[MAX_POINTS];
} Choice;

static ALWAYS_INLINE void forward_policy(const FloatHead *head, Board *board, Cell best,
                                         const Body *body, const float *steering, Choice *choice,
                                         Loss *loss)
{
    CellSet set;
    tactics_choices(board, &set);
    cellset_add(&set, best);
    board_list_many(board, &set, &choice->moves);
    const float(*const by_threats)[THREAT_SETS] = head->threat_priors[board_danger(board)];
    float *const odds = choice->chances;
    float highest = -INFINITY, best_logit = 0, total = 0;
    for (int i = 0; i < choice->moves.count; i++) {
        const Cell cell = choice->moves.cells[i];
        const Terms terms = choice->terms[i] = terms_of(board, cell);
        odds[i] = steering[terms.offsets[0]] + steering[terms.offsets[1]] +
                  by_threats[0][terms.own] + by_threats[1][terms.theirs];
        if (body->places[cell] >= 0)
            odds[i] += dot(body->activations[body->places[cell]], steering, CHANNELS);
        highest = odds[i] > highest ? odds[i] : highest;
        best_logit = cell == best ? odds[i] : best_logit;
    }
    /* The floor keeps denormal numbers, which are slow, out of the gradients. */
    for (int i = 0; i < choice->moves.count; i++)
        total += odds[i] = expf(clamp_float(odds[i] - highest, -30, 0));
    for (int i = 0; i < choice->moves.count; i++)
        odds[i] /= total;
    loss->policy += logf(total) + highest - best_logit;
    loss->agreements += best_logit >= highest;
    loss->choices++;
}

/* Leaves the logits' gradients in the body. */
static ALWAYS_INLINE void backward_policy(const Choice *choice, const Sample *sample, Body *body,
                                          float (*by_threats)[THREAT_SETS], float *steering)
{
    const float weight = policy_loss_weight(sample->win_rate);
    for (int i = 0; i < choice->moves.count; i++) {
        const Cell cell = choice->moves.cells[i];
        const Terms terms = choice->terms[i];
        const float gradient = weight * (choice->chances[i] - (float)(cell == sample->best));
        steering[terms.offsets[0]] += gradient;
        steering[terms.offsets[1]] += gradient;
        by_threats[0][terms.own] += gradient;
        by_threats[1][terms.theirs] += gradient;
        if (body->places[cell] >= 0) {
            body->logit_gradients[body->places[cell]] = gradient;
            add_scaled(steering, body->activations[body->places[cell]], gradient, CHANNELS);
        }
    }
}

static double divergence(double target, double logit)
{
    const double entropy =
        target > 0 && target < 1 ? -target * log(target) - (1 - target) * log1p(-target) : 0;
    return fmax(logit, 0) + log1p(exp(-fabs(logit))) - target * logit - entropy;
}

/* Each doubt is fitted as the mean of a Poisson law, and takes the value as given. */
static void score_outputs(const float *outputs, float win_rate, Loss *loss, float *gradients)
{
    const float logit = clamp_float(outputs[OUTPUT_VALUE], -30, 30);
    loss->value += divergence(win_rate, outputs[OUTPUT_VALUE]);
    loss->positions++;
    gradients[OUTPUT_VALUE] = VALUE_LOSS_WEIGHT * (1 / (1 + expf(-logit)) - win_rate);

    const float target =
        clamp_float(logf(win_rate) - log1pf(-win_rate), -DECIDED_LOGIT, DECIDED_LOGIT);
    const float rise = target - clamp_float(logit, -DECIDED_LOGIT, DECIDED_LOGIT);
    for (Output output = OUTPUT_FALL; output <= OUTPUT_RISE; output++) {
        const float actual = fmaxf(output == OUTPUT_RISE ? rise : -rise, 0);
        const float expected = expf(clamp_float(outputs[output], -9, 2));
        loss->doubt += expected - actual * outputs[output];
        gradients[output] = DOUBT_LOSS_WEIGHT * (expected - actual);
    }
}

static ALWAYS_INLINE void learn(const Model *model, Board *board, const Sample *sample, Loss *loss,
                                Gradient *gradient)
{
    const int side = head_index(model->rule, board->to_move);
    const FloatHead *const head = &model->parameters.heads[side];
    Body body;
    Layers layers, back = {0};
    Choice choice;
    choice.moves.count = 0;
    forward_body(model, board, &body, &layers);
    forward_head(model, side, board, &layers);
    if (sample->teaches_value)
        score_outputs(layers.outputs, sample->win_rate, loss, back.outputs);
    if (sample->best != NO_CELL)
        forward_policy(head, board, sample->best, &body, layers.steering, &choice, loss);
    if (!gradient)
        return;

    FloatHead *const head_gradients = &gradient->heads[side];
    backward_policy(&choice, sample, &body, head_gradients->threat_priors[board_danger(board)],
                    back.steering);
    backward_head(model, side, &layers, head_gradients, &back);
    backward_body(&body, &layers, &back, gradient);
}
VECTORISED(learn,
           (const Model *model, Board *board, const Sample *sample, Loss *loss, Gradient *gradient),
           (model, board, sample, loss, gradient))

void gradient_add(const Model *model, Board *board, const Sample *sample, Loss *loss,
                  Gradient *gradient)
{
    learn_on(model->simd, model, board, sample, loss, gradient);
}
