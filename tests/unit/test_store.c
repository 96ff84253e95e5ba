/* The store: symmetry, what outranks what, and its file. */
#include "engine/player/player.h"
#include "protocol/formats/evaluators.h"
#include "protocol/formats/store_file.h"
#include "tests/unit/support/random_game.h"
#include "tests/unit/support/samples.h"

#include <string.h>
#include <unistd.h>

typedef struct {
    char path[64];
    StoreFile *file;
    Store *store;
    Position position;
    Analysis ranking;
} Desk;

static void reopen(Desk *desk)
{
    Error error;
    assert_true(store_file_close(desk->file, &error));
    desk->file = store_file_open(desk->path, STORE_WRITE, &error);
    assert_non_null(desk->file);
    desk->store = store_file_store(desk->file);
}

static int open_desk(void **state)
{
    Desk *desk = *state = calloc(1, sizeof *desk);
    strcpy(desk->path, "/tmp/sente-store-XXXXXX");
    close(mkstemp(desk->path));
    desk->position = position_after(RULE_FREESTYLE, "h8i9k8");
    reopen(desk);
    return 0;
}

static int close_desk(void **state)
{
    Desk *desk = *state;
    Error error;
    assert_true(store_file_close(desk->file, &error));
    unlink(desk->path);
    free(desk);
    return 0;
}

/* The scores are for the moves, best first. */
static void add(Desk *desk, int depth, const char *moves, const int *scores)
{
    desk->ranking.count = 0;
    for (Point point; cell_scan(&moves, &point);)
        ranking_put(&desk->ranking, &(Variation){.score = *scores++, .line = {1, {point}}});
    store_add(desk->store, &desk->position, &desk->ranking,
              (Work){depth, 1000 * (int64_t)depth, depth});
}

static const StoreEntry *assert_known(Desk *desk, const char *expected)
{
    const StoreEntry *entry = store_recall(desk->store, &desk->position);
    Buffer text = {0};
    for (int i = 0; i < entry->count; i++)
        buffer_printf(&text, "%s%s=%d", i ? " " : "",
                      cell_name(variation_move(&entry->moves[i].variation)).text,
                      entry->moves[i].variation.score);
    assert_string_equal(buffer_text(&text), expected);
    buffer_free(&text);
    return entry;
}

static Position image_of(const Position *position, int symmetry)
{
    Position image = *position;
    image.moves.count = 0;
    for (Point point = {0, 0}; point.y < image.grid.height; point.y++)
        for (point.x = 0; point.x < image.grid.width; point.x++)
            grid_set(&image.grid, grid_transform(&image.grid, symmetry, point),
                     grid_at(&position->grid, point));
    return image;
}

static void every_image_of_a_position_finds_its_line_turned(void **state)
{
    Desk *desk = *state;
    Random random = {7};
    for (int game = 0; game < 60; game++) {
        Position position;
        Point move;
        random_game_start(&random, (Rule)(game % RULE_COUNT), 9, game % 2 ? 9 : 15, &position);
        for (int i = 0; i < 9 && random_game_move(&random, &position, &move); i++)
            position_play(&position, move);
        Variation line = {.score = game};
        for (Position later = position; line.line.count < 3; position_play(&later, move)) {
            assert_true(random_game_move(&random, &later, &move));
            moves_add(&line.line, move);
        }
        desk->ranking.count = 0;
        ranking_put(&desk->ranking, &line);
        store_add(desk->store, &position, &desk->ranking, (Work){.depth = 1});
        for (int symmetry = 0; symmetry < grid_symmetry_count(&position.grid); symmetry++) {
            Position image = image_of(&position, symmetry);
            const StoreEntry *entry = store_recall(desk->store, &image);
            Variation turned = line;
            variation_transform(&turned, &image.grid, symmetry);
            assert_int_equal(entry->count, 1);
            assert_memory_equal(&entry->moves[0].variation, &turned,
                                2 * sizeof(int) + 3 * sizeof move);
            image.to_move = opponent(image.to_move);
            assert_int_equal(store_recall(desk->store, &image)->count, 0);
        }
        position.rule = (Rule)((game + 1) % RULE_COUNT);
        assert_int_equal(store_recall(desk->store, &position)->count, 0);
    }
}

static void deeper_outranks_shallower_in_either_order(void **state)
{
    Desk *desk = *state;
    add(desk, 10, "a1", (int[]){50});
    add(desk, 4, "b1a1c1", (int[]){90, 80, 20});
    const StoreEntry *entry = assert_known(desk, "a1=50 b1=50 c1=-20");
    assert_true(store_entry_suffices(entry, 1, &(Limits){.depth = 10}));
    assert_false(store_entry_suffices(entry, 2, &(Limits){.depth = 10}));
    assert_true(store_entry_suffices(entry, 3, &(Limits){.nodes = 4000}));
    assert_false(store_entry_suffices(entry, 4, &(Limits){.nodes = 1}));
    assert_false(store_entry_suffices(entry, 1, &(Limits){0}));
    add(desk, 12, "c1", (int[]){30});
    reopen(desk);
    assert_known(desk, "c1=30 a1=30 b1=30");
}

static void shallow_moves_keep_their_gaps_and_stay_behind_a_deep_one(void **state)
{
    Desk *desk = *state;
    add(desk, 4, "b1c1d1", (int[]){90, 70, 60});
    add(desk, 10, "a1", (int[]){50});
    assert_known(desk, "a1=50 b1=50 c1=30 d1=20");
    add(desk, 5, "c1b1d1", (int[]){100, 95, 40});
    assert_known(desk, "a1=50 c1=50 b1=45 d1=-10");

    for (uint64_t seed = 0; seed < 8; seed++) {
        add(desk, 30, "a1", (int[]){50});
        const PlayerSettings settings = {.variety = VARIETY_MODERATE, .seed = seed};
        Player *player = player_create(&settings, evaluators_built_in());
        player_use_store(player, desk->store);
        SearchResult result;
        assert_true(player_think(player, &desk->position, &(SearchRequest){0}, &result));
        assert_string_equal(cell_name(variation_move(result.variations)).text, "a1");
        player_destroy(player);
    }
}

static void a_proof_outranks_any_estimate(void **state)
{
    Desk *desk = *state;
    add(desk, 2, "a1b1", (int[]){score_win_in(9), score_loss_in(4)});
    add(desk, 30, "b1a1", (int[]){300, 0});
    const StoreEntry *entry = assert_known(desk, "a1=29991 b1=-29996");
    assert_true(store_entry_suffices(entry, 1, &(Limits){0}));
}

static void a_refuted_best_move_does_not_pass_for_a_lost_position(void **state)
{
    Desk *desk = *state;
    add(desk, 9, "a1", (int[]){10});
    store_back_up(desk->store, &desk->position,
                  &(Variation){.score = score_loss_in(6), .line = {1, {{0, 0}}}}, 1);
    assert_false(store_entry_suffices(assert_known(desk, "a1=-29994"), 1, &(Limits){.depth = 1}));
}

static void another_network_keeps_its_proofs_and_stands_in_for_no_search(void **state)
{
    Desk *desk = *state;
    const Judge first = desk->store->own[RULE_FREESTYLE];
    add(desk, 20, "a1b1", (int[]){70, score_loss_in(4)});
    desk->store->own[RULE_FREESTYLE] = first ^ 1;
    assert_false(
        store_entry_suffices(assert_known(desk, "a1=70 b1=-29996"), 1, &(Limits){.depth = 1}));
    add(desk, 3, "c1", (int[]){5});
    assert_known(desk, "c1=5 b1=-29996");
    desk->store->own[RULE_FREESTYLE] = first;
    assert_known(desk, "a1=70 b1=-29996");
}

static void play_follows_the_store_but_not_into_a_loss(void **state)
{
    Desk *desk = *state;
    Player *player = player_create(&(PlayerSettings){0}, evaluators_built_in());
    player_use_store(player, desk->store);
    const SearchRequest request = {.limits.nodes = 200};
    SearchResult result;
    add(desk, 5, "a1", (int[]){10});
    assert_true(player_think(player, &desk->position, &request, &result));
    assert_string_equal(cell_name(variation_move(result.variations)).text, "a1");
    add(desk, 5, "a1", (int[]){score_loss_in(8)});
    assert_true(player_think(player, &desk->position, &request, &result));
    assert_true(result.nodes > 0);
    player_destroy(player);
}

static void a_file_cut_anywhere_keeps_its_whole_records_and_damage_is_refused(void **state)
{
    Desk *desk = *state;
    Buffer first = {0}, both = {0};
    Error error;
    add(desk, 1, "a1", (int[]){1});
    assert_true(file_read_start(desk->path, 999, &first, &error));
    add(desk, 2, "a1", (int[]){2});
    assert_true(file_read_start(desk->path, 999, &both, &error));
    for (size_t length = first.length; length <= both.length; length++) {
        StoreFile *cut = store_file_open_memory("cut", both.bytes, length, &error);
        assert_non_null(cut);
        assert_int_equal(
            store_recall(store_file_store(cut), &desk->position)->moves[0].variation.score,
            length < both.length ? 1 : 2);
        assert_true(store_file_close(cut, &error));
    }
    for (size_t at = 0; at < first.length; at++) {
        both.bytes[at] ^= 4;
        assert_null(store_file_open_memory("damaged", both.bytes, both.length, &error));
        both.bytes[at] ^= 4;
    }
    buffer_free(&first);
    buffer_free(&both);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, open_desk, close_desk)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_image_of_a_position_finds_its_line_turned),
        TEST(deeper_outranks_shallower_in_either_order),
        TEST(shallow_moves_keep_their_gaps_and_stay_behind_a_deep_one),
        TEST(a_proof_outranks_any_estimate),
        TEST(a_refuted_best_move_does_not_pass_for_a_lost_position),
        TEST(another_network_keeps_its_proofs_and_stands_in_for_no_search),
        TEST(play_follows_the_store_but_not_into_a_loss),
        TEST(a_file_cut_anywhere_keeps_its_whole_records_and_damage_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
