/* Keeps the network's cells in step with a board, doing the work only when asked for a result. */
#include "eval/network/network.h"

#include "engine/platform/memory.h"
#include "eval/network/kernels.h"

#include <string.h>

enum { SUMMARY_SLOTS = 1 << 12 };

/* The state at one position on the way to the board's. */
typedef struct {
    Sums sums;
    uint64_t hash;
    int ply;
    int end_slot, awake_count;
} Version;

/* All that the head makes of a position. Recent ones are kept, because a search often asks for the
 * policy of a position whose value it asked for a little earlier. */
typedef struct {
    _Alignas(64) uint64_t key;
    int16_t value;
    Doubt doubt;
    int16_t units[SUMMARY_INPUTS];
} Summary;

typedef struct {
    Evaluator evaluator;
    NetworkKernels kernels;
    const Weights *chosen_weights;
    const Weights *weights;
    HalfCodes codes;
    uint8_t offset_classes[2 * CELL_COUNT]; /* By the difference of two cells, plus CELL_COUNT. */
    int line_steps[NEIGHBOURS]; /* From a move's first line to each neighbour's line through it. */
    Version *version;
    Cells cells;
    Version versions[MAX_VERSIONS];
    Summary summaries[SUMMARY_SLOTS];
} Network;

/* Gives the cell the slot `end`, and returns the new end. */
static inline int note_change(Cells *cells, int end, size_t cell, size_t line)
{
    cells->changes[end] =
        (Change){(uint16_t)cell, cells->slots[cell], (uint16_t)line, cells->rows[line]};
    cells->slots[cell] = (uint16_t)end;
    return end + 1;
}

/* Makes the newest version from the sums before it and the changes in these slots. */
static void finish_version(Network *network, const Board *board, int ply, const Sums *old_sums,
                           int first, int end)
{
    Version *const version = network->version;
    network->kernels.activate(network->weights, &network->cells, first, end, old_sums,
                              &version->sums);
    version->hash = board->frames[ply].hash;
    version->ply = ply;
    version->end_slot = end;
    version->awake_count = network->cells.awake_count;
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
        if (sees_stone)
            end = note_change(cells, end, cell, cell * DIRECTION_COUNT);
    }
    network->version = network->versions;
    cells->awake_count = 0;
    finish_version(network, board, board->ply, &(const Sums){0}, 1, end);
}

static void drop_version(Network *network)
{
    Cells *const cells = &network->cells;
    const int end = network->version->end_slot;
    const int first = (--network->version)->end_slot;
    cells->awake_count = network->version->awake_count;
    for (int slot = end - 1; slot >= first; slot--) {
        const Change change = cells->changes[slot];
        cells->rows[change.line] = change.old_row;
        cells->slots[change.cell] = change.old_slot;
    }
}

/* The Stones of a window's neighbours, where they lie among those of the first direction. */
static inline uint64_t neighbour_stones(Window window)
{
    return (window >> 2 * (WINDOW_CENTRE - SIGHT)) % SIGHT_KEYS |
           (window >> 2 * (WINDOW_CENTRE + 1)) % SIGHT_KEYS << NEIGHBOURS;
}

/* Notes the cells that changed with the move of this ply. */
static int note_move(Network *network, const Board *board, int ply, int end)
{
    Cells *const cells = &network->cells;
    const Cell move = board->frames[ply].move;
    Window windows[DIRECTION_COUNT];
    uint64_t stones = 0;
#pragma GCC unroll 4
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        windows[direction] = board_window_at_ply(board, ply, move, direction);
        stones |= neighbour_stones(windows[direction]) << 2 * SIGHT * direction;
    }
    uint16_t rows[NEIGHBOURS];
    network->kernels.neighbour_rows(&network->codes, windows, rows);

    end = note_change(cells, end, move, NO_CELL);
    for (uint64_t empty = ~(stones | stones >> 1) & UINT64_MAX / 3; empty; empty &= empty - 1) {
        const unsigned neighbour = (unsigned)__builtin_ctzll(empty) / 2;
        const unsigned line = move * DIRECTION_COUNT + network->line_steps[neighbour];
        const uint16_t row = rows[neighbour];
        /* A dead point hides the move from the cells behind it. */
        if (row != cells->rows[line]) {
            __builtin_prefetch(network->weights->rows[row]);
            end = note_change(cells, end, line / DIRECTION_COUNT, line);
            cells->rows[line] = row;
        }
    }
    return end;
}

static bool is_on_the_way(const Version *version, const Board *board)
{
    return version->ply <= board->ply && board->frames[version->ply].hash == version->hash;
}

/* Every ply gets a version, since the next position asked for is likely to branch off near here. */
static void catch_up(Network *network, const Board *board)
{
    while (!is_on_the_way(network->version, board))
        drop_version(network);
    while (network->version->ply < board->ply) {
        const Version *const old = network->version++;
        const int end = note_move(network, board, old->ply + 1, old->end_slot);
        finish_version(network, board, old->ply + 1, &old->sums, old->end_slot, end);
    }
}

static const Head *head_for(const Network *network, const Board *board)
{
    return &network->weights
                ->heads[head_index((Rule)network->weights->header.rule, board->to_move)];
}

/* Times UNIT_ONE << DENSE_SHIFT. */
static int32_t read_output(const Head *head, const int16_t hidden[WIDTH], Output output)
{
    uint32_t sum = (uint32_t)head->output_bias[output];
    for (int i = 0; i < WIDTH; i++)
        sum += (uint32_t)(hidden[i] * head->output[output][i]);
    return (int32_t)sum;
}

static int16_t score_of(int64_t logit)
{
    const int score = (int)(logit * SCORE_PER_LOGIT / (UNIT_ONE << DENSE_SHIFT));
    return (int16_t)clamp_int(score, -SCORE_ESTIMATE_MAX, SCORE_ESTIMATE_MAX);
}

/* The nearest grade of doubt to a logarithm of log-odds. */
static uint8_t grade_of(int32_t logarithm)
{
    enum { PER_GRADE = 123210 /* ln 1.6, as an output */, GRADES_BELOW_ONE_LOGIT = 6 };
    const int halves = logarithm / (PER_GRADE / 2) + 2 * GRADES_BELOW_ONE_LOGIT + (logarithm >= 0);
    return (uint8_t)clamp_int(halves / 2, 0, DOUBT_GRADES - 1);
}

static void summarise(const Network *network, const Board *board, Summary *summary)
{
    const Head *const head = head_for(network, board);
    _Alignas(32) int16_t units[UNIT_COUNT], hidden[WIDTH];
    board_facts(board, units + FACT_UNITS);
    network->kernels.pool(head, &network->cells, &network->version->sums, board->to_move, units);
    network->kernels.layer(&(Layer){head->joint, head->joint_bias, JOINT_INPUTS, LAYER_RECTIFIED},
                           units, units + JOINT_UNITS);
    network->kernels.layer(
        &(Layer){head->hidden, head->hidden_bias, SUMMARY_INPUTS, LAYER_RECTIFIED},
        units + FACT_UNITS, hidden);
    summary->key = board_key(board);
    summary->value = score_of(read_output(head, hidden, OUTPUT_VALUE));
    summary->doubt = (Doubt){grade_of(read_output(head, hidden, OUTPUT_FALL)),
                             grade_of(read_output(head, hidden, OUTPUT_RISE))};
    memcpy(summary->units, units + FACT_UNITS, sizeof summary->units);
}

/* Also brings the cells up to date. */
static const Summary *summary_of(Network *network, const Board *board)
{
    const uint64_t key = board_key(board);
    Summary *const summary = &network->summaries[key % SUMMARY_SLOTS];
    __builtin_prefetch(summary);
    __builtin_prefetch(&summary->units[SUMMARY_INPUTS - 1]);
    catch_up(network, board);
    if (summary->key != key)
        summarise(network, board, summary);
    return summary;
}

static int value(Evaluator *self, const Board *board)
{
    return summary_of((Network *)self, board)->value;
}

static Doubt doubt(Evaluator *self, const Board *board)
{
    return summary_of((Network *)self, board)->doubt;
}

/* The policy's weights for one position. */
typedef struct {
    int8_t channels[CHANNELS];           /* In the board's order. */
    int16_t offsets[2 * OFFSET_CLASSES]; /* From the last move, then from the one before. */
} Steering;

static void steer(Network *network, const Board *board, Steering *steering)
{
    enum { SHRINK = UNIT_ONE / POLICY_ONE };
    const int16_t *const summary = summary_of(network, board)->units;
    const Head *const head = head_for(network, board);
    int16_t outputs[STEERING_OUTPUTS];
    for (int block = 0; block < STEERING_BLOCKS; block++)
        network->kernels.layer(&(Layer){head->steering[block], head->steering_bias[block],
                                        SUMMARY_INPUTS, LAYER_LINEAR},
                               summary, outputs + block * WIDTH);
    for (int first = 0; first < CHANNELS; first += VIEW_CHANNELS) {
        int8_t *const view = steering->channels + board_channel(first, board->to_move);
        for (int i = 0; i < VIEW_CHANNELS; i++) {
            const int within = clamp_int(outputs[first + i], -INT8_MAX * SHRINK, INT8_MAX * SHRINK);
            view[i] = (int8_t)((int16_t)(within + SHRINK / 2) >> __builtin_ctz(SHRINK));
        }
    }
    for (int i = 0; i < 2 * OFFSET_CLASSES; i++)
        steering->offsets[i] = (int16_t)(outputs[CHANNELS + i] / (UNIT_ONE / PRIOR_PER_LOGIT));
}

static void priors(Evaluator *self, const Board *board, const CellList *moves, int16_t *out)
{
    Network *const network = (Network *)self;
    Steering steering;
    steer(network, board, &steering);
    int32_t products[MAX_POINTS + DOT_LANES];
    network->kernels.policy(steering.channels, &network->cells, moves, products);

    /* NO_CELL is out of every cell's sight. */
    const uint8_t *const from_last = network->offset_classes + CELL_COUNT - board_last_move(board);
    const uint8_t *const from_earlier =
        network->offset_classes + CELL_COUNT - board_earlier_move(board);
    const Head *const head = head_for(network, board);
    const int16_t *const blacks = head->threat_priors[board_danger(board)][board->to_move != BLACK];
    const int16_t *const whites = head->threat_priors[board_danger(board)][board->to_move != WHITE];
    for (int i = 0; i < moves->count; i++) {
        const Cell cell = moves->cells[i];
        out[i] = (int16_t)((products[i] >> __builtin_ctz(ROW_ONE * POLICY_ONE / PRIOR_PER_LOGIT)) +
                           steering.offsets[from_last[cell]] +
                           (steering.offsets + OFFSET_CLASSES)[from_earlier[cell]] +
                           blacks[board_threats(board, BLACK, cell)] +
                           whites[board_threats(board, WHITE, cell)]);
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
    network->evaluator = (Evaluator){reset, value, doubt, priors, destroy};
    network->chosen_weights = weights;
    network->kernels = kernels;
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++)
        network->cells.rows[NO_CELL + direction] = ZERO_ROW;
    half_codes_build(&network->codes);
    for (int i = 0; i < NEIGHBOURS; i++) {
        const Direction direction = neighbour_direction(i);
        network->line_steps[i] =
            neighbour_distance(i) * direction_step(direction) * DIRECTION_COUNT + (int)direction;
    }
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
#elif CPU_AARCH64
    if (simd == SIMD_NEON)
        return network_create_with(weights, NETWORK_KERNELS_NEON);
#elif CPU_WASM
    if (simd == SIMD_WASM)
        return network_create_with(weights, NETWORK_KERNELS_WASM);
#endif
    (void)simd;
    return network_create_with(weights, NETWORK_KERNELS_SCALAR);
}
