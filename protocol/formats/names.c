#include "protocol/formats/names.h"

#include "protocol/formats/ascii.h"

#include <stddef.h>

static const struct {
    const char *name;
    int number;
} RULES[RULE_COUNT] = {
    [RULE_FREESTYLE] = {"freestyle", 0}, [RULE_STANDARD] = {"standard", 1},
    [RULE_RENJU] = {"renju", 4},         [RULE_CARO] = {"caro", 9},
    [RULE_CARO6] = {"caro6", 8},
};

const char *rule_name(Rule rule)
{
    return RULES[rule].name;
}

int rule_number(Rule rule)
{
    return RULES[rule].number;
}

bool rule_parse(const char *text, Rule *rule, Error *error)
{
    int64_t number = 0;
    const bool is_number = ascii_parse_integer(text, &number);
    for (int i = 0; i < RULE_COUNT; i++) {
        if (is_number ? RULES[i].number == number : ascii_equals(text, RULES[i].name)) {
            *rule = (Rule)i;
            return true;
        }
    }
    return error_set(error,
                     "unknown rule '%.40s': use freestyle, standard, renju, caro or caro6 "
                     "(0, 1, 4, 9 or 8)",
                     text);
}

bool rule_find_in_text(const char *text, Rule *rule)
{
    /* The first that fits counts: "Standard Renju" is renju. The last are its opening rules. */
    static const struct {
        bool (*fits)(const char *text, const char *name);
        const char *name;
        Rule rule;
    } NAMES[] = {
        {ascii_contains, "renju", RULE_RENJU},
        {ascii_contains, "caro6", RULE_CARO6},
        {ascii_contains, "caro", RULE_CARO},
        {ascii_starts_with, "basicruleFREESTYLE", RULE_FREESTYLE},
        {ascii_starts_with, "basicruleSTANDARD", RULE_STANDARD},
        {ascii_equals, "gomoku", RULE_FREESTYLE},
        {ascii_starts_with, "free", RULE_FREESTYLE},
        {ascii_starts_with, "fastgame", RULE_FREESTYLE},
        {ascii_starts_with, "standard", RULE_STANDARD},
        {ascii_starts_with, "unlimited", RULE_STANDARD},
        {ascii_starts_with, "rif", RULE_RENJU},
        {ascii_starts_with, "soosyrv", RULE_RENJU},
        {ascii_starts_with, "taraguchi", RULE_RENJU},
        {ascii_starts_with, "yamaguchi", RULE_RENJU},
    };
    text = ascii_skip_spaces(text);
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        if (NAMES[i].fits(text, NAMES[i].name)) {
            *rule = NAMES[i].rule;
            return true;
        }
    }
    Error ignored;
    return rule_parse(text, rule, &ignored);
}

bool size_parse(const char *text, int *width, int *height, Error *error)
{
    const char *cursor = text;
    int64_t across = 0;
    bool is_size = ascii_scan_integer(&cursor, &across);
    int64_t down = across;
    if (ascii_scan_letter(&cursor, 'x') || ascii_scan_letter(&cursor, ':'))
        is_size = is_size && ascii_scan_integer(&cursor, &down);
    if (!is_size || *ascii_skip_spaces(cursor))
        return error_set(error, "'%.40s' is not a board size such as 15 or 20x15", text);
    if (across < MIN_SIDE || across > MAX_SIDE || down < MIN_SIDE || down > MAX_SIDE)
        return error_set(error, "board size %.40s: each side must be from %d to %d", text, MIN_SIDE,
                         MAX_SIDE);
    *width = (int)across;
    *height = (int)down;
    return true;
}

const char *colour_name(Colour colour)
{
    return colour == BLACK ? "Black" : "White";
}

const char *result_name(GameResult result)
{
    static const char *const NAMES[] = {[RESULT_NONE] = "unfinished",
                                        [RESULT_BLACK_WINS] = "Black wins",
                                        [RESULT_WHITE_WINS] = "White wins",
                                        [RESULT_DRAW] = "draw"};
    return NAMES[result];
}

const char *foul_name(Verdict verdict)
{
    switch (verdict) {
    case VERDICT_OVERLINE:
        return "overline";
    case VERDICT_DOUBLE_FOUR:
        return "double four";
    case VERDICT_DOUBLE_THREE:
        return "double three";
    default:
        return NULL;
    }
}
