/* The lines that the brain writes. */
#ifndef PROTOCOL_BRAIN_REPLY_H
#define PROTOCOL_BRAIN_REPLY_H

#include "engine/platform/error.h"
#include "engine/search/request.h"
#include "protocol/formats/pos.h"

/* `write` gets one whole line at a time, with its line feed, and must not hold it back. */
typedef struct {
    void (*write)(void *context, const char *line);
    void *context;
} Output;

/* How the manager's window names the cells. */
typedef struct {
    bool is_yixin; /* The second coordinate is the letter, and the first counts from the top. */
    int rows;
} Labels;

void reply(const Output *output, const char *format, ...) PRINTF_LIKE(2, 3);

/* The prefix and "7,7", or several cells parted by spaces. */
void reply_points(const Output *output, const char *prefix, const Point *points, int count);

/* SWAP, or the cells and any number that it declares. */
void reply_turn(const Output *output, const GameTurn *turn);

typedef struct {
    char text[16];
} ScoreText;

/* "-35", or "+M5" for a five in five plies. */
ScoreText reply_score_text(int score);

/* "h8 i9", as the manager's window names the cells. */
PosText reply_line_text(const Variation *variation, Labels labels);

/* The MESSAGE with depth, score, nodes, speed and line, after one for each of several lines. */
void reply_search(const Output *output, const SearchResult *result, Labels labels);

/* The FORBID line, with Black's forbidden points whoever is to move. */
void reply_forbidden(const Output *output, const Position *position);

#endif
