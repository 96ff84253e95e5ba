#include "protocol/formats/pgn.h"

#include "engine/platform/utf8.h"

static void write_tag(Buffer *out, const char *name, const char *text)
{
    buffer_printf(out, "[%s \"", name);
    for (text = text && *text ? text : "?"; *text;) {
        const uint32_t character = utf8_next(&text);
        if (character == '"' || character == '\\')
            buffer_add_char(out, '\\');
        utf8_add(out, utf8_is_control(character) ? ' ' : character);
    }
    buffer_add(out, "\"]\n");
}

void pgn_write_game(Buffer *out, const Game *game, const PgnTags *tags)
{
    static const char *const RESULTS[] = {[RESULT_NONE] = "*",
                                          [RESULT_BLACK_WINS] = "0-1",
                                          [RESULT_WHITE_WINS] = "1-0",
                                          [RESULT_DRAW] = "1/2-1/2"};
    write_tag(out, "Event", tags->event);
    write_tag(out, "Site", NULL);
    write_tag(out, "Date", tags->date ? tags->date : "????.??.??");
    write_tag(out, "Round", tags->round);
    write_tag(out, "White", game->names[WHITE]);
    write_tag(out, "Black", game->names[BLACK]);
    write_tag(out, "Result", RESULTS[game->result]);
    if (game->reason[0])
        write_tag(out, "Termination", game->reason);
    buffer_printf(out, "[PlyCount \"%d\"]\n", game->position.moves.count - game->opening_length);
    /* The chess moves are filler, as in the files that Gomocup gives BayesElo. */
    buffer_printf(out, "\n1. d4 d5 %s\n\n", RESULTS[game->result]);
}
