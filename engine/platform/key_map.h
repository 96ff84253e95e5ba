/* A table of numbers by key, which grows. */
#ifndef ENGINE_PLATFORM_KEY_MAP_H
#define ENGINE_PLATFORM_KEY_MAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t key, value;
} KeyEntry;

/* All zeros is empty. */
typedef struct {
    KeyEntry *entries;
    size_t count, capacity;
} KeyMap;

/* Makes room for one more key. False when memory has run out. */
bool key_map_reserve(KeyMap *map);

/* The key's value, valid until the next key_map_reserve. A new key needs room, and starts at 0. */
uint64_t *key_map_at(KeyMap *map, uint64_t key);

/* The key's value, or 0 without adding it. */
uint64_t key_map_find(const KeyMap *map, uint64_t key);

void key_map_free(KeyMap *map);

#endif
