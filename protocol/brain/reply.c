#include "protocol/brain/reply.h"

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

typedef struct {
    char text[MAX_REPLY_BYTES];
} PointsText;

static PointsText points_text(const Point *points, int count)
{
    PointsText all = {""};
    for (int i = 0; i < count; i++) {
        const size_t length = strlen(all.text);
        snprintf(all.text + length, sizeof all.text - length, "%s%d,%d", i > 0 ? " " : "",
                 points[i].x, points[i].y);
    }
    return all;
}

void reply_points(const Output *output, const char *prefix, const Point *points, int count)
{
    reply(output, "%s%s", prefix, points_text(points, count).text);
}

void reply_turn(const Output *output, const GameTurn *turn)
{
    const PointsText points = points_text(turn->stones.points, turn->stones.count);
    if (turn->declared > 0)
        reply(output, "%s %d", points.text, turn->declared);
    else
        reply(output, "%s", turn->stones.count > 0 ? points.text : "SWAP");
}

PosText reply_line_text(const Variation *variation, Labels labels)
{
    Point cells[MAX_LINE_LENGTH];
    for (int i = 0; i < variation->line.count; i++) {
        const Point move = variation->line.points[i];
        cells[i] = labels.is_yixin ? (Point){move.y, labels.rows - 1 - move.x} : move;
    }
    return pos_spaced_text(cells, variation->line.count);
}

ScoreText reply_score_text(int score)
{
    ScoreText text;
    if (score_is_mate(score))
        snprintf(text.text, sizeof text.text, "%cM%d", score > 0 ? '+' : '-',
                 score_mate_plies(score));
    else
        snprintf(text.text, sizeof text.text, "%d", score);
    return text;
}

void reply_search(const Output *output, const SearchResult *result, Labels labels)
{
    for (int i = 0; result->count > 1 && i < result->count; i++)
        reply(output, "MESSAGE rank %d score %s line %s", i + 1,
              reply_score_text(result->variations[i].score).text,
              reply_line_text(&result->variations[i], labels).text);
    const Variation *best = &result->variations[0];
    const double seconds = (double)(result->elapsed_us > 0 ? result->elapsed_us : 1) / 1e6;
    reply(output, "MESSAGE depth %d score %s nodes %" PRId64 " speed %.0f time %" PRId64 " line %s",
          result->depth, reply_score_text(best->score).text, result->nodes,
          (double)result->nodes / seconds, result->elapsed_us / 1000,
          reply_line_text(best, labels).text);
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
