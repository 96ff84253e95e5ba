/* What a stone would make along one line, as tables derived from a rule's win test. */
#ifndef ENGINE_BOARD_PATTERNS_H
#define ENGINE_BOARD_PATTERNS_H

#include "engine/rules/rules.h"

/* A four wins with one more stone; it is open when no single reply prevents that. Each lesser
 * shape becomes the next greater of its kind with one more stone. The values are bits, so that
 * four directions combine by AND and OR; an open four has the bit of a four as well. */
typedef enum {
    SHAPE_NONE = 0,
    SHAPE_CLOSED_TWO = 1,
    SHAPE_OPEN_TWO = 2,
    SHAPE_CLOSED_THREE = 4,
    SHAPE_OPEN_THREE = 8,
    SHAPE_FOUR = 16,
    SHAPE_OPEN_FOUR = 32 | SHAPE_FOUR,
    SHAPE_FIVE = 64,
    SHAPE_FOUL = 128 /* Renju's overline, or two fours in this one line. */
} Shape;

/* A byte for each colour, Black's in the low bits. */
typedef uint16_t BytePair;

/* A line of 32 cells, two bits of Stone each, rotated so that the cell of interest is at
 * WINDOW_CENTRE. Offsets from -WINDOW_CENTRE to WINDOW_CENTRE can be read. */
typedef uint64_t Window;

enum {
    MAX_REACH = 5,
    WINDOW_CENTRE = 2 * MAX_REACH,
    HALF_KEYS = 1 << (2 * MAX_REACH),
    MAX_HALVES = 176
};

/* Nothing beyond a colour's first obstacle matters to it, so the five cells on each side fall
 * into few classes, and the table of their pairs stays in the first-level cache. */
typedef struct {
    int reach;                  /* How far along a line a stone can change a shape. */
    uint16_t before[HALF_KEYS]; /* The class of the lower half, times the number of classes. */
    uint8_t after[HALF_KEYS];
    BytePair shapes[MAX_HALVES * MAX_HALVES];
} Patterns;

void patterns_build(Patterns *patterns, Rule rule);

static inline unsigned pair_byte(BytePair pair, Colour colour)
{
    return (pair >> (8 * colour)) & 0xFFU;
}

static inline Stone window_stone(Window window, int offset)
{
    return (Stone)((window >> (2 * (WINDOW_CENTRE + offset))) & 3);
}

/* The cell at `offset` must be empty. */
static inline Window window_with(Window window, int offset, Colour colour)
{
    return window | (Window)stone_of(colour) << (2 * (WINDOW_CENTRE + offset));
}

/* The Stones on each side of a cell, as far as they can matter to it. */
typedef struct {
    unsigned before, after;
} Halves;

/* The offset is at most MAX_REACH. */
static inline Halves window_halves(Window window, int offset)
{
    const Window cells = window >> (2 * (MAX_REACH + offset));
    return (Halves){cells % HALF_KEYS, (cells >> (2 * MAX_REACH + 2)) % HALF_KEYS};
}

static inline BytePair halves_shapes(const Patterns *patterns, Halves halves)
{
    return patterns->shapes[patterns->before[halves.before] + patterns->after[halves.after]];
}

/* Both colours' shapes at that offset, whatever stands there. */
static inline BytePair window_shapes(const Patterns *patterns, Window window, int offset)
{
    return halves_shapes(patterns, window_halves(window, offset));
}

static inline Shape window_shape(const Patterns *patterns, Window window, int offset, Colour colour)
{
    return (Shape)pair_byte(window_shapes(patterns, window, offset), colour);
}

#endif
