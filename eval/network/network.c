/* Keeps the network's cells in step with a board, doing the work only when asked for a result. */
#include "eval/network/network.h"

#include "engine/platform/memory.h"
#include "eval/network/kernels.h"

#include <string.h>

/* The state at one position that was evaluated on the way to the board's. */
typedef struct {
    Sums sums;
    uint64_t hash;
    int ply;
    int end_slot;
} Version;

typedef struct {
    Evaluator evaluator;
    NetworkKernels kernels;
    const Weights *chosen_weights;
    const Weights *weights;
    HalfCodes codes;
    uint16_t line_codes[SIGHT_KEYS * SIGHT_KEYS]; /* By the Stones of both halves. */
    uint8_t offset_classes[2 * CELL_COUNT]; /* By the difference of two cells, plus CELL_COUNT. */
    Version *version;
    Cells cells;
    Version versions[MAX_VERSIONS];
} Network;

/* Gives the cell the slot `end` if `is_changed`, and returns the new end. It does not branch,
 * since whether a neighbour is empty cannot be predicted. */
static inline int note_change(Cells *cells, int end, Cell cell, int line, bool is_changed)
{
    const unsigned old_slot = cells->slots[cell];
    /* Built as one word, which compilers do not manage by themselves. */
    const uint64_t change = (unsigned)cell | old_slot << 16 |
                            (uint64_t)((unsigned)line | (unsigned)cells->rows[line] << 16) << 32;
    memcpy(&cells->changes[end], &change, sizeof change);
    cells->slots[cell] = (uint16_t)(old_slot ^ ((old_slot ^ end) & -(unsigned)is_changed));
    return end + is_changed;
}

static void reset(Evaluator *self, const Board *board)
{
    Network *const network = (Network *)self;
    Cells *const cells = &network->cells;
    network->weights =
        network->chosen_weights ? network->chosen_weights : weights_built_in(board->rule);
    memset(cells->slots, 0, sizeof cells->slots);
    CellList empty;
    cellset_list(&board->empty, &empty);
    int end = 1;
    for (int i = 0; i < empty.count; i++) {
        const Cell cell = empty.cells[i];
        cells->regions[cell] = (uint8_t)region_of(board, cell);
        CellRows rows;
        const bool sees_stone = cell_rows(&network->codes, board, cell, &rows);
        memcpy(&cells->rows[cell * DIRECTION_COUNT], &rows, sizeof rows);
        end = note_change(cells, end, cell, cell * DIRECTION_COUNT, sees_stone);
    }
    Version *const version = network->version = network->versions;
    *version = (Version){.hash = board_frame(board)->hash, .ply = board->ply, .end_slot = end};
    network->kernels.activate(network->weights, cells, 1, end, &version->sums);
}

static void drop_version(Network *network)
{
    Cells *const cells = &network->cells;
    const int end = network->version->end_slot;
    const int first = (--network->version)->end_slot;
    for (int slot = end - 1; slot >= first; slot--) {
        const Change change = cells->changes[slot];
        cells->rows[change.line] = change.old_row;
        cells->slots[change.cell] = change.old_slot;
    }
}

/* One look-up in place of line_row's arithmetic. */
static inline uint16_t row_at(const Network *network, Window window, int offset,
                              Direction direction)
{
    const Window cells = window >> 2 * (WINDOW_CENTRE + offset - SIGHT);
    const unsigned key = (cells & (SIGHT_KEYS - 1)) | (cells >> 2 & (SIGHT_KEYS - 1) * SIGHT_KEYS);
    return (uint16_t)(line_row(direction, 0, 0) + network->line_codes[key]);
}

/* Rows come from the board as it is now, so several moves can be noted in any order. */
static int note_move(Network *network, const Board *board, Cell move, int end)
{
    Cells *const cells = &network->cells;
    end = note_change(cells, end, move, NO_CELL, true);
#pragma GCC unroll 4
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        const Window window = board_window(board, move, direction);
#pragma GCC unroll 8
        for (int i = 0; i < 2 * SIGHT; i++) {
            const int offset = i - SIGHT + (i >= SIGHT);
            const Cell cell = move + offset * direction_step(direction);
            const int line = cell * DIRECTION_COUNT + (int)direction;
            uint16_t *const row = &cells->rows[line];
            const uint16_t fresh = row_at(network, window, offset, direction);
            const uint16_t difference = (fresh ^ *row) & board->vacancy[cell];
            end = note_change(cells, end, cell, line, difference != 0);
            *row ^= difference;
        }
    }
    return end;
}

static bool is_on_the_way(const Version *version, const Board *board)
{
    return version->ply <= board->ply && board->frames[version->ply].hash == version->hash;
}

static void catch_up(Network *network, const Board *board)
{
    while (!is_on_the_way(network->version, board))
        drop_version(network);
    const Version *const old = network->version;
    if (old->ply == board->ply)
        return;

    int end = old->end_slot;
    for (int ply = old->ply + 1; ply <= board->ply; ply++)
        end = note_move(network, board, board->frames[ply].move, end);
    Version *const version = ++network->version;
    version->hash = board_frame(board)->hash;
    version->ply = board->ply;
    version->end_slot = end;
    memcpy(&version->sums, &old->sums, sizeof version->sums);
    network->kernels.activate(network->weights, &network->cells, old->end_slot, end,
                              &version->sums);
}

static int value(Evaluator *self, const Board *board)
{
    Network *const network = (Network *)self;
    catch_up(network, board);
    const int64_t logit = network->kernels.value(&network->weights->heads[board->to_move],
                                                 &network->version->sums, board->to_move);
    const int score = (int)(logit * SCORE_PER_LOGIT / (UNIT_ONE << DENSE_SHIFT));
    return clamp_int(score, -SCORE_ESTIMATE_MAX, SCORE_ESTIMATE_MAX);
}

static void priors(Evaluator *self, const Board *board, const CellList *moves, int16_t *out)
{
    Network *const network = (Network *)self;
    catch_up(network, board);
    const Head *const head = &network->weights->heads[board->to_move];
    int32_t products[MAX_POINTS + DOT_LANES];
    network->kernels.policy(head, &network->cells, board->to_move, moves, products);

    /* NO_CELL is out of every cell's sight. */
    const uint8_t *const from_last = network->offset_classes + CELL_COUNT - board_last_move(board);
    const uint8_t *const from_earlier =
        network->offset_classes + CELL_COUNT - board_earlier_move(board);
    for (int i = 0; i < moves->count; i++) {
        const Cell cell = moves->cells[i];
        out[i] =
            (int16_t)(products[i] / (ROW_ONE * POLICY_ONE / PRIOR_PER_LOGIT) +
                      head->offsets[0][from_last[cell]] + head->offsets[1][from_earlier[cell]]);
    }
}

static void destroy(Evaluator *self)
{
    memory_release(self, sizeof(Network));
}

Evaluator *network_create_with(const Weights *weights, NetworkKernels kernels)
{
    Network *const network = memory_reserve(sizeof *network);
    if (!network)
        return NULL;
    network->evaluator = (Evaluator){reset, value, priors, destroy};
    network->chosen_weights = weights;
    network->kernels = kernels;
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++)
        network->cells.rows[NO_CELL + direction] = ZERO_ROW;
    half_codes_build(&network->codes);
    for (int key = 0; key < SIGHT_KEYS * SIGHT_KEYS; key++)
        network->line_codes[key] = (uint16_t)line_code(network->codes.before[key % SIGHT_KEYS],
                                                       network->codes.after[key / SIGHT_KEYS]);
    for (int down = -SIGHT; down <= SIGHT; down++)
        for (int across = -SIGHT; across <= SIGHT; across++)
            network->offset_classes[CELL_COUNT + down * STRIDE + across] =
                (uint8_t)offset_class(across, down);
    return &network->evaluator;
}

Evaluator *network_create(const Weights *weights, Simd simd)
{
#if CPU_X86_64
    if (simd != SIMD_SCALAR)
        return network_create_with(weights, simd == SIMD_AVX2 ? NETWORK_KERNELS_AVX2
                                                              : NETWORK_KERNELS_AVX512);
#endif
    (void)simd;
    return network_create_with(weights, NETWORK_KERNELS_SCALAR);
}
