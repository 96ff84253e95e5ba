/* Detects damage to stored records and weights. It is no defence against tampering. */
#ifndef EVAL_NETWORK_CHECKSUM_H
#define EVAL_NETWORK_CHECKSUM_H

#include "engine/platform/random.h"

#include <string.h>

/* Takes the bytes as little-endian 32-bit words; `size` is a multiple of 4. */
static inline uint32_t checksum(const void *bytes, size_t size)
{
    uint64_t sum = size;
    for (size_t offset = 0; offset < size; offset += sizeof(uint32_t)) {
        uint32_t word = 0;
        memcpy(&word, (const char *)bytes + offset, sizeof word);
        sum = (sum ^ word ^ sum >> 32) * 0x9E3779B97F4A7C15U;
    }
    return (uint32_t)random_mix(sum);
}

#endif
