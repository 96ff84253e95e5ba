#include "engine/platform/key_map.h"

#include "engine/platform/random.h"

#include <stdlib.h>

enum { EMPTY = 0, FIRST_CAPACITY = 64 };

bool key_map_reserve(KeyMap *map)
{
    if (4 * map->count < 3 * map->capacity)
        return true;
    KeyMap larger = {.capacity = map->capacity > 0 ? 2 * map->capacity : FIRST_CAPACITY};
    larger.entries = calloc(larger.capacity, sizeof *larger.entries);
    if (!larger.entries)
        return false;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].key != EMPTY)
            *key_map_at(&larger, map->entries[i].key) = map->entries[i].value;
    free(map->entries);
    *map = larger;
    return true;
}

static uint64_t as_stored(uint64_t key)
{
    return key == EMPTY ? UINT64_MAX : key;
}

/* The key's entry, or the empty one that it would take. */
static KeyEntry *entry_for(const KeyMap *map, uint64_t key)
{
    size_t slot = (size_t)random_mix(key) & (map->capacity - 1);
    while (map->entries[slot].key != key && map->entries[slot].key != EMPTY)
        slot = (slot + 1) & (map->capacity - 1);
    return &map->entries[slot];
}

uint64_t *key_map_at(KeyMap *map, uint64_t key)
{
    KeyEntry *const entry = entry_for(map, as_stored(key));
    map->count += entry->key == EMPTY;
    entry->key = as_stored(key);
    return &entry->value;
}

uint64_t key_map_find(const KeyMap *map, uint64_t key)
{
    return map->count > 0 ? entry_for(map, as_stored(key))->value : 0;
}

void key_map_free(KeyMap *map)
{
    free(map->entries);
    *map = (KeyMap){0};
}
