#include "tests/unit/support/rule_cases.h"

#include "protocol/formats/ascii.h"
#include "protocol/formats/file.h"
#include "protocol/formats/names.h"
#include "tests/unit/support/samples.h"

#include <string.h>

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

void rule_cases_check(Judge *judge, void *context)
{
    assert_int_equal(check_public_rows("rules/renju-fouls.tsv", judge, context), 140);
    assert_int_equal(check_public_rows("rules/outcomes.tsv", judge, context), 58);
}
