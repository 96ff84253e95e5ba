/* One line of moves, as people type and paste it: "1. H8 I9 2. j10", "h8-i9-pass", or offsets from
 * the centre, "0,0, 1,1". A spreadsheet's quotes and padding change nothing. */
#ifndef PROTOCOL_FORMATS_MOVE_LINE_H
#define PROTOCOL_FORMATS_MOVE_LINE_H

#include "engine/game/tree.h"
#include "engine/platform/error.h"

typedef enum {
    LINE_BLANK, /* Only separators, or a move's number. */
    LINE_WORDS, /* No moves at all, or more words than moves: a title, perhaps. */
    LINE_OFFSETS,
    LINE_CELLS /* Which may still be mistyped. */
} LineKind;

LineKind move_line_kind(const char *line);

/* A game that lines are played into. Start with `position`, and zeros. */
typedef struct {
    Position *position;
    GameTree *tree; /* May be NULL. Otherwise it gets the moves and passes too, after `node`. */
    int node;
    int passes;
    bool is_numbered;
    bool could_be_cells; /* Offsets, none of them negative. */
} LinePlay;

/* Numbers must count the moves or their pairs, so that none goes missing. Fives and fouls are not
 * judged. On failure the position stays as it was. */
bool move_line_play(LinePlay *play, const char *line, Error *error);

/* True when the line goes on with a numbered game. */
bool move_line_continues(const LinePlay *play, const char *line);

/* For LINE_WORDS: true of "2. j10 resigns" and the mistyped "2. JIO", but not of "2 May". */
bool move_line_is_numbered_move(const char *line);

bool move_line_starts_with_cell(const char *line);

/* For LINE_WORDS: true of "J10 resigns" and "J10 Black wins", but not of "D4 Kagetsu". */
bool move_line_is_last_move(const char *line);

/* The number that the line starts with, or 0; and the line without it. */
int move_line_number(const char *line, const char **rest);

#endif
