/* From the network's cells to a value, doubts and priors. */
#include "eval/network/network.h"

#include "engine/platform/memory.h"
#include "eval/network/tracker.h"

#include <string.h>

enum { SUMMARY_SLOTS = 1 << 12 };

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
    const Weights *chosen_weights;
    uint8_t offset_classes[2 * CELL_COUNT]; /* By the difference of two cells, plus CELL_COUNT. */
    LinkCodes link_codes;
    Tracker tracker;
    Summary summaries[SUMMARY_SLOTS];
} Network;

static void reset(Evaluator *self, const Board *board)
{
    Network *const network = (Network *)self;
    const Weights *const chosen = network->chosen_weights;
    tracker_reset(&network->tracker, chosen ? chosen : weights_built_in(board->rule), board);
}

static const Head *head_for(const Network *network, const Board *board)
{
    const Weights *const weights = network->tracker.weights;
    return &weights->heads[head_index((Rule)weights->header.rule, board)];
}

static uint32_t weigh(const int16_t units[WIDTH], const int16_t weights[WIDTH])
{
    uint32_t sum = 0;
    for (int i = 0; i < WIDTH; i++)
        sum += (uint32_t)(units[i] * weights[i]);
    return sum;
}

/* Times UNIT_ONE << DENSE_SHIFT. */
static int32_t read_output(const Head *head, const int16_t hidden[WIDTH], Output output)
{
    return (int32_t)((uint32_t)head->output_bias[output] + weigh(hidden, head->output[output]));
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
    network->tracker.kernels.pool(head, &network->tracker.cells, &network->tracker.version->sums,
                                  board->to_move, units);
    network->tracker.kernels.layer(
        &(Layer){head->joint, head->joint_bias, JOINT_INPUTS, LAYER_RECTIFIED}, units,
        units + JOINT_UNITS);
    network->tracker.kernels.layer(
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
    tracker_catch_up(&network->tracker, board);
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

static void steer(const Network *network, const Board *board, const int16_t *summary,
                  Steering *steering)
{
    enum { SHRINK = UNIT_ONE / POLICY_ONE };
    const Head *const head = head_for(network, board);
    int16_t outputs[STEERING_OUTPUTS];
    for (int block = 0; block < STEERING_BLOCKS; block++)
        network->tracker.kernels.layer(&(Layer){head->steering[block], head->steering_bias[block],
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

/* The policy's first stage, which is cheap enough for every move. */
static void find_first_priors(const Network *network, const Board *board, const int16_t *summary,
                              const CellList *moves, int16_t *out)
{
    Steering steering;
    steer(network, board, summary, &steering);
    int32_t products[MAX_POINTS + DOT_LANES];
    network->tracker.kernels.policy(steering.channels, &network->tracker.cells, moves, products);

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

static void refine_priors(const Network *network, const Board *board, const int16_t *summary,
                          const CellList *moves, int16_t *out)
{
    const Tracker *const tracker = &network->tracker;
    const Refiner *const refiner = &head_for(network, board)->refiner;
    Largest likeliest;
    choose_refined(out, moves->count, board->simd, &likeliest);
    _Alignas(32) int16_t weights[WIDTH], units[WIDTH];
    tracker->kernels.layer(
        &(Layer){refiner->steering, refiner->steering_bias, SUMMARY_INPUTS, LAYER_LINEAR}, summary,
        weights);
    for (int i = 0; i < likeliest.count; i++) {
        const int place = likeliest.places[i];
        const Cell cell = moves->cells[place];
        if (tracker->cells.slots[cell] == 0)
            continue;
        const Links links = links_of(&network->link_codes, board, cell);
        tracker->kernels.refine(refiner, &tracker->cells, board->to_move, cell, &links, units);
        const int gain = (int32_t)weigh(units, weights) / (UNIT_ONE * UNIT_ONE / PRIOR_PER_LOGIT);
        out[place] = (int16_t)(out[place] + gain);
    }
}

static void priors(Evaluator *self, const Board *board, const CellList *moves, int16_t *out)
{
    Network *const network = (Network *)self;
    const int16_t *const summary = summary_of(network, board)->units;
    find_first_priors(network, board, summary, moves, out);
    if (moves->count > 1)
        refine_priors(network, board, summary, moves, out);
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
    tracker_start(&network->tracker, kernels);
    link_codes_build(&network->link_codes);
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
