#include "protocol/brain/reply.h"

#include "protocol/formats/pos.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* The longest line is a FORBID with four digits for each point. */
enum { MAX_REPLY_BYTES = 4 * MAX_POINTS + 64 };

void reply(const Output *output, const char *format, ...)
{
    char line[MAX_REPLY_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line - 1, format, arguments);
    va_end(arguments);
    memcpy(line + strlen(line), "\n", sizeof "\n");
    output->write(output->context, line);
}

void reply_points(const Output *output, const Point *points, int count)
{
    char text[MAX_REPLY_BYTES] = "";
    for (int i = 0; i < count; i++) {
        const size_t length = strlen(text);
        snprintf(text + length, sizeof text - length, "%s%d,%d", i > 0 ? " " : "", points[i].x,
                 points[i].y);
    }
    reply(output, "%s", text);
}

static PosText line_text(const Variation *variation, Labels labels)
{
    Point cells[MAX_LINE_LENGTH];
    for (int i = 0; i < variation->length; i++) {
        const Point move = variation->moves[i];
        cells[i] = labels.is_yixin ? (Point){move.y, labels.rows - 1 - move.x} : move;
    }
    return pos_spaced_text(cells, variation->length);
}

void reply_search(const Output *output, const SearchResult *result, Labels labels)
{
    const Variation *best = &result->variations[0];
    char score[16];
    if (score_is_mate(best->score))
        snprintf(score, sizeof score, "%cM%d", best->score > 0 ? '+' : '-',
                 score_mate_plies(best->score));
    else
        snprintf(score, sizeof score, "%d", best->score);
    const double seconds = (double)(result->elapsed_us > 0 ? result->elapsed_us : 1) / 1e6;
    reply(output, "MESSAGE depth %d score %s nodes %" PRId64 " speed %.0f time %" PRId64 " line %s",
          result->depth, score, result->nodes, (double)result->nodes / seconds,
          result->elapsed_us / 1000, line_text(best, labels).text);
}

void reply_forbidden(const Output *output, const Position *position)
{
    const Grid *grid = &position->grid;
    char text[MAX_REPLY_BYTES] = "";
    size_t length = 0;
    for (int x = 0; x < grid->width; x++) {
        for (int y = 0; y < grid->height; y++) {
            const Point point = {x, y};
            if (grid_at(grid, point) == STONE_NONE &&
                verdict_is_foul(rules_judge(grid, position->rule, BLACK, point)))
                length += (size_t)snprintf(text + length, sizeof text - length, "%02d%02d", x, y);
        }
    }
    reply(output, "FORBID %s.", text);
}
