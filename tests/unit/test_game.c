#include "engine/game/opening_notes.h"
#include "engine/game/tree.h"
#include "engine/platform/random.h"
#include "tests/unit/support/samples.h"

static Game game_after(Rule rule, const char *moves)
{
    return (Game){.position = position_after(rule, moves), .names = {"opener", "responder"}};
}

static Game swap2_after(const char *moves)
{
    Game game = game_after(RULE_STANDARD, moves);
    assert_true(game_enter_opening(&game, OPENING_SWAP2));
    return game;
}

static void a_swap2_answer_is_told_by_its_stones(void **state)
{
    (void)state;
    enum { NO = -1 };
    static const struct {
        const char *moves;
        Role actor;
        int by_stones[4];
    } CASES[] = {
        {"", OPENER, {NO, NO, NO, ACTION_STONE}},
        {"h8", OPENER, {NO, NO, ACTION_STONE, NO}},
        {"h8 a1 b5", RESPONDER, {ACTION_TAKE_BLACK, ACTION_TAKE_WHITE, ACTION_ADD_STONES, NO}},
        {"h8 a1 b5 c9", RESPONDER, {NO, ACTION_STONE, NO, NO}},
        {"h8 a1 b5 c9 d2", OPENER, {ACTION_TAKE_BLACK, ACTION_TAKE_WHITE, NO, NO}},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        const Game game = swap2_after(CASES[i].moves);
        assert_int_equal(game_actor(&game), CASES[i].actor);
        for (int stones = 0; stones < 4; stones++) {
            Action action;
            assert_int_equal(game_action_with_stones(&game, stones, &action) ? (int)action : NO,
                             CASES[i].by_stones[stones]);
        }
    }
    Game late = game_after(RULE_STANDARD, "h8 a1 b5 c9 d2 e7");
    assert_false(game_enter_opening(&late, OPENING_SWAP2));
    assert_true(game_is_in_free_play(&late));
}

static void names_follow_a_swap_and_a_rewind_takes_it_back(void **state)
{
    (void)state;
    Game game = swap2_after("h8 a1 b5");
    assert_int_equal(game_check_stone(&game, point_named("c9")), STONE_BEFORE_CHOICE);
    game_choose(&game, ACTION_TAKE_BLACK);
    assert_string_equal(game.names[BLACK], "responder");
    assert_int_equal(game_actor(&game), OPENER);
    game_rewind(&game, 2);
    assert_false(game_is_in_free_play(&game));
    assert_int_equal(game_actor(&game), OPENER);
    assert_string_equal(game.names[BLACK], "opener");
}

static void assert_ends(const Game *game, GameResult result, Ending ending, int move_count)
{
    const GameOutcome outcome = game_outcome(game);
    assert_int_equal(outcome.result, result);
    assert_int_equal(outcome.ending, ending);
    assert_int_equal(outcome.move_count, move_count);
}

static void the_first_ending_counts(void **state)
{
    (void)state;
    Game game = game_after(RULE_FREESTYLE, "a1 a2 b1 b2 c1 c2 d1 d2 e1 e2");
    game.draw_after = 9;
    assert_ends(&game, RESULT_BLACK_WINS, END_FIVE, 9);

    game = game_after(RULE_RENJU, "g8 a1 i8 a3 h7 a5 h9 a7");
    assert_ends(&game, RESULT_NONE, END_NONE, 8);
    game.has_resigned = true;
    assert_ends(&game, RESULT_WHITE_WINS, END_RESIGNED, 8);
    assert_true(game_undo(&game));
    game.draw_after = 8;
    assert_ends(&game, RESULT_DRAW, END_MOVE_LIMIT, 8);
    assert_int_equal(game_check_stone(&game, point_named("h8")), STONE_AVOIDABLE_FOUL);
    game_play(&game, point_named("h8"), 0);
    assert_ends(&game, RESULT_WHITE_WINS, END_FOUL, 9);
}

static void a_key_is_shared_by_images_alone(void **state)
{
    (void)state;
    const Position position = position_after(RULE_FREESTYLE, "h8 i9 k8 c2");
    const SymmetricKey key = grid_key(&position.grid, NULL);
    for (int symmetry = 0; symmetry < 8; symmetry++) {
        Position image = position_after(RULE_FREESTYLE, "");
        for (int i = 0; i < position.moves.count; i++)
            position_play(&image, grid_transform(&image.grid, symmetry, position.moves.points[i]));
        const SymmetricKey other = grid_key(&image.grid, NULL);
        assert_int_equal(other.hash, key.hash);
        assert_true(
            point_equals(grid_transform(&image.grid, other.symmetry, image.moves.points[3]),
                         grid_transform(&image.grid, key.symmetry, position.moves.points[3])));
        assert_int_equal(grid_key(&image.grid, &image.moves).hash,
                         grid_key(&position.grid, &position.moves).hash);
    }
    const Position transposed = position_after(RULE_FREESTYLE, "k8 i9 h8 c2");
    const Position recoloured = position_after(RULE_FREESTYLE, "i9 h8 c2 k8");
    assert_int_equal(grid_key(&transposed.grid, NULL).hash, key.hash);
    assert_int_not_equal(grid_key(&recoloured.grid, NULL).hash, key.hash);
    assert_int_not_equal(grid_key(&transposed.grid, &transposed.moves).hash,
                         grid_key(&position.grid, &position.moves).hash);
}

static GameTree empty_tree(void)
{
    GameTree tree = {0};
    const Position start = position_after(RULE_FREESTYLE, "");
    assert_true(tree_start(&tree, &start));
    return tree;
}

static void a_tree_keeps_passes_setups_and_notes(void **state)
{
    (void)state;
    GameTree tree = empty_tree();
    const Point h8 = point_named("h8"), i9 = point_named("i9");
    const int first = tree_add_move(&tree, TREE_ROOT, h8);
    const int pass = tree_add(&tree, first, TREE_PASS, STONE_WHITE, h8);
    const int again = tree_add_move(&tree, pass, i9);
    const int onto = tree_add_move(&tree, first, h8);
    const int cleared =
        tree_add_move(&tree, tree_add(&tree, first, TREE_SETUP, STONE_NONE, h8), h8);
    Position position;
    assert_true(tree_position(&tree, again, &position));
    assert_int_equal(grid_count(&position.grid, STONE_BLACK), 2);
    assert_false(tree_position(&tree, onto, &position));
    assert_true(tree_position(&tree, cleared, &position));
    assert_int_equal(grid_at(&position.grid, h8), STONE_WHITE);

    assert_true(tree_add_note(&tree, first, NOTE_COMMENT, h8, "The centre."));
    assert_true(tree_add_note(&tree, again, NOTE_COMMENT, h8, "Twice."));
    assert_true(tree_add_note(&tree, first, NOTE_LABEL, i9, "A"));
    const TreeNote *label = &tree.notes[tree.nodes[first].last_note];
    assert_string_equal(tree.texts + label->text, "A");
    assert_string_equal(tree.texts + tree.notes[label->previous].text, "The centre.");
    assert_int_equal(tree.notes[label->previous].previous, 0);
    tree_free(&tree);
}

/* A chain, a fan and a random tree. */
static void a_walk_meets_each_node_once_in_any_shape(void **state)
{
    (void)state;
    enum { NODES = 200000 };
    Random random = {1};
    for (int shape = 0; shape < 3; shape++) {
        GameTree tree = empty_tree();
        for (int last = TREE_ROOT; last < NODES; last++) {
            const int parent = shape == 0 ? last : shape == 1 ? 0 : random_below(&random, last + 1);
            assert_int_equal(tree_add_move(&tree, parent, (Point){0, 0}), last + 1);
        }
        int64_t sum = 0;
        int open = 0, node = TREE_ROOT;
        do {
            int closed;
            node = tree_next(&tree, node, &closed);
            open += tree_starts_variation(&tree, node) - closed;
            sum += node;
        } while (node != TREE_NO_NODE);
        assert_int_equal(sum, (int64_t)NODES * (NODES + 1) / 2);
        assert_int_equal(open, 0);
        tree_free(&tree);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_swap2_answer_is_told_by_its_stones),
        cmocka_unit_test(names_follow_a_swap_and_a_rewind_takes_it_back),
        cmocka_unit_test(the_first_ending_counts),
        cmocka_unit_test(a_key_is_shared_by_images_alone),
        cmocka_unit_test(a_tree_keeps_passes_setups_and_notes),
        cmocka_unit_test(a_walk_meets_each_node_once_in_any_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
