#include "eval/network/weights.h"

#include "engine/platform/file_system.h"
#include "engine/platform/memory.h"
#include "eval/network/checksum.h"

_Static_assert(sizeof(Weights) == 1018112, "a new layout needs a new version, and a migration");

static const char MAGIC[8] = {'S', 'e', 'n', 't', 'e', 'N', 'e', 't'};

static uint32_t checksum_of(const Weights *weights)
{
    const size_t skipped = offsetof(Weights, header.rule);
    return checksum((const char *)weights + skipped, sizeof *weights - skipped);
}

void weights_seal(Weights *weights, Rule rule)
{
    weights->header = (WeightsHeader){.version = WEIGHTS_VERSION, .rule = rule};
    memcpy(weights->header.magic, MAGIC, sizeof MAGIC);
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

const char *weights_fault(const Weights *weights, size_t size)
{
    if (size < sizeof MAGIC || memcmp(weights->header.magic, MAGIC, sizeof MAGIC) != 0)
        return "it is not a Sente weights file";
    if (size >= sizeof weights->header && weights->header.version != WEIGHTS_VERSION)
        return "it is of another version than this program reads";
    if (size < sizeof *weights)
        return "it is truncated";
    if (size > sizeof *weights)
        return "it is corrupt: more bytes follow the weights";
    if (weights->header.checksum != checksum_of(weights))
        return "it is corrupt: its checksum is wrong";
    if (weights->header.rule >= RULE_COUNT || !numbers_are_in_range(weights))
        return "it is corrupt: a number is out of range";
    return NULL;
}

Weights *weights_read(const char *path, const char **reason)
{
    FILE *const file = path_open(path, "rb");
    if (!file) {
        *reason = "it cannot be opened";
        return NULL;
    }
    Weights *const weights = memory_reserve(sizeof *weights);
    if (weights) {
        const size_t size = fread(weights, 1, sizeof *weights, file);
        const bool has_more = size == sizeof *weights && fgetc(file) != EOF;
        *reason = ferror(file) ? "it cannot be read" : weights_fault(weights, size + has_more);
    } else {
        *reason = "memory has run out";
    }
    fclose(file);
    if (!*reason)
        return weights;
    weights_free(weights);
    return NULL;
}

void weights_free(Weights *weights)
{
    memory_release(weights, sizeof *weights);
}
