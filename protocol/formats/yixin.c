#include "protocol/formats/yixin.h"

#include "protocol/formats/ascii.h"

#include <inttypes.h>

static bool is_side(int64_t number)
{
    return number >= MIN_SIDE && number <= MAX_SIDE;
}

static bool is_yixin(TextReader *reader)
{
    int ahead = 0;
    int64_t numbers[3];
    for (int i = 0; i < 3; i++)
        if (ascii_parse_row(text_peek_line(reader, &ahead).text, &numbers[i], 1) != 1)
            return false;
    return is_side(numbers[0]) && is_side(numbers[1]);
}

/* Skips rows that hold only a spreadsheet's separators. READ_BAD for one that does not fit. */
static ReadStatus read_row(TextReader *reader, int64_t *numbers, int count, const char *wanted,
                           Error *error)
{
    for (;;) {
        const char *line = NULL;
        const ReadStatus status = text_next_line(reader, &line, error);
        const int found = status == READ_OK ? ascii_parse_row(line, numbers, count) : 0;
        if (status == READ_FAILED || (found == count && found > 0))
            return status;
        if (status == READ_END && count == 0)
            return READ_OK;
        if (status == READ_END || found != 0) {
            error_set(error, "%s should follow, not %.40s", wanted,
                      status == READ_END ? "the end of the file" : line);
            text_blame_line(reader, error);
            return READ_BAD;
        }
    }
}

static bool add_move(Reading *reading, Game *game, int64_t row, int64_t column, Error *error)
{
    const Grid *grid = &game->position.grid;
    if (row < 0 || row >= grid->height || column < 0 || column >= grid->width)
        return error_set(error, "%" PRId64 " %" PRId64 " is off the %dx%d board", row, column,
                         grid->width, grid->height);
    const Point point = position_pictured(&game->position, (Point){(int)column, (int)row});
    return reading_add_move(reading, game, point, error);
}

static bool read_game(Reading *reading, Game *game, Error *error)
{
    TextReader *reader = reading->reader;
    int64_t height = 0;
    int64_t width = 0;
    int64_t count = 0;
    if (read_row(reader, &height, 1, "the height of Yixin-Board's game", error) != READ_OK ||
        read_row(reader, &width, 1, "the board's width", error) != READ_OK ||
        read_row(reader, &count, 1, "the number of moves", error) != READ_OK)
        return false;
    if (!is_side(width) || !is_side(height)) {
        error_set(error, "each side of the board must be from %d to %d", MIN_SIDE, MAX_SIDE);
        return text_blame_line(reader, error);
    }
    if (!reading_start(reading, game, (int)width, (int)height, error))
        return false;
    for (int64_t move[2]; count > 0; count--) {
        if (read_row(reader, move, 2, "a move's row and column", error) != READ_OK)
            return false;
        if (!add_move(reading, game, move[0], move[1], error))
            return text_blame_line(reader, error);
    }
    return read_row(reader, NULL, 0, "after the counted moves, nothing", error) == READ_OK;
}

static ReadStatus read_yixin(Reading *reading, Game *game, Error *error)
{
    if (text_peek(reading->reader, 0) == TEXT_END)
        return text_check(reading->reader, error) ? READ_END : READ_FAILED;
    reading->is_last = reading->assumed.rule = true;
    return read_game(reading, game, error) ? READ_OK : READ_BAD;
}

const GameFormat YIXIN_FORMAT = {
    .name = "Yixin-Board's .sav", .ending = ".sav", .recognises = is_yixin, .read = read_yixin};
