#include "protocol/formats/sgf_write.h"

#include "engine/platform/utf8.h"
#include "protocol/formats/ascii.h"

bool sgf_check_name(const char *path, Error *error)
{
    static const char *const ENDINGS[] = {".lib", ".psq", ".rif", ".sav", ".pos",  ".rec", ".bdt",
                                          ".wzq", ".db",  ".pgn", ".xml", ".json", ".htm", ".html"};
    for (size_t i = 0; i < sizeof ENDINGS / sizeof *ENDINGS; i++)
        if (ascii_ends_with(path, ENDINGS[i]))
            return error_set(error, "%s would hold SGF, which is not what %s means: end it in .sgf",
                             path, ENDINGS[i]);
    return true;
}

static char colour_letter(Colour colour)
{
    return colour_name(colour)[0];
}

void sgf_write_property(Buffer *out, const char *name, const char *text)
{
    buffer_add(out, name);
    buffer_add_char(out, '[');
    while (*text) {
        const uint32_t character = utf8_next(&text);
        if (character == ']' || character == '[' || character == '\\')
            buffer_add_char(out, '\\');
        utf8_add(out, utf8_is_control(character) && character != '\n' ? ' ' : character);
    }
    buffer_add_char(out, ']');
}

static void write_point(Buffer *out, Point point)
{
    const char text[] = {'[', (char)('a' + point.x), (char)('a' + point.y), ']'};
    buffer_add_bytes(out, text, sizeof text);
}

static void write_move(Buffer *out, Colour colour, Point point)
{
    buffer_add_char(out, ';');
    buffer_add_char(out, colour_letter(colour));
    write_point(out, point);
}

static void write_stones(Buffer *out, const char *name, const Grid *grid, Stone stone)
{
    if (grid_count(grid, stone) > 0)
        buffer_add(out, name);
    for (int x = 0; x < grid->width; x++)
        for (int y = 0; y < grid->height; y++)
            if (grid->stones[y][x] == stone)
                write_point(out, (Point){x, y});
}

void sgf_write_start(Buffer *out, const Position *start)
{
    const Grid *grid = &start->grid;
    buffer_printf(out, "(;FF[4]GM[4]CA[UTF-8]AP[Sente:" SENTE_VERSION "]SZ[%d", grid->width);
    if (grid->height != grid->width)
        buffer_printf(out, ":%d", grid->height);
    buffer_printf(out, "]RU[%d]", rule_number(start->rule));

    const size_t length = out->length;
    write_stones(out, "AB", grid, STONE_BLACK);
    write_stones(out, "AW", grid, STONE_WHITE);
    if (out->length > length || start->to_move != BLACK)
        buffer_printf(out, "PL[%c]", colour_letter(start->to_move));
}

static void write_if_filled(Buffer *out, const char *name, const char *text)
{
    if (*text)
        sgf_write_property(out, name, text);
}

void sgf_write_root(Buffer *out, const Game *game)
{
    static const char *const RESULTS[] = {[RESULT_NONE] = "",
                                          [RESULT_BLACK_WINS] = "B+1",
                                          [RESULT_WHITE_WINS] = "W+1",
                                          [RESULT_DRAW] = "0"};
    const Position start = game_position(game, 0);
    sgf_write_start(out, &start);
    write_if_filled(out, "PB", game->names[BLACK]);
    write_if_filled(out, "PW", game->names[WHITE]);
    write_if_filled(out, "RE", RESULTS[game->result]);
    write_if_filled(out, "TE", game->reason);
    if (game_open_choice(game) > 0)
        buffer_printf(out, "XC[%d]", game_open_choice(game));
}

void sgf_write_moves(Buffer *out, const Game *game)
{
    sgf_write_annotated_moves(out, game, NULL, NULL);
}

void sgf_write_annotated_moves(Buffer *out, const Game *game, MoveAnnotator annotate,
                               const void *context)
{
    const Position *position = &game->position;
    for (int i = 0; i < position->moves.count; i++) {
        const Colour mover = position_mover(position, i);
        write_move(out, mover, position->moves.points[i]);
        if (i < game->opening_length) {
            buffer_add(out, "C[opening move]");
        } else {
            buffer_printf(out, "C[%dms", game->ms[i]);
            if (annotate)
                annotate(out, context, i);
            buffer_add_char(out, ']');
        }

        const bool is_last = i + 1 == position->moves.count;
        if (mover == (is_last ? position->to_move : position_mover(position, i + 1)))
            buffer_printf(out, ";%c[]", colour_letter(opponent(mover)));
    }
    buffer_add(out, ")\n");
}

void sgf_write_variations(Buffer *out, const GameTree *tree)
{
    int closed = 0;
    for (int node = tree_next(tree, TREE_ROOT, &closed); node != TREE_NO_NODE;) {
        if (tree_starts_variation(tree, node))
            buffer_add(out, "\n(");
        write_move(out, colour_of(tree->nodes[node].stone), tree->nodes[node].point);
        if (tree->nodes[node].transposes)
            sgf_write_property(out, "C", "As in an earlier variation.");
        for (node = tree_next(tree, node, &closed); closed > 0; closed--)
            buffer_add_char(out, ')');
    }
    buffer_add(out, ")\n");
}

void sgf_write_game(Buffer *out, const Game *game)
{
    sgf_write_root(out, game);
    sgf_write_moves(out, game);
}
