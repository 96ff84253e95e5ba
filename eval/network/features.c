#include "eval/network/features.h"

/* Base 3 from the nearest cell, where a wall and all behind it are the digit 3. That numbers the
 * halves from 0 to HALF_CODES - 1 without a gap. */
static int code_half(const Stone stones[SIGHT], bool *has_stone)
{
    int code = 0, place = 1;
    bool is_walled = false;
    *has_stone = false;
    for (int i = 0; i < SIGHT; i++, place *= 3) {
        is_walled |= stones[i] == STONE_DEAD;
        code += place * (int)(is_walled ? STONE_DEAD : stones[i]);
        *has_stone |= !is_walled && stones[i] != STONE_NONE;
    }
    return code;
}

void half_codes_build(HalfCodes *codes)
{
    for (int key = 0; key < SIGHT_KEYS; key++) {
        Stone rising[SIGHT], falling[SIGHT];
        for (int i = 0; i < SIGHT; i++)
            rising[i] = falling[SIGHT - 1 - i] = (Stone)(key >> 2 * i & 3);
        bool has_stone = false;
        codes->before[key] = (uint8_t)code_half(falling, &has_stone);
        codes->after[key] = (uint8_t)code_half(rising, &has_stone);
        codes->has_stone[codes->after[key]] = has_stone;
    }
    for (int key = 0; key < PAIR_KEYS; key++) {
        codes->pairs_before.near[key] = codes->before[key * PAIR_KEYS];
        codes->pairs_before.far[key] = codes->before[key];
        codes->pairs_after.near[key] = codes->after[key];
        codes->pairs_after.far[key] = codes->after[key * PAIR_KEYS];
    }
}
