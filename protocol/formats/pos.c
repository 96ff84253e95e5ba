#include "protocol/formats/pos.h"

#include "protocol/formats/ascii.h"

#include <string.h>

enum { LETTER_COUNT = 26, MAX_ROW_NUMBER = 99 };

CellName cell_name(Point point)
{
    if (point.x < 0 || point.x >= LETTER_COUNT || point.y < -1 || point.y >= MAX_ROW_NUMBER)
        return (CellName){"?"};
    const int row = point.y + 1;
    CellName name = {{(char)('a' + point.x)}};
    if (row >= 10)
        name.text[1] = (char)('0' + row / 10);
    name.text[row >= 10 ? 2 : 1] = (char)('0' + row % 10);
    return name;
}

bool cell_scan(const char **cursor, Point *point)
{
    const char *text = ascii_skip_spaces(*cursor);
    if (!ascii_is_letter(text[0]) || !ascii_is_digit(text[1]))
        return false;
    const int column = ascii_lower(*text++) - 'a';
    int row = *text++ - '0';
    if (ascii_is_digit(*text))
        row = row * 10 + (*text++ - '0');
    if (ascii_is_digit(*text))
        return false;
    *point = (Point){column, row - 1};
    *cursor = text;
    return true;
}

bool cell_parse(const char *text, Point *point)
{
    char narrow[64];
    if (strlen(text) < sizeof narrow)
        text = ascii_narrow(memcpy(narrow, text, strlen(text) + 1));
    return cell_scan(&text, point) && !*ascii_skip_spaces(text);
}

bool cell_check_empty(const Grid *grid, Point point, Error *error)
{
    if (!grid_contains(grid, point))
        return error_set(error, "%s is off the %dx%d board", cell_name(point).text, grid->width,
                         grid->height);
    if (grid_at(grid, point) != STONE_NONE)
        return error_set(error, "%s is already occupied", cell_name(point).text);
    return true;
}

bool game_record_move(Game *game, Point point, int ms, Error *error)
{
    if (!cell_check_empty(&game->position.grid, point, error))
        return false;
    game_play(game, point, ms);
    return true;
}

bool pos_play(Position *position, const char *text, Error *error)
{
    Position played = *position;
    while (*ascii_skip_spaces(text)) {
        Point point;
        if (!cell_scan(&text, &point))
            return error_set(error, "move %d: '%.12s' is not a cell such as h8",
                             played.moves.count + 1, ascii_skip_spaces(text));
        if (!cell_check_empty(&played.grid, point, error))
            return error_prefix(error, "move %d", played.moves.count + 1);
        position_play(&played, point);
        ascii_scan_letter(&text, ',');
    }
    *position = played;
    return true;
}

static PosText join_cells(const Point *moves, int count, bool is_spaced)
{
    PosText pos = {""};
    char *end = pos.text;
    for (int i = 0; i < count; i++) {
        const CellName name = cell_name(moves[i]);
        if (is_spaced && i > 0)
            *end++ = ' ';
        memcpy(end, name.text, sizeof name.text);
        end += strlen(name.text);
    }
    return pos;
}

PosText pos_text(const Point *moves, int count)
{
    return join_cells(moves, count, false);
}

PosText pos_spaced_text(const Point *moves, int count)
{
    return join_cells(moves, count, true);
}
