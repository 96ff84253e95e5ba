#include "eval/network/tracker.h"

static const int16_t KNIGHT_STEPS[KNIGHT_MOVES] = {-2 * STRIDE - 1, -2 * STRIDE + 1, -STRIDE - 2,
                                                   -STRIDE + 2,     STRIDE - 2,      STRIDE + 2,
                                                   2 * STRIDE - 1,  2 * STRIDE + 1};

void tracker_start(Tracker *tracker, NetworkKernels kernels)
{
    tracker->kernels = kernels;
    half_codes_build(&tracker->codes);
    corner_codes_build(&tracker->cells.corner_codes);
    for (int i = 0; i < NEIGHBOURS; i++)
        tracker->change_steps[2 * i] = (int16_t)neighbour_step(i);
    for (int i = 0; i < KNIGHT_MOVES; i++)
        tracker->change_steps[2 * i + 1] = KNIGHT_STEPS[i];
}

/* Some cells: for each bit, the one that lies its step from the origin. */
typedef struct {
    Cell origin;
    const int16_t *steps;
    uint64_t bits;
} Pattern;

/* Gives these cells new slots, and makes the newest version's sums. */
static inline void activate(Tracker *tracker, Pattern changed, const Sums *old_sums)
{
    Cells *const cells = &tracker->cells;
    Counts counts = cells->counts;
    Change list[CHANGE_BITS], *end = list;
    Activation *const fresh = &cells->activations[counts.slots];
    for (; changed.bits; changed.bits &= changed.bits - 1) {
        const unsigned cell = changed.origin + changed.steps[__builtin_ctzll(changed.bits)];
        const uint16_t old_slot = cells->slots[cell];
        *end++ = (Change){(uint16_t)cell, old_slot};
        cells->slots[cell] = (uint16_t)counts.slots++;
        cells->awake[counts.awake] = (uint16_t)cell;
        counts.awake += old_slot == 0;
    }
    tracker->version->counts = cells->counts = counts;
    tracker->kernels.activate((const int8_t *)tracker->weights->rows, cells,
                              &(Changes){list, end, fresh}, old_sums, &tracker->version->sums);
}

static void load_row(Tracker *tracker, const Board *board, int y)
{
    Cells *const cells = &tracker->cells;
    int16_t steps[MAX_SIDE];
    Pattern changed = {cell_of((Point){0, y}), steps, 0};
    for (int x = 0; x < board->width; x++) {
        const Cell cell = changed.origin + x;
        steps[x] = (int16_t)x;
        tracker->has_dead_points |= board_stone(board, cell) == STONE_DEAD;
        if (!board_is_empty(board, cell))
            continue;
        cells->regions[cell] = (uint8_t)region_of(board, cell);
        CellRows rows;
        changed.bits |= (uint64_t)cell_rows(&tracker->codes, board, cell, &rows) << x;
        memcpy(&cells->rows[cell * DIRECTION_COUNT], &rows, sizeof rows);
    }
    activate(tracker, changed, &tracker->version->sums);
}

void tracker_reset(Tracker *tracker, const Weights *weights, const Board *board)
{
    Cells *const cells = &tracker->cells;
    tracker->weights = weights;
    tracker->has_dead_points = false;
    tracker->version = tracker->versions;
    *tracker->version = (Version){.hash = board_frame(board)->hash, .ply = board->ply};
    corner_keys_load(&cells->corner_keys, &cells->corner_codes, board);
    memset(cells->slots, 0, sizeof cells->slots);
    cells->counts = (Counts){.slots = 1};
    for (int y = 0; y < board->height; y++)
        load_row(tracker, board, y);
}

/* A row of the rectangle that holds every cell that a move changes. */
static inline uint16_t *seen_slots(Cells *cells, Cell move, int row)
{
    return &cells->slots[move + (row - SIGHT) * STRIDE - SIGHT];
}

/* The row of a neighbour's line through the move. */
static inline uint16_t *neighbour_row(Cells *cells, Cell move, int neighbour)
{
    return cells->rows + move * DIRECTION_COUNT +
           (neighbour_step(neighbour) * DIRECTION_COUNT + (int)neighbour_direction(neighbour));
}

static inline void change_corners(Cells *cells, const Version *version, StoneChange change)
{
    corner_keys_change(&cells->corner_keys, &cells->corner_codes.stencils[version->colour][change],
                       version->move);
}

/* Here and in add_version, loops take in cells that do not change, since a fixed length costs less
 * than a mispredicted branch. */
static void drop_version(Tracker *tracker)
{
    Cells *const cells = &tracker->cells;
    const Version *const version = tracker->version--;
    const Cell move = version->move;
    cells->counts = tracker->version->counts;
    change_corners(cells, version, STONE_LIFTED);
#pragma GCC unroll 9
    for (int row = 0; row < SEEN_ROWS; row++)
        memcpy(seen_slots(cells, move, row), version->old_slots[row], sizeof *version->old_slots);
#pragma GCC unroll 32
    for (int i = 0; i < NEIGHBOURS; i++)
        *neighbour_row(cells, move, i) = version->old_rows[i];
}

/* The bits of the empty neighbours, and of the awake cells that see the move only in a corner. */
static inline uint64_t changed_cells(const Cells *cells, Cell move,
                                     const Window windows[DIRECTION_COUNT])
{
    uint64_t stones = 0;
#pragma GCC unroll 4
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        const uint64_t after = stones_after(windows[direction], 0);
        stones |= (stones_before(windows[direction], 0) | after << NEIGHBOURS)
                  << 2 * SIGHT * direction;
    }
    uint64_t bits = ~(stones | stones >> 1) & UINT64_MAX / 3;
#pragma GCC unroll 8
    for (int i = 0; i < KNIGHT_MOVES; i++)
        bits |= (uint64_t)(cells->slots[move + KNIGHT_STEPS[i]] != 0) << (2 * i + 1);
    return bits;
}

/* The bits of the sleeping neighbours from which a dead point hides the move. */
static uint64_t hidden_cells(Cells *cells, const Version *version)
{
    uint64_t bits = 0;
    for (int i = 0; i < NEIGHBOURS; i++)
        if (*neighbour_row(cells, version->move, i) == version->old_rows[i] &&
            cells->slots[version->move + neighbour_step(i)] == 0)
            bits |= UINT64_C(1) << 2 * i;
    return bits;
}

static void occupy(Cells *restrict cells, Cell move, Sums *restrict sums)
{
    const uint8_t *const channels = cell_activation(cells, move);
    int16_t *const region = sums->by_region[cells->regions[move]];
    for (int i = 0; i < CHANNELS; i++)
        region[i] = (int16_t)(region[i] - channels[i]);
    cells->slots[move] = 0;
}

static void add_version(Tracker *tracker, const Board *board)
{
    Cells *const cells = &tracker->cells;
    const Version *const old = tracker->version;
    Version *const version = ++tracker->version;
    const int ply = version->ply = old->ply + 1;
    const Cell move = version->move = board->frames[ply].move;
    version->hash = board->frames[ply].hash;
    version->colour = board_stone(board, move) == STONE_WHITE ? WHITE : BLACK;
    Window windows[DIRECTION_COUNT];
#pragma GCC unroll 4
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++)
        windows[direction] = board_window_at_ply(board, ply, move, direction);
    uint16_t rows[NEIGHBOURS];
    tracker->kernels.neighbour_rows(&tracker->codes, windows, rows);
#pragma GCC unroll 32
    for (int i = 0; i < NEIGHBOURS; i++) {
        __builtin_prefetch(tracker->weights->rows[rows[i]]);
        version->old_rows[i] = *neighbour_row(cells, move, i);
        *neighbour_row(cells, move, i) = rows[i];
    }
#pragma GCC unroll 9
    for (int row = 0; row < SEEN_ROWS; row++)
        memcpy(version->old_slots[row], seen_slots(cells, move, row), sizeof *version->old_slots);
    change_corners(cells, version, STONE_PLACED);

    Pattern changed = {move, tracker->change_steps, changed_cells(cells, move, windows)};
    if (tracker->has_dead_points)
        changed.bits &= ~hidden_cells(cells, version);
    activate(tracker, changed, &old->sums);
    occupy(cells, move, &version->sums);
}

static bool is_on_the_way(const Version *version, const Board *board)
{
    return version->ply <= board->ply && board->frames[version->ply].hash == version->hash;
}

/* Every ply gets a version, since the next position asked for is likely to branch off near here. */
void tracker_catch_up(Tracker *tracker, const Board *board)
{
    while (!is_on_the_way(tracker->version, board))
        drop_version(tracker);
    while (tracker->version->ply < board->ply)
        add_version(tracker, board);
}
