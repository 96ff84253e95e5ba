/* The positions in which a search by fours has failed. Private to the solver. */
#ifndef ENGINE_SOLVER_FAILURES_H
#define ENGINE_SOLVER_FAILURES_H

#include "engine/platform/memory.h"

#include <stdbool.h>
#include <stdint.h>

enum { MOST_ALLOWANCE = 0xFF, NO_FAILURE = -1 };

typedef struct {
    uint64_t *entries; /* A key's high bits, and the allowance with which it failed. */
    size_t size;
} Failures;

/* False when memory has run out. */
static inline bool failures_create(Failures *failures, size_t bytes)
{
    for (failures->size = 1; 2 * failures->size * sizeof *failures->entries <= bytes;)
        failures->size *= 2;
    failures->entries = memory_reserve(failures->size * sizeof *failures->entries);
    return failures->entries != NULL;
}

static inline void failures_destroy(Failures *failures)
{
    memory_release(failures->entries, failures->size * sizeof *failures->entries);
}

static inline uint64_t *failures_slot(const Failures *failures, uint64_t key)
{
    return &failures->entries[key & (failures->size - 1)];
}

/* The allowance with which the position failed, or NO_FAILURE. The salt tells one kind of search
 * from another. */
static inline int failures_find(const Failures *failures, uint64_t key, uint64_t salt)
{
    const uint64_t entry = *failures_slot(failures, key);
    return (entry ^ key ^ salt) <= MOST_ALLOWANCE ? (int)(entry & MOST_ALLOWANCE) : NO_FAILURE;
}

static inline void failures_store(Failures *failures, uint64_t key, uint64_t salt, int allowance)
{
    *failures_slot(failures, key) =
        ((key ^ salt) & ~(uint64_t)MOST_ALLOWANCE) | (uint64_t)allowance;
}

#endif
