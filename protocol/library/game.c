/* Starting a game, playing in it, and moving about its tree. */
#include "protocol/library/game.h"

#include "engine/platform/minmax.h"
#include "engine/platform/text.h"
#include "engine/platform/utf8.h"
#include "protocol/formats/appraisal.h"
#include "protocol/formats/ascii.h"
#include "protocol/formats/opening_words.h"
#include "protocol/formats/pos.h"
#include "protocol/library/actions.h"
#include "protocol/library/tree_edits.h"

#include <stdlib.h>
#include <string.h>

const char *sente_version(void)
{
    return SENTE_VERSION;
}

const char *result_word(GameResult result)
{
    static const char *const WORDS[] = {
        [RESULT_BLACK_WINS] = "black", [RESULT_WHITE_WINS] = "white", [RESULT_DRAW] = "draw"};
    return WORDS[result];
}

static bool is_pass(const GameTree *tree, int node)
{
    return node != TREE_ROOT && tree->nodes[node].kind == TREE_PASS;
}

bool handle_game_at(const SenteGame *game, int node, Game *found, Error *error)
{
    const GameTree *const tree = &game->tree;
    *found = (Game){0};
    if (!tree_position(tree, node, &found->position))
        return error_set(error, "this variation has a move on a point that is taken");
    found->opening_length = min_int(game->opening_length, found->position.moves.count);
    found->has_passed_twice = is_pass(tree, node) && is_pass(tree, tree->nodes[node].parent);
    /* A variation may not fit the main line's offers, or the rule at all. */
    if (!game_follow_notes(found, &game->notes))
        game_follow_notes(found, &(OpeningNotes){.rule = game->notes.rule});
    return true;
}

bool handle_record(const SenteGame *game, Game *record, Error *error)
{
    if (!handle_game_at(game, tree_main_end(&game->tree), record, error))
        return false;
    game_note_outcome(record);
    if (game->result != RESULT_NONE) {
        record->result = game->result;
        memcpy(record->reason, game->reason, sizeof record->reason);
    }
    for (Colour colour = BLACK; colour <= WHITE; colour++)
        memcpy(record->names[colour], game->names[opening_role(&record->opening, colour)],
               GAME_TEXT_SIZE);
    return true;
}

void handle_adopt(SenteGame *game, GameTree tree, const Game *record)
{
    tree_free(&game->tree);
    game->tree = tree;
    game->node = TREE_ROOT;
    game->notes = game_opening_notes(record);
    if (game->notes.rule != OPENING_FREE)
        tree_drop_opening_details(&game->tree);
    game->opening_length = record->opening_length;
    for (Colour colour = BLACK; colour <= WHITE; colour++)
        memcpy(game->names[opening_role(&record->opening, colour)], record->names[colour],
               GAME_TEXT_SIZE);
    game->result = record->result;
    memcpy(game->reason, record->reason, sizeof game->reason);
    if (!handle_game_at(game, TREE_ROOT, &game->now, &game->answer.error))
        game->now = (Game){.position = tree.start};
}

static bool begin(SenteGame *game, Game *fresh)
{
    GameTree tree = {0};
    fresh->position.rows = game->defaults.rows;
    if (!tree_start(&tree, &fresh->position))
        return error_set(&game->answer.error, "out of memory");
    handle_adopt(game, tree, fresh);
    return true;
}

SenteGame *sente_game_create(void)
{
    SenteGame *const game = calloc(1, sizeof *game);
    if (!game)
        return NULL;
    game->defaults = game_defaults();
    Game fresh;
    game_start_by(&fresh, &game->defaults);
    if (begin(game, &fresh))
        return game;
    free(game);
    return NULL;
}

void sente_game_destroy(SenteGame *game)
{
    if (!game)
        return;
    tree_free(&game->tree);
    buffer_free(&game->answer.text);
    free(game);
}

const char *sente_game_error(const SenteGame *game)
{
    return game->answer.error.message;
}

bool sente_game_start(SenteGame *game, const char *rule, const char *size, const char *opening)
{
    Error *const error = &game->answer.error;
    GameDefaults board = game_defaults();
    OpeningRule opening_rule = OPENING_FREE;
    if (!rule_parse(rule, &board.rule, error) ||
        !size_parse(size, &board.width, &board.height, error) ||
        !opening_rule_parse(opening, &opening_rule, error) ||
        !opening_rule_check_size(opening_rule, board.width, board.height, error))
        return false;
    Game fresh;
    game_start_by(&fresh, &board);
    fresh.opening = opening_start(opening_rule);
    return begin(game, &fresh);
}

static bool put_stones(Position *position, const char *cells, Colour colour, Error *error)
{
    if (!pos_play(position, cells, error))
        return false;
    for (int i = 0; i < position->moves.count; i++)
        grid_set(&position->grid, position->moves.points[i], stone_of(colour));
    position->moves.count = 0;
    return true;
}

/* Gives 0 for the first word and 1 for the second. */
static bool parse_either(const char *text, const char *first, const char *second, int *index,
                         Error *error)
{
    *index = ascii_equals(text, second);
    return *index || ascii_equals(text, first) ||
           error_set(error, "'%.40s' is neither %s nor %s", text, first, second);
}

bool sente_game_set_up(SenteGame *game, const char *black, const char *white, const char *to_move)
{
    Error *const error = &game->answer.error;
    const Position *const old = &game->now.position;
    Game fresh;
    game_start(&fresh, old->rule, old->grid.width, old->grid.height);
    int mover = 0;
    if (!put_stones(&fresh.position, black, BLACK, error) ||
        !put_stones(&fresh.position, white, WHITE, error) ||
        !parse_either(to_move, "black", "white", &mover, error))
        return false;
    fresh.position.to_move = (Colour)mover;
    return begin(game, &fresh);
}

static bool set_reading(SenteGame *game, const char *name, const char *value, Error *error)
{
    GameDefaults *const defaults = &game->defaults;
    if (strcmp(name, "file_rule") == 0) {
        Rule rule = RULE_FREESTYLE;
        if (*value && !rule_parse(value, &rule, error))
            return false;
        defaults->rule = rule;
        defaults->has_own_rule = *value != '\0';
    } else if (strcmp(name, "charset") == 0) {
        Charset *const charset = charset_open(value);
        if (*value && !charset)
            return error_set(error, "unknown charset '%.40s'", value);
        charset_close(charset);
        utf8_copy_line(game->charset, sizeof game->charset, value);
        defaults->charset = *value ? game->charset : NULL;
    } else if (strcmp(name, "one_game") == 0) {
        int is_one = 0;
        if (!parse_either(value, "false", "true", &is_one, error))
            return false;
        defaults->is_one_game = is_one;
    } else {
        return error_set(error, "a game has no setting '%.40s'", name);
    }
    return true;
}

bool sente_game_set(SenteGame *game, const char *name, const char *value)
{
    Error *const error = &game->answer.error;
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        if (strcmp(name, colour_word(colour)) == 0) {
            const Role role = opening_role(&game->now.opening, colour);
            utf8_copy_line(game->names[role], GAME_TEXT_SIZE, value);
            return true;
        }
    }
    if (strcmp(name, "comment") == 0)
        return tree_set_comment(&game->tree, game->node, value) ||
               error_set(error, "out of memory");
    if (strcmp(name, "rows") != 0)
        return set_reading(game, name, value, error);
    int rows = 0;
    if (!parse_either(value, "top", "bottom", &rows, error))
        return false;
    game->defaults.rows = game->tree.start.rows = game->now.position.rows = (Rows)rows;
    return true;
}

/* The choices of the opening are kept for the main line alone. */
static void note_opening(SenteGame *game)
{
    if (game->now.opening.rule != OPENING_FREE && handle_is_at_end(game)) {
        game->notes = game_opening_notes(&game->now);
        game->opening_length = game->now.opening_length;
    }
}

/* Puts what an action did to `now` into the tree and the record. */
static bool keep_action(SenteGame *game, int old_count, Colour mover)
{
    Game *const now = &game->now;
    const MoveList *const moves = &now->position.moves;
    const bool has_moved = moves->count > old_count;
    if (has_moved || now->position.to_move != mover) {
        const int node =
            tree_follow(&game->tree, game->node, has_moved ? TREE_MOVE : TREE_PASS, stone_of(mover),
                        has_moved ? moves->points[old_count] : (Point){0, 0});
        if (node == TREE_NO_NODE)
            return false;
        game->node = node;
    }
    if (now->has_resigned && handle_is_at_end(game)) {
        Game ended = *now;
        game_note_outcome(&ended);
        game->result = ended.result;
        memcpy(game->reason, ended.reason, sizeof game->reason);
    }
    note_opening(game);
    return true;
}

bool sente_game_play(SenteGame *game, const char *actions)
{
    Error *const error = &game->answer.error;
    actions = ascii_skip_spaces(actions);
    Game trial = game->now;
    for (const char *cursor = actions; *cursor;)
        if (!action_take_next(&trial, &cursor, error))
            return false;
    while (*actions) {
        trial = game->now;
        action_take_next(&game->now, &actions, error);
        if (!keep_action(game, trial.position.moves.count, trial.position.to_move)) {
            game->now = trial;
            return error_set(error, "out of memory");
        }
    }
    return true;
}

bool sente_game_go(SenteGame *game, int node)
{
    Game found;
    if (!tree_holds(&game->tree, node))
        return error_set(&game->answer.error, "the game has no node %d", node);
    if (!handle_game_at(game, node, &found, &game->answer.error))
        return false;
    game->node = node;
    game->now = found;
    return true;
}

bool sente_game_remove(SenteGame *game)
{
    const int node = game->node, old_end = tree_main_end(&game->tree);
    if (node == TREE_ROOT)
        return error_set(&game->answer.error, "this is the start of the game");
    if (!sente_game_go(game, game->tree.nodes[node].parent))
        return false;
    tree_cut(&game->tree, node);
    if (!tree_holds(&game->tree, old_end))
        game->result = RESULT_NONE;
    note_opening(game);
    return true;
}

static bool undo_choice(SenteGame *game)
{
    const Position *const position = &game->now.position;
    Game before = game->now;
    if (!game_undo(&before) || before.position.moves.count != position->moves.count ||
        before.position.to_move != position->to_move)
        return false;
    game->now = before;
    note_opening(game);
    return true;
}

bool sente_game_undo(SenteGame *game)
{
    if (game->result != RESULT_NONE && handle_is_at_end(game)) {
        game->result = RESULT_NONE;
        if (!game_is_over(&game->now))
            return true;
    }
    if (undo_choice(game))
        return true;
    const TreeNode *const node = &game->tree.nodes[game->node];
    if (game->node != TREE_ROOT && (node->first_child || tree_has_comment(&game->tree, game->node)))
        return sente_game_go(game, node->parent);
    return sente_game_remove(game);
}

void sente_game_promote(SenteGame *game)
{
    const int old_end = tree_main_end(&game->tree);
    tree_promote(&game->tree, game->node);
    if (tree_main_end(&game->tree) != old_end)
        game->result = RESULT_NONE;
    note_opening(game);
}

const char *sente_game_result(const SenteGame *game)
{
    return result_word(game_outcome(&game->now).result);
}
