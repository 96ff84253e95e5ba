#include "tests/unit/support/rule_cases.h"

#include "engine/platform/file.h"
#include "protocol/formats/ascii.h"
#include "protocol/formats/names.h"
#include "tests/unit/support/samples.h"

#include <string.h>

static void place(Grid *grid, const char *cells, Stone stone)
{
    for (Point point; cell_scan(&cells, &point);)
        grid_set(grid, point, stone);
}

void rule_cases_check_renju(Judge *judge, void *context, bool names_the_foul)
{
    static const struct {
        const char *black, *white, *move;
        Verdict verdict;
    } CASES[] = {
        {"f8 g8 h6 h7", "", "h8", VERDICT_DOUBLE_THREE},
        {"f8 g8 h6 h7", "e8", "h8", VERDICT_CONTINUES},
        {"f8 g8 h6 h7", "d8 j8", "h8", VERDICT_CONTINUES},
        {"a8 b8 c6 c7", "", "c8", VERDICT_CONTINUES},
        {"e8 f8 g8 h6 h7", "", "h8", VERDICT_CONTINUES},
        {"e8 f8 g8 h5 h6 h7", "d8 h4", "h8", VERDICT_DOUBLE_FOUR},
        {"e8 g8 i8 k8", "", "h8", VERDICT_DOUBLE_FOUR},
        {"e8 f8 i8 k8 l8", "", "h8", VERDICT_DOUBLE_FOUR},
        {"d8 e8 f8 j8 k8 l8", "", "h8", VERDICT_DOUBLE_FOUR},
        {"e8 f8 g8 i8 j8", "", "h8", VERDICT_OVERLINE},
        {"d8 e8 f8 g8 h5 h6 h7 h9 h10", "", "h8", VERDICT_WINS},
        {"d8 e8 f8 g8 h6 h7 f6 g7", "", "h8", VERDICT_WINS},
        {"e8 f8 g8 h6 h7 f6 g7", "", "h8", VERDICT_DOUBLE_THREE},
        {"c8 f8 g8 k8 h6 h7", "", "h8", VERDICT_CONTINUES},
        {"c8 e8 f8 g8 j8 h5 h6 h7", "", "h8", VERDICT_CONTINUES},
        {"e8 f8 h6 h7 g9 g10 g11", "", "h8", VERDICT_CONTINUES},
        {"e8 f8 h6 h7 g9 g10 g11 g12", "", "h8", VERDICT_CONTINUES},
        {"e8 f8 h6 h7 g9 g10 f7 e6", "", "h8", VERDICT_CONTINUES},
        {"f11 f12 g10 g11 h10 h13 i12 i13 i14", "", "g12", VERDICT_DOUBLE_THREE},
        {"e10 f9 h9 f8 i8 g7 h7 g6 g5 g4", "", "h8", VERDICT_CONTINUES},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        Grid grid = {.width = 15, .height = 15};
        place(&grid, CASES[i].black, STONE_BLACK);
        place(&grid, CASES[i].white, STONE_WHITE);
        for (int symmetry = 0; symmetry < grid_symmetry_count(&grid); symmetry++) {
            Grid turned = grid;
            for (Point point = {0, 0}; point.y < grid.height; point.y++)
                for (point.x = 0; point.x < grid.width; point.x++)
                    grid_set(&turned, grid_transform(&grid, symmetry, point),
                             grid_at(&grid, point));
            const Point move = grid_transform(&grid, symmetry, point_named(CASES[i].move));
            const Position position = {.rule = RULE_RENJU, .grid = turned, .to_move = BLACK};
            const Verdict found = judge(context, &position, move), expected = CASES[i].verdict;
            const bool are_fouls = verdict_is_foul(found) && verdict_is_foul(expected);
            if (found != expected && (names_the_foul || !are_fouls))
                fail_msg("%s in symmetry %d", CASES[i].black, symmetry);
        }
    }
}

/* The row starts at the edge. X is the mover, * the move, O the opponent and # a dead stone. */
static bool row_wins(Judge *judge, void *context, const char *row, Rule rule, Colour colour)
{
    Grid grid = {.width = 12, .height = 5};
    for (int x = 0; row[x]; x++) {
        if (row[x] == 'X' || row[x] == 'O')
            grid_set(&grid, (Point){x, 0}, stone_of(row[x] == 'X' ? colour : opponent(colour)));
        else if (row[x] == '#')
            grid_set(&grid, (Point){x, 0}, STONE_DEAD);
    }
    const Position position = {.rule = rule, .grid = grid, .to_move = colour};
    return judge(context, &position, (Point){(int)strcspn(row, "*"), 0}) == VERDICT_WINS;
}

void rule_cases_check_runs(Judge *judge, void *context)
{
    /* W where it wins: freestyle, standard, renju as White, caro, caro6. */
    static const char *const CASES[][2] = {
        {".XX*X.", "-----"},   {".XX*XX.", "WWWWW"},   {".XXXX*O", "WWWWW"}, {"OXX*XXO", "WWW--"},
        {"O.*XXXXO", "WWWWW"}, {"XX*XXO", "WWWWW"},    {"#XX*XXO", "WWWWW"}, {".XX*XXX.", "W-W-W"},
        {"OXX*XXXO", "W-W-W"}, {".XX#*XXX.", "-----"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        for (Rule rule = 0; rule < (Rule)RULE_COUNT; rule++) {
            const bool wins = CASES[i][1][rule] == 'W';
            assert_int_equal(row_wins(judge, context, CASES[i][0], rule, WHITE), wins);
            if (rule != RULE_RENJU)
                assert_int_equal(row_wins(judge, context, CASES[i][0], rule, BLACK), wins);
        }
    }
}

static bool scan_pair(const char **cursor, Point *point)
{
    int64_t x = 0, y = 0;
    const bool is_pair = ascii_scan_integer(cursor, &x) && ascii_scan_letter(cursor, ',') &&
                         ascii_scan_integer(cursor, &y);
    *point = (Point){(int)x, (int)y};
    return is_pair;
}

static bool answer_fits(const char *answer, Colour mover, Verdict verdict)
{
    if (ascii_starts_with(answer, "=legal") || ascii_starts_with(answer, "=forbidden"))
        return verdict_is_foul(verdict) == (answer[1] == 'f');
    if (ascii_starts_with(answer, "=continues"))
        return verdict == VERDICT_CONTINUES;
    const Colour winner = ascii_starts_with(answer, "=black_wins") ? BLACK : WHITE;
    return winner == mover ? verdict == VERDICT_WINS : verdict_is_foul(verdict);
}

static void check_public_row(char *row, Judge *judge, void *context)
{
    enum { RULE, SIZE, BLACK_STONES, WHITE_STONES, MOVER, ANSWERS, SOURCE, FIELD_COUNT };
    const char *fields[FIELD_COUNT];
    for (int i = 0; i < FIELD_COUNT; i++) {
        fields[i] = row;
        row += strcspn(row, "\t\n");
        *row++ = '\0';
    }
    Rule rule;
    Grid grid = {0};
    Error error;
    Point point;
    assert_true(rule_parse(fields[RULE], &rule, &error));
    assert_true(size_parse(fields[SIZE], &grid.width, &grid.height, &error));
    while (scan_pair(&fields[BLACK_STONES], &point))
        grid_set(&grid, point, STONE_BLACK);
    while (scan_pair(&fields[WHITE_STONES], &point))
        grid_set(&grid, point, STONE_WHITE);

    const Colour mover = fields[MOVER][0] == 'b' ? BLACK : WHITE;
    const Position position = {.rule = rule, .grid = grid, .to_move = mover};
    for (const char *answer = fields[ANSWERS]; *answer; answer += strcspn(answer, " ")) {
        assert_true(scan_pair(&answer, &point));
        if (!answer_fits(answer, mover, judge(context, &position, point)))
            fail_msg("%s at %s", fields[SOURCE], cell_name(point).text);
    }
}

static int check_public_rows(const char *name, Judge *judge, void *context)
{
    Error error;
    FILE *file = file_open(public_data(name).text, "r", &error);
    assert_non_null(file);
    int count = 0;
    for (char row[8192]; fgets(row, sizeof row, file); count++)
        check_public_row(row, judge, context);
    (void)fclose(file);
    return count;
}

void rule_cases_check_public(Judge *judge, void *context)
{
    assert_int_equal(check_public_rows("rules/renju-fouls.tsv", judge, context), 140);
    assert_int_equal(check_public_rows("rules/outcomes.tsv", judge, context), 58);
}
