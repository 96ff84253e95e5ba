/* A bare board: stones on points, and nothing derived from them. */
#ifndef ENGINE_RULES_GRID_H
#define ENGINE_RULES_GRID_H

#include <stdbool.h>
#include <stdint.h>

enum { MIN_SIDE = 5, MAX_SIDE = 22, MAX_POINTS = MAX_SIDE * MAX_SIDE };

typedef enum { BLACK, WHITE } Colour;

/* A dead stone belongs to nobody and acts as the edge does. */
typedef enum { STONE_NONE, STONE_BLACK, STONE_WHITE, STONE_DEAD } Stone;

/* Column and row, from 0 at a1. */
typedef struct {
    int x, y;
} Point;

/* The one list of moves: a game's, a line of play, or a choice among points. */
typedef struct {
    int count;
    Point points[MAX_POINTS];
} MoveList;

typedef struct {
    int width, height;
    uint8_t stones[MAX_SIDE][MAX_SIDE]; /* A Stone, by row and then column. */
} Grid;

static inline Colour opponent(Colour colour)
{
    return (Colour)(colour ^ 1);
}

static inline Stone stone_of(Colour colour)
{
    return (Stone)(STONE_BLACK + colour);
}

static inline Colour colour_of(Stone stone)
{
    return stone == STONE_BLACK ? BLACK : WHITE;
}

static inline void moves_add(MoveList *moves, Point point)
{
    moves->points[moves->count++] = point;
}

static inline bool point_equals(Point a, Point b)
{
    return a.x == b.x && a.y == b.y;
}

static inline bool grid_contains(const Grid *grid, Point point)
{
    return point.x >= 0 && point.x < grid->width && point.y >= 0 && point.y < grid->height;
}

/* Points off the board read as dead. */
static inline Stone grid_at(const Grid *grid, Point point)
{
    return grid_contains(grid, point) ? (Stone)grid->stones[point.y][point.x] : STONE_DEAD;
}

static inline void grid_set(Grid *grid, Point point, Stone stone)
{
    grid->stones[point.y][point.x] = (uint8_t)stone;
}

/* Takes the point out if it is there, and keeps the order. */
void moves_remove(MoveList *moves, Point point);

int grid_count(const Grid *grid, Stone stone);

/* The empty points that are not among these: what a search of only these must exclude. */
void grid_list_others(const Grid *grid, const MoveList *points, MoveList *others);

/* Symmetry 0 is the identity. Those below 4 only mirror; the rest also swap the axes, which
 * only a square board allows. */
int grid_symmetry_count(const Grid *grid);
Point grid_transform(const Grid *grid, int symmetry, Point point);

typedef struct {
    int count;
    int kinds[8];
} Symmetries;

/* Those that leave the stones as they are, the identity first. */
Symmetries grid_symmetries(const Grid *grid);

typedef struct {
    uint64_t hash;
    int symmetry; /* Turns the grid into the image that was hashed. */
} SymmetricKey;

/* The same for every image of the stones. With `order`, which may be NULL, those moves must also
 * have come in the same order. The size, the rule and the turn are not part of it. */
SymmetricKey grid_key(const Grid *grid, const MoveList *order);

#endif
