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

uint64_t *key_map_at(KeyMap *map, uint64_t key)
{
    key = key == EMPTY ? UINT64_MAX : key;
    size_t slot = (size_t)random_mix(key) & (map->capacity - 1);
    while (map->entries[slot].key != key && map->entries[slot].key != EMPTY)
        slot = (slot + 1) & (map->capacity - 1);
    map->count += map->entries[slot].key == EMPTY;
    map->entries[slot].key = key;
    return &map->entries[slot].value;
}

void key_map_free(KeyMap *map)
{
    free(map->entries);
    *map = (KeyMap){0};
}
