#include "protocol/formats/html_report.h"

#include "protocol/formats/ascii.h"
#include "protocol/formats/output.h"
#include "protocol/formats/pos.h"

#include <string.h>

extern const char REPORT_PAGE[];

/* Saved pages are known by this tag, which comes before all that may grow. */
#define DATA_TAG "<script type=\"application/jsonl\" id=\"sente-report\">"

/* Those of version 0.1.0 are known by their style and a heading. */
#define FIRST_STYLE "</title>\n<style>\n:root{color-scheme:light dark;--ink:"

static const struct {
    const char *name, *first_heading;
} KINDS[] = {
    [HTML_TOURNAMENT] = {"tournament", "<h2>Standing</h2>"},
    [HTML_REVIEW] = {"review", "<h1>Game review</h1>"},
    [HTML_TRAINING] = {"training", "<h1>Training</h1>"},
};

enum { HTML_REPORT_VERSION = 1 };

void html_report_write(Buffer *out, HtmlReportKind kind, const char *title, const Buffer *lines)
{
    const char *rest = strstr(REPORT_PAGE, DATA_TAG) + strlen(DATA_TAG);
    buffer_add_bytes(out, REPORT_PAGE, (size_t)(rest - REPORT_PAGE));
    Json json = {.out = out};
    json_begin_object(&json, NULL);
    json_text(&json, "kind", KINDS[kind].name);
    json_integer(&json, "version", HTML_REPORT_VERSION);
    json_text(&json, "title", title);
    json_end_object(&json);
    buffer_add(out, buffer_text(lines));
    buffer_add(out, rest);
    out->has_failed |= lines->has_failed;
}

bool html_report_is_kind(const Buffer *head, HtmlReportKind kind)
{
    if (!ascii_starts_with(output_first_words(head), "<!DOCTYPE html>"))
        return false;
    if (strstr(head->bytes, FIRST_STYLE))
        return strstr(head->bytes, KINDS[kind].first_heading);
    char start[sizeof DATA_TAG + 32];
    (void)snprintf(start, sizeof start, DATA_TAG "{\"kind\": \"%s\"", KINDS[kind].name);
    return strstr(head->bytes, start);
}

static void add_stone(Buffer *stones, bool is_black, Point point)
{
    buffer_printf(stones, "%c%s", is_black ? 'B' : 'W', cell_name(point).text);
}

void html_report_add_game(Json *json, const Game *game, const char *title)
{
    json_text(json, "title", title);
    json_integer(json, "width", game->position.grid.width);
    json_integer(json, "height", game->position.grid.height);
    if (game->position.rows == ROWS_FROM_BOTTOM)
        json_text(json, "rows", "bottom");
    if (game->result != RESULT_NONE) {
        json_text(json, "result", result_name(game->result));
        json_text(json, "reason", game->reason);
    }

    const Position start = game_position(game, 0);
    Buffer stones = {0};
    for (Point point = {0, 0}; point.y < start.grid.height; point.y++) {
        for (point.x = 0; point.x < start.grid.width; point.x++) {
            const Stone stone = grid_at(&start.grid, point);
            if (stone == STONE_BLACK || stone == STONE_WHITE)
                add_stone(&stones, stone == STONE_BLACK, point);
        }
    }
    json_text(json, "setup", buffer_text(&stones));
    json->out->has_failed |= stones.has_failed;
    buffer_clear(&stones);
    for (int i = 0; i < game->position.moves.count; i++)
        add_stone(&stones, position_mover(&game->position, i) == BLACK,
                  game->position.moves.points[i]);
    json_text(json, "moves", buffer_text(&stones));
    json->out->has_failed |= stones.has_failed;
    buffer_free(&stones);
}
