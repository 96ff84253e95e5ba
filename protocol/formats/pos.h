/* Pos notation: cells such as h8, where a1 is the top left, and strings of them such as h8i9j10. */
#ifndef PROTOCOL_FORMATS_POS_H
#define PROTOCOL_FORMATS_POS_H

#include "engine/game/game.h"
#include "engine/platform/error.h"

/* Returned by value, so that `printf("%s", cell_name(point).text)` needs no buffer. */
typedef struct {
    char text[4];
} CellName;

typedef struct {
    char text[MAX_POINTS * sizeof(CellName) + 1];
} PosText;

/* "?" for a point that no letter and two digits can name. */
CellName cell_name(Point point);

/* Reads a cell in either case after any spaces, and moves the cursor past it. The cell may lie
 * off the board. */
bool cell_scan(const char **cursor, Point *point);

/* True when the whole text is one cell. */
bool cell_parse(const char *text, Point *point);

/* Fails, saying why, unless the point is on the board and empty. */
bool cell_check_empty(const Grid *grid, Point point, Error *error);

/* Adds a file's move, for the side to move. Fails for a point that is occupied or off the board. */
bool game_record_move(Game *game, Point point, int ms, Error *error);

/* Plays the cells on a started position; spaces or commas may part them. Fives and fouls are
 * not judged. On failure the position stays as it was. */
bool pos_play(Position *position, const char *text, Error *error);

/* "h8i9j10" and "h8 i9 j10". The count is at most MAX_POINTS. */
PosText pos_text(const Point *moves, int count);
PosText pos_spaced_text(const Point *moves, int count);

#endif
