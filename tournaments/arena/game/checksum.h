/* Hashes that are stored in users' folders, and so must never change. */
#ifndef TOURNAMENTS_ARENA_GAME_CHECKSUM_H
#define TOURNAMENTS_ARENA_GAME_CHECKSUM_H

#include "engine/platform/random.h"
#include "tournaments/arena/game/engine.h"

static inline uint64_t hash_number(uint64_t hash, int64_t number)
{
    return random_mix(hash + 0x9E3779B97F4A7C15U + (uint64_t)number);
}

static inline uint64_t hash_text(uint64_t hash, const char *text)
{
    for (; *text; text++)
        hash = hash_number(hash, (unsigned char)*text);
    return hash_number(hash, 0);
}

/* A stored number has at most 18 digits. */
static inline int64_t hash_shorten(uint64_t hash)
{
    return (int64_t)(hash >> 5);
}

/* Knows an engine by its files: the program, those among its arguments, such as a script, and the
 * file of `option.weights=`. Other files that it names may be its own output. 0 when none can be
 * read. */
int64_t engine_checksum(const EngineSpec *engine);

#endif
