/* Weights files and checkpoints. Both are too large for a fuzzer to write, so its bytes are edits
 * to a sound one. Weights that are accepted must evaluate, and a checkpoint must train on.
 *
 * The first byte holds the flags below. Each edit is an offset of three bytes and a new word. */
#include "eval/network/checksum.h"
#include "eval/network/network.h"
#include "eval/train/training.h"
#include "tests/fuzz/readers.h"

#include <sanitizer/lsan_interface.h>

enum { IS_CHECKPOINT = 1, IS_SEALED = 2, IS_CUT = 4 };
enum { OFFSET_BYTES = 3, EDIT_BYTES = OFFSET_BYTES + 4 };

static const Record GAME = {
    .rule = RULE_RENJU,
    .width = 15,
    .height = 15,
    .id = 1,
    .move_count = 3,
    .moves = {{{7, 7}, {7, 7}, 50}, {{8, 8}, {8, 7}, -20}, {{9, 6}, {9, 6}, 90}}};

void bake_sometimes(Model *model, bool rounds) __asm__("__wrap_model_bake");
void really_bake(Model *model, bool rounds) __asm__("__real_model_bake");

/* The linker sends model_bake here. It is plain arithmetic, and would take nearly all the time. */
void bake_sometimes(Model *model, bool rounds)
{
    enum { CALLS_OF_FIRST_INPUT = 4, PERIOD = 63 };
    static int calls;
    if (calls++ < CALLS_OF_FIRST_INPUT || calls % PERIOD == 0)
        really_bake(model, rounds);
}

/* Returns the file's new size. A cut file ends at its last edit. */
static size_t edit(void *file, size_t file_size, size_t checksum_offset, const uint8_t *data,
                   size_t size)
{
    uint8_t *const bytes = file;
    uint32_t offset = 0;
    for (size_t at = 1; at + EDIT_BYTES <= size; at += EDIT_BYTES) {
        offset = 0;
        memcpy(&offset, data + at, OFFSET_BYTES);
        offset = offset % (uint32_t)(file_size / 4) * 4;
        memcpy(bytes + offset, data + at + OFFSET_BYTES, 4);
    }
    if (data[0] & IS_SEALED) {
        const size_t start = checksum_offset + sizeof(uint32_t);
        const uint32_t sum = checksum(bytes + start, file_size - start);
        memcpy(bytes + checksum_offset, &sum, sizeof sum);
    }
    return data[0] & IS_CUT ? offset : file_size;
}

static void evaluate(const Weights *weights, Dataset *dataset)
{
    const Board *board = dataset_load(dataset, &dataset->training.items[2], NULL, &dataset->boards);
    const CellList moves = {2,
                            {(uint16_t)cell_of((Point){6, 6}), (uint16_t)cell_of((Point){7, 6})}};
    const Simd kernels[] = {SIMD_SCALAR, cpu_chosen_simd()};
    for (size_t i = 0; i < sizeof kernels / sizeof *kernels; i++) {
        Evaluator *network = network_create(weights, kernels[i]);
        int16_t priors[PRIORS_WITH_ROOM];
        network->reset(network, board);
        require(abs(network->value(network, board)) <= SCORE_ESTIMATE_MAX);
        const Doubt doubt = network->doubt(network, board);
        require(doubt.fall < DOUBT_GRADES && doubt.rise < DOUBT_GRADES);
        network->priors(network, board, &moves, priors);
        network->destroy(network);
    }
}

static void read_as_weights(Dataset *dataset, const uint8_t *data, size_t size)
{
    static Weights weights, decoded;
    memcpy(&weights, weights_built_in(GAME.rule), sizeof weights);
    const size_t length =
        edit(&weights, sizeof weights, offsetof(Weights, header.checksum), data, size);
    if (weights_decode(&weights, length, &decoded, &(Error){0}))
        evaluate(&decoded, dataset);
}

/* The run is kept from one input to the next, since resuming replaces its state. */
static void read_as_checkpoint(const Dataset *dataset, const uint8_t *data, size_t size)
{
    static Training *training;
    static Checkpoint sound, edited;
    if (!training) {
        const Plan plan = {.rule = GAME.rule, .epochs = 2, .batch = 3, .rate = 0.01F};
        __lsan_disable(); /* The run lies in mapped memory, where its pointers are not seen. */
        training = training_create(&plan, dataset, NULL, 1);
        require(training_step(training) == STEP_REACHED_POINT);
        __lsan_enable();
        sound = *training_checkpoint(training);
    }
    edited = sound;
    const size_t length = edit(&edited, sizeof edited, offsetof(Checkpoint, checksum), data, size);
    if (!training_resume(training, &edited, length, &(Error){0}))
        return;
    require(training_steps_done(training) >= 0);
    if (training_steps_done(training) < training_steps_planned(training))
        training_step(training);
    const int64_t points = training_checkpoint(training)->point_count;
    require(points >= 0 && points <= MAX_CURVE_POINTS);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static Dataset dataset;
    if (dataset.games == 0)
        require(dataset_add(&dataset, &GAME, 0.5F));
    if (size > 0 && (data[0] & IS_CHECKPOINT))
        read_as_checkpoint(&dataset, data, size);
    else if (size > 0)
        read_as_weights(&dataset, data, size);
    return 0;
}
