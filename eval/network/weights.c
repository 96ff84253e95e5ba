#include "eval/network/weights.h"

#include "engine/platform/file.h"
#include "engine/platform/memory.h"
#include "eval/network/checksum.h"

_Static_assert(sizeof(Weights) == 1018112, "a new layout needs a new version, and a migration");

static const char MAGIC[] = WEIGHTS_MAGIC;
enum { MAGIC_BYTES = sizeof MAGIC - 1 };

static uint32_t checksum_of(const Weights *weights)
{
    const size_t skipped = offsetof(Weights, header.rule);
    return checksum((const char *)weights + skipped, sizeof *weights - skipped);
}

void weights_seal(Weights *weights, Rule rule)
{
    weights->header = (WeightsHeader){.version = WEIGHTS_VERSION, .rule = rule};
    memcpy(weights->header.magic, MAGIC, MAGIC_BYTES);
    weights->header.checksum = checksum_of(weights);
}

/* The kernels agree with each other only on numbers within these limits. */
static bool numbers_are_in_range(const Weights *weights)
{
    bool is_in_range = true;
    for (int row = 0; row < ROW_COUNT; row++) {
        const int limit = row == ZERO_ROW ? 0 : ROW_LIMIT;
        for (int channel = 0; channel < CHANNELS; channel++)
            is_in_range &= __builtin_abs(weights->rows[row][channel]) <= limit;
    }
    for (const Head *head = weights->heads; head < weights->heads + 2; head++) {
        for (int i = 0; i < REGION_KINDS * WIDTH; i++) {
            const int32_t bias = head->region_bias[i / WIDTH][i % WIDTH];
            is_in_range &= bias >= -REGION_BIAS_LIMIT && bias <= REGION_BIAS_LIMIT;
        }
    }
    return is_in_range;
}

bool weights_check(const Weights *weights, size_t size, Error *error)
{
    if (size < MAGIC_BYTES || memcmp(weights->header.magic, MAGIC, MAGIC_BYTES) != 0)
        return error_set(error, "it is not a Sente weights file");
    if (size >= sizeof weights->header && weights->header.version != WEIGHTS_VERSION)
        return error_set(error, "it is of another version than this program reads");
    if (size < sizeof *weights)
        return error_set(error, "it is truncated");
    if (size > sizeof *weights)
        return error_set(error, "it is corrupt: more bytes follow the weights");
    if (weights->header.checksum != checksum_of(weights))
        return error_set(error, "it is corrupt: its checksum is wrong");
    if (weights->header.rule >= RULE_COUNT || !numbers_are_in_range(weights))
        return error_set(error, "it is corrupt: a number is out of range");
    return true;
}

Weights *weights_read(const char *path, Error *error)
{
    Buffer file = {0};
    Weights *weights = memory_reserve(sizeof *weights);
    bool is_sound = weights ? file_read_start(path, sizeof *weights + 1, &file, error)
                            : error_set(error, "out of memory");
    if (is_sound) {
        memcpy(weights, buffer_text(&file), file.length - (file.length > sizeof *weights));
        is_sound = weights_check(weights, file.length, error) ||
                   error_prefix(error, "cannot use the weights in %.500s", path);
    }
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
