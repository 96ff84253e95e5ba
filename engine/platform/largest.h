/* Finds the few largest of some hundred numbers, without sorting them. */
#ifndef ENGINE_PLATFORM_LARGEST_H
#define ENGINE_PLATFORM_LARGEST_H

#include "engine/platform/cpu.h"

#include <stdint.h>

enum { LARGEST_ROOM = 64, MOST_LARGEST = 15, CEILING_STEP = 16 };

typedef struct {
    int most;  /* Up to MOST_LARGEST. */
    int depth; /* The ceiling lies less than this below the top. A power of two. */
} LargestRequest;

typedef struct {
    int16_t ceiling; /* No other number is larger. Never INT16_MIN. */
    int count;
    int places[MOST_LARGEST + 1]; /* Rising. */
} Largest;

/* Takes the numbers above the lowest ceiling that leaves few enough, in steps of CEILING_STEP from
 * the top, so equal numbers share their fate. May write LARGEST_ROOM numbers past the last. */
void largest_find(int16_t *numbers, int count, LargestRequest request, Simd simd, Largest *largest);

#endif
