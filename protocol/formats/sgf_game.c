#include "protocol/formats/sgf_game.h"

#include "engine/platform/utf8.h"
#include "protocol/formats/ascii.h"
#include "protocol/formats/opening_words.h"
#include "protocol/formats/pos.h"
#include "protocol/formats/timing.h"

#include <stdio.h>
#include <string.h>

enum { OLD_PASS_COORDINATE = 't' - 'a' };

/* Go editors draw many gomoku diagrams. Renju programs and servers write 5. */
enum { GAME_TYPE_GO = 1, GAME_TYPE_GOMOKU = 4, GAME_TYPE_RENJU = 5 };

static bool scan_point(const char **cursor, Point *point)
{
    const char *text = ascii_skip_spaces(*cursor);
    if (!ascii_is_letter(text[0]) || !ascii_is_letter(text[1]))
        return false;
    *point = (Point){ascii_lower(text[0]) - 'a', ascii_lower(text[1]) - 'a'};
    *cursor = ascii_skip_spaces(text + 2);
    return true;
}

bool sgf_scan_point(const char **cursor, const Position *board, Point *point)
{
    if (!scan_point(cursor, point) || !grid_contains(&board->grid, *point))
        return false;
    *point = position_pictured(board, *point);
    return true;
}

static bool refuse_point(const char *name, const char *text, const Grid *grid, Error *error)
{
    return error_set(error, "%s[%.20s] is not a point of the %dx%d board", name, text, grid->width,
                     grid->height);
}

static bool is_move_name(const char *name)
{
    return (name[0] == 'B' || name[0] == 'W') && !name[1];
}

static bool parse_move(const SgfTree *tree, int index, const Position *board, TreeNode *move,
                       Error *error)
{
    const Grid *grid = &board->grid;
    const char *name = tree->values[index].name;
    const char *text = sgf_value_text(tree, index);
    *move = (TreeNode){.kind = TREE_PASS, .stone = name[0] == 'B' ? STONE_BLACK : STONE_WHITE};

    const char *cursor = ascii_skip_spaces(text);
    if (!*cursor)
        return true;
    if (!scan_point(&cursor, &move->point) || *cursor)
        return refuse_point(name, text, grid, error);
    if (grid_contains(grid, move->point)) {
        move->kind = TREE_MOVE;
        move->point = position_pictured(board, move->point);
        return true;
    }
    return point_equals(move->point, (Point){OLD_PASS_COORDINATE, OLD_PASS_COORDINATE}) ||
           refuse_point(name, text, grid, error);
}

bool sgf_read_move(const SgfTree *tree, int node, const Position *board, TreeNode *move,
                   Error *error)
{
    *move = (TreeNode){.stone = STONE_NONE};
    const int first = tree->nodes[node].first_value;
    for (int i = first; i < first + tree->nodes[node].value_count; i++) {
        if (!is_move_name(tree->values[i].name))
            continue;
        if (move->stone) {
            error_set(error, "one node holds two moves");
            return sgf_blame(tree, node, error);
        }
        if (!parse_move(tree, i, board, move, error))
            return sgf_blame(tree, node, error);
    }
    return true;
}

static bool find_setup_stone(const char *name, Stone *stone)
{
    static const char *const NAMES[] = {
        [STONE_NONE] = "AE", [STONE_BLACK] = "AB", [STONE_WHITE] = "AW"};
    for (int i = STONE_NONE; i <= STONE_WHITE; i++) {
        if (strcmp(name, NAMES[i]) == 0) {
            *stone = (Stone)i;
            return true;
        }
    }
    return false;
}

/* The value is a point, or a rectangle such as aa:cd. `placed` holds this node's earlier stones. */
static bool place_stones(const char *name, const char *text, Stone stone, Grid *placed,
                         Position *position, Error *error)
{
    Grid *grid = &position->grid;
    const char *cursor = ascii_skip_spaces(text);
    if (!*cursor)
        return true;
    Point from = {0};
    bool is_valid = scan_point(&cursor, &from);
    Point to = from;
    if (ascii_scan_letter(&cursor, ':'))
        is_valid = is_valid && scan_point(&cursor, &to);
    if (!is_valid || *cursor || from.x > to.x || from.y > to.y || !grid_contains(grid, to))
        return refuse_point(name, text, grid, error);

    for (int y = from.y; y <= to.y; y++) {
        for (int x = from.x; x <= to.x; x++) {
            const Point point = position_pictured(position, (Point){x, y});
            if (grid_at(placed, point) != STONE_NONE && grid_at(placed, point) != stone)
                return error_set(error, "%s is set up in two ways", cell_name(point).text);
            grid_set(placed, point, stone);
            grid_set(grid, point, stone);
        }
    }
    return true;
}

bool sgf_has_setup(const SgfTree *tree, int node)
{
    return sgf_find(tree, node, "AB") || sgf_find(tree, node, "AW") || sgf_find(tree, node, "AE");
}

bool sgf_read_setup(const SgfTree *tree, int node, Position *position, Error *error)
{
    Grid *grid = &position->grid;
    Grid placed = {.width = grid->width, .height = grid->height};
    const int first = tree->nodes[node].first_value;
    for (int i = first; i < first + tree->nodes[node].value_count; i++) {
        const char *name = tree->values[i].name;
        Stone stone;
        if (find_setup_stone(name, &stone) &&
            !place_stones(name, sgf_value_text(tree, i), stone, &placed, position, error))
            return sgf_blame(tree, node, error);
    }
    position->moves.count = 0;
    position->to_move =
        grid_count(grid, STONE_BLACK) > grid_count(grid, STONE_WHITE) ? WHITE : BLACK;
    return true;
}

bool sgf_read_player(const SgfTree *tree, int node, Colour *to_move, Error *error)
{
    const char *text = sgf_find(tree, node, "PL");
    if (!text)
        return true;
    const char letter = ascii_lower(*ascii_skip_spaces(text));
    if (letter != 'b' && letter != 'w' && letter != '1' && letter != '2') {
        error_set(error, "PL[%.20s] is neither B nor W", text);
        return sgf_blame(tree, node, error);
    }
    *to_move = letter == 'b' || letter == '1' ? BLACK : WHITE;
    return true;
}

static const char *find_filled(const SgfTree *tree, int node, const char *name)
{
    const char *text = sgf_find(tree, node, name);
    return text && *ascii_skip_spaces(text) ? ascii_skip_spaces(text) : NULL;
}

/* Converted libraries keep a position's labels in a first variation that has nothing else. */
static int main_child(const SgfTree *tree, int node)
{
    int child = tree->nodes[node].first_child;
    while (child != SGF_NO_NODE && tree->nodes[child].next_sibling != SGF_NO_NODE &&
           tree->nodes[child].first_child == SGF_NO_NODE && !sgf_find(tree, child, "B") &&
           !sgf_find(tree, child, "W") && !sgf_has_setup(tree, child))
        child = tree->nodes[child].next_sibling;
    return child;
}

/* What is said of the whole game belongs in the root, but some programs put it in a later node. */
static const char *find_in_main_line(const SgfTree *tree, const char *name)
{
    for (int node = SGF_ROOT; node != SGF_NO_NODE; node = main_child(tree, node))
        if (find_filled(tree, node, name))
            return sgf_find(tree, node, name);
    return "";
}

bool sgf_names_rule(const SgfTree *tree)
{
    return *find_in_main_line(tree, "RU");
}

static bool is_renju_type(const SgfTree *tree)
{
    int64_t number = 0;
    return ascii_parse_integer(find_in_main_line(tree, "GM"), &number) && number == GAME_TYPE_RENJU;
}

typedef struct {
    GameDefaults board;
    bool has_rule, has_size;
} Stated;

static bool read_board_value(const char *name, const char *text, Stated *stated, Error *error)
{
    const GameDefaults before = stated->board;
    GameDefaults *board = &stated->board;
    int64_t number = 0;
    bool contradicts = false;
    if (strcmp(name, "GM") == 0) {
        if (ascii_parse_integer(text, &number) && number != GAME_TYPE_GOMOKU &&
            number != GAME_TYPE_GO && number != GAME_TYPE_RENJU)
            return error_set(error, "GM[%.20s] is another game than gomoku or renju", text);
    } else if (strcmp(name, "RU") == 0 && !board->forces_rule) {
        if (!rule_find_in_text(text, &board->rule))
            return error_set(error, "unknown rule RU[%.40s]: name one with --rule", text);
        contradicts = stated->has_rule && board->rule != before.rule;
        stated->has_rule = true;
    } else if (strcmp(name, "SZ") == 0 && !board->forces_size) {
        if (!size_parse(text, &board->width, &board->height, error))
            return false;
        contradicts =
            stated->has_size && (board->width != before.width || board->height != before.height);
        stated->has_size = true;
    }
    return !contradicts ||
           error_set(error, "%s[%.40s] contradicts an earlier %s", name, text, name);
}

static bool read_board(const SgfTree *tree, GameDefaults *board, Error *error)
{
    Stated stated = {.board = *board};
    for (int node = SGF_ROOT; node != SGF_NO_NODE; node = main_child(tree, node)) {
        const int first = tree->nodes[node].first_value;
        for (int i = first; i < first + tree->nodes[node].value_count; i++) {
            const char *text = ascii_skip_spaces(sgf_value_text(tree, i));
            if (*text && !read_board_value(tree->values[i].name, text, &stated, error))
                return sgf_blame(tree, node, error);
        }
    }
    *board = stated.board;
    return true;
}

bool sgf_read_start(const SgfTree *tree, const GameDefaults *defaults, Position *position,
                    Error *error)
{
    GameDefaults board = *defaults;
    if (is_renju_type(tree))
        game_defaults_prefer(&board, RULE_RENJU);
    if (!read_board(tree, &board, error))
        return false;
    position_start(position, board.rule, board.width, board.height);
    position->rows = board.rows;
    return sgf_read_setup(tree, SGF_ROOT, position, error) &&
           sgf_read_player(tree, SGF_ROOT, &position->to_move, error);
}

static GameResult parse_result(const char *text)
{
    /* "0-1" is a win, but programs differ on whose. */
    if ((ascii_starts_with(text, "0") && !strchr(text, '1')) || ascii_starts_with(text, "draw"))
        return RESULT_DRAW;
    if (ascii_starts_with(text, "b"))
        return RESULT_BLACK_WINS;
    return ascii_starts_with(text, "w") ? RESULT_WHITE_WINS : RESULT_NONE;
}

static void copy_property(const SgfTree *tree, const char *name, char target[GAME_TEXT_SIZE])
{
    utf8_copy_line(target, GAME_TEXT_SIZE, find_in_main_line(tree, name));
}

/* True for a value such as "hh,gh". */
static bool is_points(const char *text, const Grid *grid)
{
    do {
        Point point;
        if (!scan_point(&text, &point) || !grid_contains(grid, point))
            return false;
    } while (ascii_scan_letter(&text, ','));
    return !*text;
}

/* SGF's own properties whose value may be a point, or two letters; and ORC's offered moves. */
static bool places_no_move(const char *name)
{
    static const char NAMES[] =
        " 5A AB AE AN AP AW BR BT C CA CP CR DD EV FA GC GN L LB M MA N ON OT"
        " PB PC PW RE RO RU SL SO SQ TB TE TR TW US VW WR WT ";
    return sgf_name_is_among(name, NAMES);
}

bool sgf_is_quest_move(const char *name)
{
    return sgf_name_is_among(name, " QPR QSLW ");
}

/* Gomoku Quest gives an opening's stones as QPR and QSLW. In a node without a move, any other
 * program's points could be stones as well, and skipping them would give a wrong position. */
static bool read_foreign_moves(const SgfTree *tree, int index, bool needs_move, Game *game,
                               Error *error)
{
    const char *name = tree->values[index].name;
    const char *text = ascii_skip_spaces(sgf_value_text(tree, index));
    const bool is_proposal = strcmp(name, "QPR") == 0;
    if (!sgf_is_quest_move(name)) {
        if (needs_move && is_points(text, &game->position.grid) && !places_no_move(name))
            return error_set(error, "%s[%.20s] stands in place of a move, and is not known", name,
                             text);
        return true;
    }
    if (*text && !is_points(text, &game->position.grid))
        return refuse_point(name, text, &game->position.grid, error);
    const bool extends_opening = is_proposal && game->opening_length == game->position.moves.count;
    for (Point point; sgf_scan_point(&text, &game->position, &point); ascii_scan_letter(&text, ','))
        if (!game_record_move(game, point, 0, error))
            return error_prefix(error, "move %d", game->position.moves.count + 1);
    if (extends_opening)
        game->opening_length = game->position.moves.count;
    return true;
}

static bool read_node(const SgfTree *tree, int node, Game *game, Error *error)
{
    if (node != SGF_ROOT && sgf_has_setup(tree, node)) {
        if (!sgf_read_setup(tree, node, &game->position, error))
            return false;
        game->opening_length = 0;
    }
    TreeNode move;
    if (!sgf_read_player(tree, node, &game->position.to_move, error) ||
        !sgf_read_move(tree, node, &game->position, &move, error))
        return false;
    const bool needs_move = !move.stone && node != SGF_ROOT && !sgf_has_setup(tree, node);
    const int first = tree->nodes[node].first_value;
    for (int i = first; i < first + tree->nodes[node].value_count; i++)
        if (!read_foreign_moves(tree, i, needs_move, game, error))
            return sgf_blame(tree, node, error);
    if (!move.stone)
        return true;
    if (move.kind == TREE_PASS) {
        game->position.to_move = colour_of(move.stone);
        if (game_allows(game, ACTION_PASS))
            game_choose(game, ACTION_PASS);
        else
            game->position.to_move = opponent(game->position.to_move);
        return true;
    }
    game->position.to_move = colour_of(move.stone);
    if (!game_record_move(game, move.point, 0, error)) {
        error_prefix(error, "move %d", game->position.moves.count + 1);
        return sgf_blame(tree, node, error);
    }
    const char *comment = find_filled(tree, node, "C");
    if (comment)
        timing_read(comment, game);
    return true;
}

/* Other programs have uses of their own for XC, and an editor keeps it when moves are added. So it
 * counts only in a game that Swap2 can have led to. */
static void read_open_swap2(const SgfTree *tree, Game *game)
{
    const char *text = find_filled(tree, SGF_ROOT, "XC");
    int64_t choice = 0;
    if (!text || !ascii_parse_integer(text, &choice) || choice < 1)
        return;
    Game entered = *game;
    if (!game_enter_opening(&entered, OPENING_SWAP2))
        return;
    if (choice > game_open_choice(&entered) && game_allows(&entered, ACTION_ADD_STONES))
        game_choose(&entered, ACTION_ADD_STONES);
    if (choice == game_open_choice(&entered))
        *game = entered;
}

/* As with XC, notes that do not fit the moves are passed over. */
static void read_opening(const SgfTree *tree, Game *game)
{
    const char *rule = find_in_main_line(tree, "OR");
    OpeningNotes notes = opening_notes_parse(*rule ? rule : find_in_main_line(tree, "RU"),
                                             find_in_main_line(tree, "SW"));
    int64_t declared = 0;
    if (ascii_parse_integer(find_in_main_line(tree, "FN"), &declared) && declared <= MAX_OFFERS &&
        declared > 0)
        notes.declared = (int)declared;
    const int first = tree->nodes[SGF_ROOT].first_value;
    for (int i = first; i < first + tree->nodes[SGF_ROOT].value_count; i++) {
        const char *text = sgf_value_text(tree, i);
        if (sgf_name_is_among(tree->values[i].name, " FA 5A ") && notes.offer_count < MAX_OFFERS)
            notes.offer_count +=
                sgf_scan_point(&text, &game->position, &notes.offers[notes.offer_count]);
    }
    if (notes.rule == OPENING_FREE)
        read_open_swap2(tree, game);
    else
        game_follow_notes(game, &notes);
}

bool sgf_read_game(const SgfTree *tree, const GameDefaults *defaults, Game *game, Error *error)
{
    *game = (Game){0};
    if (!sgf_read_start(tree, defaults, &game->position, error))
        return false;
    for (int node = SGF_ROOT; node != SGF_NO_NODE; node = main_child(tree, node))
        if (!read_node(tree, node, game, error))
            return false;

    copy_property(tree, "PB", game->names[BLACK]);
    copy_property(tree, "PW", game->names[WHITE]);
    copy_property(tree, "TE", game->reason);
    game->result = parse_result(ascii_skip_spaces(find_in_main_line(tree, "RE")));
    read_opening(tree, game);
    return true;
}
