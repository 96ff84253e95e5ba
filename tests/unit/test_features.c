/* The network's tables for corners and links, against a walk over the grid. */
#include "eval/network/corners.h"
#include "eval/network/links.h"
#include "tests/unit/support/random_game.h"
#include "tests/unit/support/samples.h"

typedef void Check(const Board *board, const Grid *grid, Point point);

static void check_each_empty_point(Check *check)
{
    Board *const board = board_create(cpu_best_simd());
    Random random = {11};
    for (int game = 0; game < 40; game++) {
        Position position;
        random_game_start(&random, RULE_FREESTYLE, MIN_SIDE, MAX_SIDE, &position);
        random_game_play(&random, 3 * game, &position);
        board_load(board, &position);
        for (Point point = {0, 0}; point.y < position.grid.height; point.y++)
            for (point.x = 0; point.x < position.grid.width; point.x++)
                if (grid_at(&position.grid, point) == STONE_NONE)
                    check(board, &position.grid, point);
    }
    board_destroy(board);
}

static CornerCodes corner_codes;
static LinkCodes link_codes;

/* The square's stones as digits, row by row or column by column. */
static int spell_square(const Grid *grid, Point point, int corner, bool is_mirrored)
{
    int number = 0;
    for (int i = 1; i < 9; i++) {
        const int x = is_mirrored ? i / 3 : i % 3, y = is_mirrored ? i % 3 : i / 3;
        const Stone stone = grid_at(
            grid, (Point){point.x + (corner % 2 ? -x : x), point.y + (corner / 2 ? -y : y)});
        number = 3 * number + (int)(stone == STONE_DEAD ? STONE_NONE : stone);
    }
    return number;
}

static int row_of_square[CORNER_KEYS], square_of_row[ROW_COUNT], rows_seen;

static void check_corners(const Board *board, const Grid *grid, Point point)
{
    CornerKeys keys;
    corner_keys_load(&keys, &corner_codes, board);
    for (int corner = 0; corner < CORNERS; corner++) {
        const int square = min_int(spell_square(grid, point, corner, false),
                                   spell_square(grid, point, corner, true));
        const int row = corner_codes.rows[keys.keys[cell_of(point) * CORNERS + corner]];
        assert_in_range(row, LINE_ROWS, ZERO_ROW - 1);
        if (row_of_square[square] == 0 && square_of_row[row] == 0) {
            row_of_square[square] = row;
            square_of_row[row] = square;
            rows_seen++;
        }
        assert_int_equal(row_of_square[square], row);
        assert_int_equal(square_of_row[row], square);
    }
}

static void each_square_and_its_mirror_image_have_one_row(void **state)
{
    (void)state;
    corner_codes_build(&corner_codes);
    check_each_empty_point(check_corners);
    assert_true(rows_seen > 500);
}

static int tie_by_walking(const Grid *grid, Point point, int neighbour, Colour colour)
{
    static const Point STEPS[DIRECTION_COUNT] = {{1, 0}, {0, 1}, {1, 1}, {-1, 1}};
    const Point step = STEPS[neighbour_direction(neighbour)];
    const int distance = neighbour_distance(neighbour);
    int tie = TIE_NONE;
    for (int first = max_int(distance, 0) - 4; first <= min_int(distance, 0); first++) {
        int counts[STONE_DEAD + 1] = {0};
        for (int n = first; n < first + 5; n++)
            counts[grid_at(grid, (Point){point.x + n * step.x, point.y + n * step.y})]++;
        const int own = counts[stone_of(colour)];
        if (own + counts[STONE_NONE] == 5)
            tie = max_int(tie, own == 0 ? TIE_BARE : own == 1 ? TIE_ONE_STONE : TIE_TWO_STONES);
    }
    return tie;
}

static bool is_link_seen[LINKS];

static void check_links(const Board *board, const Grid *grid, Point point)
{
    const Links links = links_of(&link_codes, board, cell_of(point));
    for (int n = 0; n < NEIGHBOURS; n++) {
        const int link = links.by_neighbour[n];
        assert_int_equal(link % TIES, tie_by_walking(grid, point, n, board->to_move));
        assert_int_equal(link / TIES % TIES,
                         tie_by_walking(grid, point, n, opponent(board->to_move)));
        assert_int_equal(link / TIES / TIES, abs(neighbour_distance(n)) - 1);
        is_link_seen[link] = true;
    }
}

static void a_link_tells_each_colours_best_five_through_both_cells(void **state)
{
    (void)state;
    link_codes_build(&link_codes);
    check_each_empty_point(check_links);
    assert_true(is_link_seen[TIE_TWO_STONES + TIES * TIE_ONE_STONE]);
    assert_true(is_link_seen[TIES * TIE_TWO_STONES + 3 * TIES * TIES]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_square_and_its_mirror_image_have_one_row),
        cmocka_unit_test(a_link_tells_each_colours_best_five_through_both_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
