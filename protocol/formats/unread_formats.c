#include "protocol/formats/unread_formats.h"

#include "protocol/formats/ascii.h"

static ReadStatus refuse(const Reading *reading, const GameFormat *format, Error *error)
{
    error_set(error, "%s is %s, which Sente does not read", text_name(reading->reader),
              format->name);
    return READ_FAILED;
}

static bool is_ccgc(TextReader *reader)
{
    return text_looks_at(reader, "{[C");
}

static ReadStatus refuse_ccgc(Reading *reading, Game *game, Error *error)
{
    (void)game;
    return refuse(reading, &CCGC_FORMAT, error);
}

/* Two names, then x,y,ms. */
static bool is_gomotur(TextReader *reader)
{
    int ahead = 0;
    for (int line = 0; line < 3; line++) {
        int64_t numbers[3];
        const int count = ascii_parse_row(text_peek_line(reader, &ahead).text, numbers, 3);
        if (count != (line < 2 ? -1 : 3))
            return false;
    }
    return !ascii_ends_with(text_name(reader), ".psq");
}

static ReadStatus refuse_gomotur(Reading *reading, Game *game, Error *error)
{
    (void)game;
    return refuse(reading, &GOMOTUR_FORMAT, error);
}

const GameFormat CCGC_FORMAT = {.name = "a record of the Chinese computer games contest (CCGC)",
                                .recognises = is_ccgc,
                                .read = refuse_ccgc};
const GameFormat GOMOTUR_FORMAT = {
    .name = "a Gomotur record (.rec)", .recognises = is_gomotur, .read = refuse_gomotur};
