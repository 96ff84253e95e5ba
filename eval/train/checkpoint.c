#include "eval/train/checkpoint.h"

#include "eval/network/checksum.h"

static const char MAGIC[] = CHECKPOINT_MAGIC;
enum { MAGIC_BYTES = sizeof MAGIC - 1 };

/* Version 3 has no corners and no refiners, which come last wherever they appear, and one head for
 * each side. */
enum {
    OLD_VERSION = 3,
    OLD_FACTOR_BYTES = sizeof(float[CORNER_FACTORS][VIEW_CHANNELS]),
    OLD_HEAD_BYTES = offsetof(FloatHead, refiner),
    OLD_ROTATION_BYTES = offsetof(HeadRotations, refiner),
    NEW_PARAMETER_BYTES = sizeof(Parameters) - OLD_FACTOR_BYTES - 2 * OLD_HEAD_BYTES,
    NEW_ROTATION_BYTES = sizeof(HeadRotations[HEADS]) - 2 * OLD_ROTATION_BYTES,
    OLD_BYTES = sizeof(Checkpoint) - 3 * NEW_PARAMETER_BYTES - NEW_ROTATION_BYTES
};

static uint32_t checksum_of(const void *file, size_t size)
{
    const size_t skipped = offsetof(Checkpoint, plan);
    return checksum((const char *)file + skipped, size - skipped);
}

void checkpoint_seal(Checkpoint *checkpoint)
{
    memcpy(checkpoint->magic, MAGIC, MAGIC_BYTES);
    checkpoint->version = CHECKPOINT_VERSION;
    checkpoint->checksum = checksum_of(checkpoint, sizeof *checkpoint);
}

static void take(const char **old, void *to, size_t bytes)
{
    memcpy(to, *old, bytes);
    *old += bytes;
}

/* Gives each head the start of what its side had. */
static void take_heads(const char **old, size_t old_bytes, void *heads, size_t bytes)
{
    for (size_t head = 0; head < HEADS; head++)
        memcpy((char *)heads + head * bytes, *old + head / HEADS_PER_SIDE * old_bytes, old_bytes);
    *old += 2 * old_bytes;
}

static void take_parameters(const char **old, Parameters *parameters)
{
    take(old, parameters->factors, OLD_FACTOR_BYTES);
    take_heads(old, OLD_HEAD_BYTES, parameters->heads, sizeof *parameters->heads);
}

static void migrate(const char *old, Checkpoint *checkpoint)
{
    Optimiser *const optimiser = &checkpoint->optimiser;
    take(&old, checkpoint, offsetof(Checkpoint, parameters));
    take_parameters(&old, &checkpoint->parameters);
    take_parameters(&old, &optimiser->means);
    take_parameters(&old, &optimiser->squares);
    take_heads(&old, OLD_ROTATION_BYTES, optimiser->rotations, sizeof *optimiser->rotations);
    take(&old, &optimiser->steps, sizeof optimiser->steps);
}

bool checkpoint_decode(const void *bytes, size_t size, Checkpoint *checkpoint, Error *error)
{
    uint32_t words[2];
    if (size < MAGIC_BYTES + sizeof words || memcmp(bytes, MAGIC, MAGIC_BYTES) != 0)
        return error_set(error, "it is not a Sente checkpoint");
    memcpy(words, (const char *)bytes + MAGIC_BYTES, sizeof words);
    const bool is_old = words[0] == OLD_VERSION;
    if (words[0] != CHECKPOINT_VERSION && !is_old)
        return error_set(error, "it is of another version than this program reads");
    if (size != (is_old ? OLD_BYTES : sizeof *checkpoint) || words[1] != checksum_of(bytes, size))
        return error_set(error, "it is truncated or corrupt");
    if (is_old)
        migrate(bytes, checkpoint);
    else
        memcpy(checkpoint, bytes, size);
    return true;
}
