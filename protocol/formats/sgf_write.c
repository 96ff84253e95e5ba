#include "protocol/formats/sgf_write.h"

#include "engine/platform/utf8.h"
#include "protocol/formats/ascii.h"
#include "protocol/formats/opening_words.h"
#include "protocol/formats/timing.h"

#include <stdlib.h>
#include <string.h>

static const char TRANSPOSITION_COMMENT[] = "As in an earlier variation.";

bool sgf_is_routine_comment(const char *text)
{
    return comment_is_timing(text) || strcmp(text, TRANSPOSITION_COMMENT) == 0;
}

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

static void write_escaped(Buffer *out, const char *text)
{
    while (*text) {
        const uint32_t character = utf8_next(&text);
        if (character == ']' || character == '[' || character == '\\')
            buffer_add_char(out, '\\');
        const bool is_kept = !utf8_is_control(character) || character == '\n' || character == '\t';
        utf8_add(out, is_kept ? character : ' ');
    }
}

void sgf_write_property(Buffer *out, const char *name, const char *text)
{
    buffer_add(out, name);
    buffer_add_char(out, '[');
    write_escaped(out, text);
    buffer_add_char(out, ']');
}

/* Opens a value with the point's two letters. */
static void open_point(Buffer *out, const Position *board, Point point)
{
    const Point place = position_pictured(board, point);
    const char text[] = {'[', (char)('a' + place.x), (char)('a' + place.y)};
    buffer_add_bytes(out, text, sizeof text);
}

void sgf_write_point(Buffer *out, const Position *board, Point point)
{
    open_point(out, board, point);
    buffer_add_char(out, ']');
}

static void write_move(Buffer *out, const Position *board, Colour colour, Point point)
{
    buffer_add_char(out, ';');
    buffer_add_char(out, colour_letter(colour));
    sgf_write_point(out, board, point);
}

static void write_stones(Buffer *out, const char *name, const Position *board, Stone stone)
{
    const Grid *grid = &board->grid;
    if (grid_count(grid, stone) > 0)
        buffer_add(out, name);
    for (int x = 0; x < grid->width; x++)
        for (int y = 0; y < grid->height; y++)
            if (grid->stones[y][x] == stone)
                sgf_write_point(out, board, (Point){x, y});
}

void sgf_write_start(Buffer *out, const Position *start)
{
    const Grid *grid = &start->grid;
    buffer_printf(out, "(;FF[4]GM[4]CA[UTF-8]AP[Sente:" SENTE_VERSION "]SZ[%d", grid->width);
    if (grid->height != grid->width)
        buffer_printf(out, ":%d", grid->height);
    buffer_printf(out, "]RU[%d]", rule_number(start->rule));

    const size_t length = out->length;
    write_stones(out, "AB", start, STONE_BLACK);
    write_stones(out, "AW", start, STONE_WHITE);
    if (out->length > length || start->to_move != BLACK)
        buffer_printf(out, "PL[%c]", colour_letter(start->to_move));
}

static void write_if_filled(Buffer *out, const char *name, const char *text)
{
    if (*text)
        sgf_write_property(out, name, text);
}

static bool root_has_detail(const GameTree *tree, const char *start)
{
    for (int i = tree ? tree->nodes[TREE_ROOT].last_note : 0; i > 0; i = tree->notes[i].previous)
        if (tree->notes[i].kind == NOTE_DETAIL &&
            ascii_starts_with(tree->texts + tree->notes[i].text, start))
            return true;
    return false;
}

/* A tree that was read from a file keeps what that file said, and may be NULL. */
static void write_opening(Buffer *out, const Game *game, const GameTree *tree)
{
    const OpeningNotes notes = game_opening_notes(game);
    if (notes.rule == OPENING_FREE || root_has_detail(tree, "OR="))
        return;
    sgf_write_property(out, "OR", opening_rule_title(notes.rule));
    if (root_has_detail(tree, "SW=") || root_has_detail(tree, "FN=") ||
        root_has_detail(tree, "FA="))
        return;
    write_if_filled(out, "SW", opening_swaps_text(&notes).text);
    if (opening_count(&game->opening, ACTION_DECLARE) > 0)
        buffer_printf(out, "FN[%d]", notes.declared);
    buffer_add(out, notes.offer_count > 0 ? "FA" : "");
    for (int i = 0; i < notes.offer_count; i++)
        sgf_write_point(out, &game->position, notes.offers[i]);
}

/* What the root says of a game. sgf_read_game reads it, and sgf_format.c lists the names. */
static void write_facts(Buffer *out, const Game *game)
{
    static const char *const RESULTS[] = {[RESULT_NONE] = "",
                                          [RESULT_BLACK_WINS] = "B+1",
                                          [RESULT_WHITE_WINS] = "W+1",
                                          [RESULT_DRAW] = "0"};
    write_if_filled(out, "PB", game->names[BLACK]);
    write_if_filled(out, "PW", game->names[WHITE]);
    write_if_filled(out, "RE", RESULTS[game->result]);
    write_if_filled(out, "TE", game->reason);
    if (game_open_choice(game) > 0)
        buffer_printf(out, "XC[%d]", game_open_choice(game));
}

void sgf_write_root(Buffer *out, const Game *game)
{
    const Position start = game_position(game, 0);
    sgf_write_start(out, &start);
    write_facts(out, game);
    write_opening(out, game, NULL);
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
        write_move(out, position, mover, position->moves.points[i]);
        buffer_printf(out, "C[%s", timing_comment(game, i).text);
        if (annotate && i >= game->opening_length)
            annotate(out, context, i);
        buffer_add_char(out, ']');

        const bool is_last = i + 1 == position->moves.count;
        if (mover == (is_last ? position->to_move : position_mover(position, i + 1)))
            buffer_printf(out, ";%c[]", colour_letter(opponent(mover)));
    }
    if (game->has_passed_twice)
        buffer_printf(out, ";%c[];%c[]", colour_letter(position->to_move),
                      colour_letter(opponent(position->to_move)));
    buffer_add(out, ")\n");
}

static void write_comments(Buffer *out, const GameTree *tree, const NoteList *notes)
{
    for (int i = 0; i < notes->count; i++) {
        buffer_add(out, i == 0 ? "C[" : "\n");
        write_escaped(out, tree->texts + notes->items[i].text);
    }
    buffer_add(out, notes->count > 0 ? "]" : "");
}

static void write_labels(Buffer *out, const GameTree *tree, const NoteList *notes)
{
    buffer_add(out, notes->count > 0 ? "LB" : "");
    for (int i = 0; i < notes->count; i++) {
        open_point(out, &tree->start, notes->items[i].point);
        buffer_add_char(out, ':');
        write_escaped(out, tree->texts + notes->items[i].text);
        buffer_add_char(out, ']');
    }
}

static void write_details(Buffer *out, const GameTree *tree, const NoteList *notes)
{
    const char *previous = "";
    for (int i = 0; i < notes->count; i++) {
        const char *text = tree->texts + notes->items[i].text;
        const size_t name_length = strcspn(text, "=");
        if (strncmp(text, previous, name_length + 1) != 0)
            buffer_add_bytes(out, text, name_length);
        sgf_write_property(out, "", text + name_length + 1);
        previous = text;
    }
}

static void write_notes(Buffer *out, const GameTree *tree, int node, NoteList *notes)
{
    if (!tree->nodes[node].last_note)
        return;
    out->has_failed |= !tree_list_notes(tree, node, NOTE_DETAIL, notes);
    write_details(out, tree, notes);
    out->has_failed |= !tree_list_notes(tree, node, NOTE_LABEL, notes);
    write_labels(out, tree, notes);
    out->has_failed |= !tree_list_notes(tree, node, NOTE_COMMENT, notes);
    write_comments(out, tree, notes);
}

static void write_node(Buffer *out, const GameTree *tree, const TreeNode *node)
{
    static const char *const SETUPS[] = {
        [STONE_NONE] = ";AE", [STONE_BLACK] = ";AB", [STONE_WHITE] = ";AW"};
    if (node->kind == TREE_MOVE) {
        write_move(out, &tree->start, colour_of(node->stone), node->point);
    } else if (node->kind == TREE_PASS) {
        buffer_printf(out, ";%c[]", colour_letter(colour_of(node->stone)));
    } else {
        buffer_add(out, SETUPS[node->stone]);
        sgf_write_point(out, &tree->start, node->point);
    }
    if (node->transposes && !node->last_note)
        sgf_write_property(out, "C", TRANSPOSITION_COMMENT);
}

/* A main line that ends in set-up stones does not show whose turn it is. */
static void write_nodes(Buffer *out, const GameTree *tree, Colour last_to_move)
{
    const int main_end = tree_main_end(tree);
    NoteList notes = {0};
    write_notes(out, tree, TREE_ROOT, &notes);
    int closed = 0;
    for (int node = tree_next(tree, TREE_ROOT, &closed); node != TREE_NO_NODE;) {
        if (tree_starts_variation(tree, node))
            buffer_add(out, "\n(");
        write_node(out, tree, &tree->nodes[node]);
        if (node == main_end && tree->nodes[node].kind == TREE_SETUP)
            buffer_printf(out, "PL[%c]", colour_letter(last_to_move));
        write_notes(out, tree, node, &notes);
        for (node = tree_next(tree, node, &closed); closed > 0; closed--)
            buffer_add_char(out, ')');
    }
    buffer_add(out, ")\n");
    free(notes.items);
}

void sgf_write_variations(Buffer *out, const GameTree *tree)
{
    write_nodes(out, tree, tree->start.to_move);
}

void sgf_write_tree(Buffer *out, const Game *game, const GameTree *tree)
{
    sgf_write_start(out, &tree->start);
    write_facts(out, game);
    write_opening(out, game, tree);
    write_nodes(out, tree, game->position.to_move);
}

void sgf_write_game(Buffer *out, const Game *game)
{
    sgf_write_root(out, game);
    sgf_write_moves(out, game);
}
