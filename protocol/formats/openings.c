#include "protocol/formats/openings.h"

#include "protocol/formats/move_line.h"
#include "protocol/formats/names.h"
#include "protocol/formats/pos.h"

#include <stdlib.h>

static Point centre(const Grid *grid)
{
    return (Point){grid->width / 2, grid->height / 2};
}

bool opening_play(Position *position, const char *line, Error *error)
{
    Position played = *position;
    LinePlay play = {.position = &played};
    if (!move_line_play(&play, line, error))
        return false;
    if (play.passes > 0)
        return error_set(error, "an opening may hold no pass");
    *position = played;
    return true;
}

static bool check_playable(const Position *position, Error *error)
{
    const GameOutcome outcome = game_outcome(&(Game){.position = *position});
    if (outcome.verdict == VERDICT_CONTINUES)
        return outcome.ending != END_FULL_BOARD || error_set(error, "the opening fills the board");
    const CellName cell = cell_name(position->moves.points[outcome.move_count - 1]);
    if (outcome.verdict == VERDICT_WINS)
        return error_set(error, "move %d: %s already wins the game", outcome.move_count, cell.text);
    return error_set(error, "move %d: %s is forbidden (%s)", outcome.move_count, cell.text,
                     foul_name(outcome.verdict));
}

static bool add_opening(OpeningList *list, const char *line, Error *error)
{
    if (list->count == MAX_OPENINGS)
        return error_set(error, "more than %d openings", MAX_OPENINGS);
    Position position;
    position_start(&position, list->rule, list->width, list->height);
    if (!opening_play(&position, line, error) || !check_playable(&position, error))
        return false;

    OpeningSpan *spans = array_grow(list->spans, list->count, &list->span_capacity, sizeof *spans);
    if (!spans)
        return error_set(error, "out of memory");
    list->spans = spans;
    Point *moves = array_grow(list->moves, list->move_count + position.moves.count,
                              &list->move_capacity, sizeof *moves);
    if (!moves)
        return error_set(error, "out of memory");
    list->moves = moves;

    spans[list->count++] = (OpeningSpan){list->move_count, position.moves.count};
    for (int i = 0; i < position.moves.count; i++)
        moves[list->move_count++] = position.moves.points[i];
    return true;
}

static bool read_lines(TextReader *reader, OpeningList *list, Error *error)
{
    for (;;) {
        const char *line = NULL;
        const ReadStatus status = text_next_line(reader, &line, error);
        if (status == READ_END)
            return list->count > 0 || error_set(error, "%s holds no openings", text_name(reader));
        if (status != READ_OK)
            return false;
        const LineKind kind = move_line_kind(line);
        if (kind == LINE_BLANK || (kind == LINE_WORDS && list->count == 0))
            continue;
        if (!add_opening(list, line, error))
            return text_blame_line(reader, error);
    }
}

bool openings_read(TextReader *reader, Rule rule, int width, int height, OpeningList *list,
                   Error *error)
{
    *list = (OpeningList){.rule = rule, .width = width, .height = height};
    if (read_lines(reader, list, error))
        return true;
    openings_free(list);
    return false;
}

bool openings_load(const char *path, Rule rule, int width, int height, OpeningList *list,
                   Error *error)
{
    *list = (OpeningList){0};
    TextReader *reader = text_open(path, error);
    const bool is_read = reader && openings_read(reader, rule, width, height, list, error);
    text_close(reader);
    return is_read;
}

void openings_free(OpeningList *list)
{
    free(list->spans);
    free(list->moves);
    *list = (OpeningList){0};
}

void openings_position(const OpeningList *list, int index, Position *position)
{
    const OpeningSpan span = list->spans[index];
    position_start(position, list->rule, list->width, list->height);
    for (int i = 0; i < span.length; i++)
        position_play(position, list->moves[span.first + i]);
}

void opening_write_offsets(Buffer *out, const Position *position)
{
    const Point middle = centre(&position->grid);
    for (int i = 0; i < position->moves.count; i++)
        buffer_printf(out, "%s%d,%d", i ? ", " : "", position->moves.points[i].x - middle.x,
                      position->moves.points[i].y - middle.y);
}
