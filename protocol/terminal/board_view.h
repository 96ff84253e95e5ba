/* The board drawn as text, with row 1 where the position has it. */
#ifndef PROTOCOL_TERMINAL_BOARD_VIEW_H
#define PROTOCOL_TERMINAL_BOARD_VIEW_H

#include "engine/game/opening.h"
#include "engine/platform/buffer.h"
#include "engine/rules/position.h"

enum { MAX_LABEL_LENGTH = 3 };

/* How a label looks in colour. The plain style shows only its text. */
typedef enum { TONE_PLAIN, TONE_ACCENT, TONE_WARNING, TONE_HEAT } Tone;

typedef struct {
    char text[MAX_LABEL_LENGTH + 1]; /* ASCII. On a stone it is the stone's number. */
    Tone tone;
    float heat; /* For TONE_HEAT: from 0, lost, to 1, won. */
} CellLabel;

typedef struct {
    Grid grid;
    Rows rows;
    bool has_last_move;
    Point last_move;
    CellLabel labels[MAX_SIDE][MAX_SIDE]; /* By row and then column. */
} BoardView;

/* The position's stones, with its last move marked. */
void board_view_start(BoardView *view, const Position *position);

/* Numbers the position's moves from index `first` on, counting from 1. To show a line, play it on
 * a copy of the position and number from where it began. */
void board_view_number_moves(BoardView *view, const Position *position, int first);

/* Longer text is cut. */
void board_view_label(BoardView *view, Point point, Tone tone, const char *text);

/* Labels Black's forbidden points !33, !44 or !6+, whoever is to move. Returns how many. */
int board_view_mark_fouls(BoardView *view, Rule rule);

/* Both return a sentence on what their marks mean, or NULL without any. The first marks offers that
 * are still open, and the second the square that bounds the next stone. */
const char *board_view_mark_offers(BoardView *view, const Opening *opening);
const char *board_view_mark_zone(BoardView *view, const Opening *opening);

/* Adds `grid.height + 2` lines. In the plain style, which is ASCII, Black is X and White is O. Pass
 * terminal_has_colour(stdout). */
void board_view_draw(const BoardView *view, bool has_colour, Buffer *out);

#endif
