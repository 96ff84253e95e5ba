#include "protocol/formats/binary_pos.h"

#include "protocol/formats/ascii.h"

enum { SIDE = 15, PASS = 0xF0 };

/* There is no signature. But the length must fit the count, and no text of such a length lacks a
 * repeated byte, unless it is a few bytes after a line end. A file named .pos may be text too, so
 * the name only helps to explain one that is damaged. */
static bool is_binary_pos(TextReader *reader)
{
    const int count = text_peek(reader, 0);
    const bool is_named = ascii_ends_with(text_name(reader), ".pos");
    if (count == TEXT_END || (ascii_is_space(count) && !is_named))
        return false;
    if (is_named && count < ' ' && !ascii_is_space(count))
        return true;
    bool is_taken[SIDE * SIDE] = {false};
    for (int i = 1; i <= count; i++) {
        if (text_is_awaited(reader, i))
            return false;
        const int cell = text_peek(reader, i);
        if (cell == PASS)
            continue;
        if (cell == TEXT_END || cell >= SIDE * SIDE || is_taken[cell])
            return false;
        is_taken[cell] = true;
    }
    return text_peek(reader, count + 1) == TEXT_END;
}

static bool read_moves(Reading *reading, Game *game, Error *error)
{
    const int count = text_next_byte(reading->reader);
    for (int i = 0; i < count; i++) {
        const int cell = text_next_byte(reading->reader);
        if (cell == TEXT_END)
            return error_set(error, "a binary .pos of %d moves ends after %d", count, i);
        const Point point = position_pictured(&game->position, (Point){cell % SIDE, cell / SIDE});
        if (!(cell == PASS ? reading_add_pass(reading, game, error)
                           : reading_add_move(reading, game, point, error)))
            return false;
    }
    return text_peek(reading->reader, 0) == TEXT_END ||
           error_set(error, "more follows the %d moves of a binary .pos", count);
}

static ReadStatus read_binary_pos(Reading *reading, Game *game, Error *error)
{
    reading->is_last = reading->assumed.rule = true;
    if (reading_start(reading, game, SIDE, SIDE, error) && read_moves(reading, game, error))
        return READ_OK;
    error_prefix(error, "%s", text_name(reading->reader));
    return READ_BAD;
}

const GameFormat BINARY_POS_FORMAT = {
    .name = "binary .pos", .recognises = is_binary_pos, .read = read_binary_pos};
