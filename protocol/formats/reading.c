#include "protocol/formats/reading.h"

#include "engine/platform/text.h"
#include "engine/platform/utf8.h"
#include "protocol/formats/ascii.h"
#include "protocol/formats/pos.h"
#include "protocol/formats/timing.h"

#include <stdlib.h>
#include <string.h>

bool reading_start(Reading *reading, Game *game, int width, int height, Error *error)
{
    GameDefaults board = reading->defaults;
    if (width > 0 && !board.forces_size) {
        board.width = width;
        board.height = height;
    }
    game_start_by(game, &board);
    return tree_start(&reading->tree, &game->position) || error_set(error, "out of memory");
}

bool reading_add_move(Reading *reading, Game *game, Point point, Error *error)
{
    if (!game_record_move(game, point, 0, error))
        return error_prefix(error, "move %d", game->position.moves.count + 1);
    return tree_add_move(&reading->tree, reading->tree.count - 1, point) != TREE_NO_NODE ||
           error_set(error, "out of memory");
}

static bool add_pass(GameTree *tree, Colour colour)
{
    return tree_add(tree, tree->count - 1, TREE_PASS, stone_of(colour), (Point){0, 0}) !=
           TREE_NO_NODE;
}

bool reading_add_pass(Reading *reading, Game *game, Error *error)
{
    if (reading->tree.count > 2 * MAX_POINTS)
        return error_set(error, "more passes than the board has points");
    const Colour passer = game->position.to_move;
    game->position.to_move = opponent(passer);
    return add_pass(&reading->tree, passer) || error_set(error, "out of memory");
}

bool reading_add_detail(Reading *reading, int node, const char *name, const char *value)
{
    if (!*value)
        return true;
    Buffer text = {0};
    buffer_add(&text, name);
    buffer_add_char(&text, '=');
    buffer_add(&text, value);
    const bool is_added = !text.has_failed && tree_add_note(&reading->tree, node, NOTE_DETAIL,
                                                            (Point){0, 0}, text.bytes);
    buffer_free(&text);
    return is_added;
}

bool reading_add_offers(Reading *reading, const MoveList *offers)
{
    for (int i = 0; i < offers->count; i++) {
        const Point place = position_pictured(&reading->tree.start, offers->points[i]);
        const char letters[] = {(char)('a' + place.x), (char)('a' + place.y), '\0'};
        if (!reading_add_detail(reading, TREE_ROOT, "FA", letters))
            return false;
    }
    return true;
}

static bool add_decoded(const char *name, const char *text, Buffer *out)
{
    const size_t count = strlen(text);
    Charset *charset = charset_open(name);
    char *utf8 = charset ? malloc(UTF8_MAX_BYTES * count) : NULL;
    const size_t length =
        utf8 ? charset_decode(charset, text, count, utf8, UTF8_MAX_BYTES * count) : 0;
    buffer_add_bytes(out, utf8, length);
    free(utf8);
    charset_close(charset);
    return length > 0;
}

void reading_decode(Reading *reading, const char *text, Buffer *out)
{
    const char *charset =
        text_is_marked_unicode(reading->reader) ? NULL : reading->defaults.charset;
    if (ascii_is_plain(text)) {
        buffer_add(out, text);
    } else if (!add_decoded(charset ? charset : "UTF-8", text, out)) {
        reading->assumed.charset = true;
        while (*text)
            utf8_add(out, utf8_next(&text));
    }
}

static bool add_timing(GameTree *tree, const Game *game, int index)
{
    return (index >= game->opening_length && game->ms[index] == 0) ||
           tree_add_note(tree, tree->count - 1, NOTE_COMMENT, (Point){0, 0},
                         timing_comment(game, index).text);
}

bool tree_from_game(GameTree *tree, const Game *game)
{
    const Position *position = &game->position;
    const Position start = game_position(game, 0);
    bool is_built = tree_start(tree, &start);
    for (int i = 0; is_built && i < position->moves.count; i++) {
        const Colour mover = position_mover(position, i);
        const Colour next =
            i + 1 == position->moves.count ? position->to_move : position_mover(position, i + 1);
        is_built = tree_add_move(tree, tree->count - 1, position->moves.points[i]) &&
                   add_timing(tree, game, i) && (next != mover || add_pass(tree, opponent(mover)));
    }
    return is_built;
}
