#include "eval/network/links.h"

/* A bit for each cell that the colour holds, the nearest lowest, below a bit that ends the run. */
typedef unsigned Run;

static uint8_t code_run(unsigned stones, bool is_before, Colour colour)
{
    Run run = 0;
    int length = 0;
    for (; length < SIGHT; length++) {
        const Stone stone = (Stone)(stones >> 2 * (is_before ? SIGHT - 1 - length : length) & 3);
        if (stone != STONE_NONE && stone != stone_of(colour))
            break;
        run |= (Run)(stone != STONE_NONE) << length;
    }
    return (uint8_t)((run | 1U << length) - 1);
}

static void tie_runs(Run before, Run after, uint8_t ties[2 * SIGHT])
{
    for (int back = 0; back <= SIGHT; back++) {
        const int forth = SIGHT - back;
        if (before >> back == 0 || after >> forth == 0)
            continue;
        const int stones =
            __builtin_popcount(before % (1U << back)) + __builtin_popcount(after % (1U << forth));
        for (int i = SIGHT - back; i < SIGHT + forth; i++)
            ties[i] = (uint8_t)clamp_int(TIE_BARE + stones, ties[i], TIE_TWO_STONES);
    }
}

void link_codes_build(LinkCodes *codes)
{
    memset(codes, 0, sizeof *codes);
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        for (unsigned stones = 0; stones < SIGHT_KEYS; stones++) {
            codes->before[colour][stones] = code_run(stones, true, colour);
            codes->after[colour][stones] = code_run(stones, false, colour);
        }
    }
    for (Run before = 1; before <= RUN_CODES; before++)
        for (Run after = 1; after <= RUN_CODES; after++)
            tie_runs(before, after, codes->ties[before - 1][after - 1]);
}
