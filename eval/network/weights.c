#include "eval/network/weights.h"

#include "engine/platform/file.h"
#include "engine/platform/memory.h"
#include "eval/network/checksum.h"

_Static_assert(sizeof(Weights) == 1357184, "a new layout needs a new version, and a migration");

/* Version 2 has no corners, no refiners and one head for each side. With zeros for the former and
 * copies of the latter it plays as it did. */
enum {
    OLD_VERSION = 2,
    OLD_HEAD_BYTES = offsetof(Head, refiner),
    OLD_BYTES = sizeof(WeightsHeader) + 2 * OLD_HEAD_BYTES + (LINE_ROWS + 1) * CHANNELS
};
_Static_assert(OLD_BYTES == 1018112, "the size of a file of version 2");

static const char MAGIC[] = WEIGHTS_MAGIC;
enum { MAGIC_BYTES = sizeof MAGIC - 1 };

static uint32_t checksum_of(const void *file, size_t size)
{
    const size_t skipped = offsetof(WeightsHeader, rule);
    return checksum((const char *)file + skipped, size - skipped);
}

void weights_seal(Weights *weights, Rule rule)
{
    weights->header = (WeightsHeader){.version = WEIGHTS_VERSION, .rule = rule};
    memcpy(weights->header.magic, MAGIC, MAGIC_BYTES);
    weights->header.checksum = checksum_of(weights, sizeof *weights);
}

static bool biases_are_in_range(const int32_t biases[WIDTH])
{
    bool is_in_range = true;
    for (int i = 0; i < WIDTH; i++)
        is_in_range &= biases[i] >= -BYTE_BIAS_LIMIT && biases[i] <= BYTE_BIAS_LIMIT;
    return is_in_range;
}

/* The kernels agree with each other only on numbers within these limits. */
static bool numbers_are_in_range(const Weights *weights)
{
    bool is_in_range = true;
    for (int row = 0; row < ROW_COUNT; row++)
        for (int channel = 0; channel < CHANNELS; channel++)
            is_in_range &= __builtin_abs(weights->rows[row][channel]) <= row_limit(row);
    for (const Head *head = weights->heads; head < weights->heads + HEADS; head++) {
        is_in_range &= biases_are_in_range(head->refiner.layer_bias);
        for (int kind = 0; kind < REGION_KINDS; kind++)
            is_in_range &= biases_are_in_range(head->region_bias[kind]);
    }
    return is_in_range;
}

static void migrate(const char *old, Weights *weights)
{
    memset(weights, 0, sizeof *weights);
    memcpy(&weights->header, old, sizeof weights->header);
    old += sizeof weights->header;
    for (int head = 0; head < HEADS; head++) {
        const int side = head % head_count((Rule)weights->header.rule) / HEADS_PER_SIDE;
        memcpy(&weights->heads[head], old + side * OLD_HEAD_BYTES, OLD_HEAD_BYTES);
    }
    memcpy(weights->rows, old + 2 * OLD_HEAD_BYTES, LINE_ROWS * sizeof *weights->rows);
}

bool weights_decode(const void *bytes, size_t size, Weights *weights, Error *error)
{
    if (size < MAGIC_BYTES || memcmp(bytes, MAGIC, MAGIC_BYTES) != 0)
        return error_set(error, "it is not a Sente weights file");
    WeightsHeader header = {.version = WEIGHTS_VERSION};
    if (size >= sizeof header)
        memcpy(&header, bytes, sizeof header);
    if (header.version != WEIGHTS_VERSION && header.version != OLD_VERSION)
        return error_set(error, "it is of another version than this program reads");
    const size_t whole = header.version == OLD_VERSION ? OLD_BYTES : sizeof *weights;
    if (size < whole)
        return error_set(error, "it is truncated");
    if (size > whole)
        return error_set(error, "it is corrupt: more bytes follow the weights");
    if (header.checksum != checksum_of(bytes, size))
        return error_set(error, "it is corrupt: its checksum is wrong");
    if (header.version == OLD_VERSION)
        migrate(bytes, weights);
    else
        memcpy(weights, bytes, size);
    if (header.rule >= RULE_COUNT || !numbers_are_in_range(weights))
        return error_set(error, "it is corrupt: a number is out of range");
    return true;
}

Weights *weights_read(const char *path, Error *error)
{
    Buffer file = {0};
    Weights *weights = memory_reserve(sizeof *weights);
    bool is_sound = weights ? file_read_start(path, sizeof *weights + 1, &file, error)
                            : error_set(error, "out of memory");
    if (is_sound)
        is_sound = weights_decode(buffer_text(&file), file.length, weights, error) ||
                   error_prefix(error, "cannot use the weights in %.500s", path);
    buffer_free(&file);
    if (is_sound)
        return weights;
    weights_free(weights);
    return NULL;
}

void weights_free(Weights *weights)
{
    memory_release(weights, sizeof *weights);
}
