/* The network's cells in floating point, forwards and backwards. Private to gradient.c. */
#ifndef EVAL_TRAIN_BODY_H
#define EVAL_TRAIN_BODY_H

#include "eval/train/dense.h"
#include "eval/train/objective.h"

#define REGION_SCALE ((float)ROW_ONE / UNIT_ONE)

enum { CELL_ROWS = DIRECTION_COUNT + CORNERS, ASLEEP = -1 };

/* The cells that see a stone. All channels here take the mover's view first. */
typedef struct {
    int count;
    Colour mover;
    int head; /* The index of the one that judges the position. */
    _Alignas(32) float activations[MAX_POINTS][CHANNELS];
    float gradients[MAX_POINTS][CHANNELS]; /* Of those, but for what comes through the regions. */
    int32_t peak_places[CHANNELS];         /* The first place that has each channel's peak. */
    uint16_t rows[MAX_POINTS][CELL_ROWS];
    uint8_t regions[MAX_POINTS];
    int16_t places[CELL_COUNT]; /* A cell's index in the arrays above, or ASLEEP. */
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
    float refiner_steering[WIDTH];
} Layers;

static ALWAYS_INLINE void list_cells(const Model *model, const Board *board, Body *body)
{
    CellSet near = board_frame(board)->near;
    cellset_intersect(&near, &board->empty);
    CellList cells;
    board_list_many(board, &near, &cells);
    CornerKeys corners;
    corner_keys_load(&corners, &model->corner_codes, board);
    memset(body->places, ASLEEP, sizeof body->places);
    int count = 0;
    for (int i = 0; i < cells.count; i++) {
        const Cell cell = cells.cells[i];
        CellRows lines;
        const bool sees_stone = cell_rows(&model->codes, board, cell, &lines);
        uint16_t *const rows = body->rows[count];
        for (int n = 0; n < CORNERS; n++) {
            rows[n] = lines.by_direction[n];
            rows[DIRECTION_COUNT + n] = model->corner_codes.rows[corners.keys[cell * CORNERS + n]];
        }
        body->regions[count] = (uint8_t)region_of(board, cell);
        body->places[cell] = (int16_t)(sees_stone ? count : ASLEEP);
        count += sees_stone;
    }
    body->count = count;
    body->mover = board->to_move;
    body->head = head_index(model->rule, board);
}

static ALWAYS_INLINE void activate(const Model *model, const uint16_t rows[CELL_ROWS], Colour mover,
                                   float *channels)
{
    for (int view = 0; view < 2; view++) {
        const int first = (view ^ (int)mover) * VIEW_CHANNELS;
        float sums[VIEW_CHANNELS] = {0};
#pragma GCC unroll 8
        for (int n = 0; n < CELL_ROWS; n++)
            add_scaled(sums, &model->rows.by_row[rows[n]][first], 1, VIEW_CHANNELS);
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
    list_cells(model, board, body);
    memset(layers->sums, 0, sizeof layers->sums);
    memset(layers->units, 0, sizeof layers->units);
    memset(body->peak_places, 0, sizeof body->peak_places);
    for (int i = 0; i < body->count; i++) {
        activate(model, body->rows[i], body->mover, body->activations[i]);
        add_scaled(layers->sums[body->regions[i]], body->activations[i], REGION_SCALE, CHANNELS);
        raise_peaks(body, i, layers->units + PEAK_UNITS);
    }
}

static ALWAYS_INLINE void clear_body_gradients(Body *body)
{
    memset(body->gradients, 0, (size_t)body->count * sizeof *body->gradients);
}

static ALWAYS_INLINE void backward_body(Body *body, const Layers *back, Gradient *gradient)
{
    for (int i = 0; i < CHANNELS && body->count > 0; i++)
        body->gradients[body->peak_places[i]][i] += back->units[PEAK_UNITS + i];
    const int first = (int)body->mover * VIEW_CHANNELS;
    for (int place = 0; place < body->count; place++) {
        const float *const activations = body->activations[place];
        const float *const from_sums = back->sums[body->regions[place]];
        float passed[CHANNELS];
        for (int i = 0; i < CHANNELS; i++) {
            const float all = REGION_SCALE * from_sums[i] + body->gradients[place][i];
            const float above_floor = activations[i] > 0 ? all : 0;
            passed[i] = activations[i] < CELL_MAX ? above_floor : 0;
        }
        for (int n = 0; n < CELL_ROWS; n++) {
            const int row = body->rows[place][n];
            float *const sums = gradient->rows.by_row[row];
            add_scaled(sums + first, passed, 1, VIEW_CHANNELS);
            add_scaled(sums + (first ^ VIEW_CHANNELS), passed + VIEW_CHANNELS, 1, VIEW_CHANNELS);
            gradient->is_touched[row] = true;
        }
    }
}

#endif
