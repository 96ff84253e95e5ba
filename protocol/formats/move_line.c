#include "protocol/formats/move_line.h"

#include "protocol/formats/ascii.h"
#include "protocol/formats/pos.h"
#include "protocol/formats/spreadsheet.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define PADDING " \t\r\n,;|\"'"

typedef enum { TOKEN_END, TOKEN_CELL, TOKEN_PASS, TOKEN_NUMBER, TOKEN_WORD, TOKEN_OTHER } TokenKind;

typedef struct {
    TokenKind kind;
    const char *text;
    Point point;
    int number;
} Token;

static const char *skip_separators(const char *text)
{
    /* Word processors make dashes of hyphens. */
    static const char *const WIDE[] = {"\xE2\x80\x93", "\xE2\x80\x94", "\xE2\x80\xA6", "\xC2\xA0"};
    for (const char *before = NULL; text != before;) {
        before = text;
        text += strspn(text, PADDING "-_.:()`");
        for (size_t i = 0; (*text & 0x80) && i < sizeof WIDE / sizeof *WIDE; i++)
            text += ascii_starts_with(text, WIDE[i]) ? strlen(WIDE[i]) : 0;
    }
    return text;
}

/* Programs differ on whose win "1-0" is, so a result is only passed over. */
static bool is_result(const char *text)
{
    static const char *const RESULTS[] = {"1-0", "0-1", "1/2-1/2", "1:0", "0:1", "*"};
    for (size_t i = 0; i < sizeof RESULTS / sizeof *RESULTS; i++)
        if (ascii_starts_with(text, RESULTS[i]) && !*skip_separators(text + strlen(RESULTS[i])))
            return true;
    return false;
}

static bool is_in_word(char letter)
{
    return ascii_is_letter(letter) || (letter & 0x80);
}

/* A spreadsheet may show 3 as 3.00 or 3.00E+00. */
static void skip_zero_fraction(const char **cursor)
{
    if (ascii_starts_with(*cursor, ".0"))
        *cursor += 1 + strspn(*cursor + 1, "0");
    if (ascii_starts_with(*cursor, "E+0"))
        *cursor += 2 + strspn(*cursor + 2, "0");
}

static Token next_token(const char **cursor)
{
    const char *text = *cursor = skip_separators(*cursor);
    Token token = {.text = text};
    if (!*text || is_result(text))
        return token;
    if (cell_scan(cursor, &token.point)) {
        token.kind = TOKEN_CELL;
    } else if (ascii_starts_with(text, "pass") &&
               (!is_in_word(text[4]) || ascii_is_digit(text[5]))) {
        token.kind = TOKEN_PASS;
        *cursor += strlen("pass");
    } else if (ascii_is_digit(*text) && strspn(text, "0123456789") <= 3) {
        token.kind = TOKEN_NUMBER;
        while (ascii_is_digit(**cursor))
            token.number = 10 * token.number + *(*cursor)++ - '0';
        skip_zero_fraction(cursor);
    } else {
        while (is_in_word(**cursor))
            ++*cursor;
        token.kind = *cursor > text && !ascii_is_digit(**cursor) ? TOKEN_WORD : TOKEN_OTHER;
        *cursor += *cursor == text;
        *cursor += strspn(*cursor, "0123456789");
    }
    return token;
}

typedef struct {
    int counts[TOKEN_OTHER + 1];
} Census;

static Census count_tokens(const char *text, const char *end)
{
    Census census = {{0}};
    for (Token token; (token = next_token(&text)).kind != TOKEN_END && token.text < end;)
        census.counts[token.kind]++;
    return census;
}

/* Passes a title on the same line, as in "Ann - Bob: h8 i9". */
static const char *skip_title(const char *line)
{
    const char *colon = strchr(line, ':');
    if (!colon)
        return line;
    const Census census = count_tokens(line, colon);
    return census.counts[TOKEN_WORD] > 0 && census.counts[TOKEN_CELL] == 0 ? colon + 1 : line;
}

/* A spreadsheet may show -2 as (2) or 2-. */
static bool scan_whole_number(const char **cursor, int64_t *number)
{
    const bool is_bracketed = ascii_scan_letter(cursor, '(');
    if (!ascii_scan_integer(cursor, number))
        return false;
    skip_zero_fraction(cursor);
    const bool is_negated =
        **cursor == (is_bracketed ? ')' : '-') && *number >= 0 && strchr(PADDING, (*cursor)[1]);
    *cursor += is_negated;
    *number = is_negated ? -*number : *number;
    return (is_negated || !is_bracketed) && !ascii_is_digit(**cursor);
}

/* Gomocup writes commas. A spreadsheet may save semicolons or tabs, and quote each field. */
static bool scan_offset(const char **cursor, int64_t *dx, int64_t *dy)
{
    const char *text = *cursor + strspn(*cursor, PADDING);
    if (!scan_whole_number(&text, dx))
        return false;
    text += strspn(text, " \"'");
    if (!*text || !strchr(",;|\t", *text))
        return false;
    text += 1 + strspn(text + 1, " \"'");
    if (!scan_whole_number(&text, dy))
        return false;
    *cursor = text;
    return true;
}

static bool starts_with_offset(const char *line)
{
    int64_t dx = 0;
    int64_t dy = 0;
    return scan_offset(&line, &dx, &dy);
}

/* Offsets whose first is damaged must not pass for a title. */
static bool holds_offset(const char *line)
{
    for (; *(line += strcspn(line, ",;|\t")); line += strspn(line, PADDING)) {
        const char *cursor = line;
        int64_t dx = 0;
        int64_t dy = 0;
        if (scan_offset(&cursor, &dx, &dy) && llabs(dx) < MAX_SIDE && llabs(dy) < MAX_SIDE)
            return true;
    }
    return false;
}

/* Words that end a line, such as "resigns". A short one may be a mistyped cell. */
static bool is_remark(const char *text)
{
    enum { SHORTEST = 4 };
    text += strspn(text, PADDING "(");
    for (int i = 0; i < SHORTEST; i++)
        if (!is_in_word(text[i]))
            return false;
    const Census census = count_tokens(text, text + strlen(text));
    return census.counts[TOKEN_WORD] > 0 && census.counts[TOKEN_CELL] + census.counts[TOKEN_PASS] +
                                                    census.counts[TOKEN_NUMBER] +
                                                    census.counts[TOKEN_OTHER] ==
                                                0;
}

LineKind move_line_kind(const char *line)
{
    if (starts_with_offset(line))
        return LINE_OFFSETS;
    Error ignored;
    if (!spreadsheet_check_row(line, &ignored))
        return LINE_CELLS;
    const char *moves = skip_title(line);
    const Census census = count_tokens(moves, moves + strlen(moves));
    const int turns = census.counts[TOKEN_CELL] + census.counts[TOKEN_PASS];
    const int words = census.counts[TOKEN_WORD];
    if (turns == 0 && census.counts[TOKEN_NUMBER] > words && holds_offset(line))
        return LINE_OFFSETS;
    if (turns == 0)
        return moves == line && words + census.counts[TOKEN_OTHER] == 0 &&
                       census.counts[TOKEN_NUMBER] <= 1
                   ? LINE_BLANK
                   : LINE_WORDS;
    /* "D4 Kagetsu" is a title, but "h8 iiii" and "H8 II" are slips of the finger. */
    const Token first = next_token(&moves);
    const Token second = next_token(&moves);
    const bool has_slip = words == 1 && second.kind == TOKEN_WORD && !is_remark(second.text) &&
                          !*skip_separators(moves);
    const bool starts_as_moves =
        first.kind == TOKEN_CELL && (ascii_lower(*first.text) == *first.text || has_slip);
    return words >= turns && !starts_as_moves ? LINE_WORDS : LINE_CELLS;
}

static int turn_count(const LinePlay *play)
{
    return play->position->moves.count + play->passes;
}

static bool is_next_number(const LinePlay *play, int number)
{
    const int turns = turn_count(play);
    return number == turns + 1 || number == turns / 2 + 1;
}

static bool add_turn(LinePlay *play, TreeKind kind, Point point, Error *error)
{
    Position *position = play->position;
    const Colour mover = position->to_move;
    if (kind == TREE_MOVE)
        position_play(position, point);
    else if (play->passes++ == MAX_POINTS)
        return error_set(error, "more passes than the board has points");
    position->to_move = opponent(mover);
    if (play->tree)
        play->node = tree_add(play->tree, play->node, kind, stone_of(mover), point);
    return !play->tree || play->node != TREE_NO_NODE || error_set(error, "out of memory");
}

static bool play_token(LinePlay *play, Token token, Error *error)
{
    if (token.kind == TOKEN_CELL)
        return cell_check_empty(&play->position->grid, token.point, error) &&
               add_turn(play, TREE_MOVE, token.point, error);
    if (token.kind == TOKEN_PASS)
        return add_turn(play, TREE_PASS, token.point, error);
    if (token.kind != TOKEN_NUMBER)
        return error_set(error, "'%.12s' is not a cell such as h8", token.text);
    const bool is_first = !play->is_numbered;
    play->is_numbered = true;
    if (is_first && token.number == 1 && !is_next_number(play, 1))
        return error_set(error, "the number 1 follows a move: put each number first, or head the "
                                "columns No, Black and White");
    return is_next_number(play, token.number) ||
           error_set(error, "it is numbered %d, so a move is missing or mistyped", token.number);
}

static bool play_offset(LinePlay *play, const char **cursor, Error *error)
{
    const Grid *grid = &play->position->grid;
    int64_t dx = 0;
    int64_t dy = 0;
    if (!scan_offset(cursor, &dx, &dy))
        return error_set(error, "'%.12s' is not an offset such as -1,2",
                         *cursor + strspn(*cursor, PADDING));
    play->could_be_cells &= dx >= 0 && dy >= 0;
    const int64_t x = grid->width / 2 + dx;
    const int64_t y = grid->height / 2 + dy;
    if (x < 0 || x >= grid->width || y < 0 || y >= grid->height)
        return error_set(error, "the offset %" PRId64 ",%" PRId64 " is off the %dx%d board", dx, dy,
                         grid->width, grid->height);
    const Point point = position_pictured(play->position, (Point){(int)x, (int)y});
    if (grid_at(grid, point) != STONE_NONE)
        return error_set(error, "the offset %" PRId64 ",%" PRId64 " is already occupied", dx, dy);
    return add_turn(play, TREE_MOVE, point, error);
}

bool move_line_play(LinePlay *play, const char *line, Error *error)
{
    if (!spreadsheet_check_row(line, error))
        return false;
    const Position before = *play->position;
    const int turns = turn_count(play);
    bool is_played = true;
    if (move_line_kind(line) == LINE_OFFSETS) {
        play->could_be_cells = true;
        while (is_played && line[strspn(line, PADDING)] && !is_remark(line))
            is_played = play_offset(play, &line, error);
    } else {
        line = skip_title(line);
        for (Token token; is_played && (token = next_token(&line)).kind != TOKEN_END;) {
            if (token.kind == TOKEN_WORD && turn_count(play) > turns && is_remark(token.text))
                break;
            is_played = play_token(play, token, error);
        }
    }
    if (is_played)
        return true;
    error_prefix(error, "move %d", turn_count(play) + 1);
    *play->position = before;
    return false;
}

bool move_line_continues(const LinePlay *play, const char *line)
{
    const char *cursor = line;
    const Token first = next_token(&cursor);
    const int turns = turn_count(play);
    if (first.kind == TOKEN_NUMBER && strstr(line, "..")) /* As in "1... i9". */
        return is_next_number(play, first.number);
    if (first.kind == TOKEN_NUMBER)
        return first.number > 1 && (first.number == turns + 1 || 2 * first.number == turns + 2);
    return skip_title(line) == line &&
           (first.kind != TOKEN_CELL || grid_at(&play->position->grid, first.point) == STONE_NONE);
}

bool move_line_is_numbered_move(const char *line)
{
    const char *rest = NULL;
    return move_line_number(line, &rest) > 0 &&
           (count_tokens(rest, rest + strlen(rest)).counts[TOKEN_CELL] > 0 ||
            (*rest != ' ' && !is_remark(skip_separators(rest))));
}

bool move_line_starts_with_cell(const char *line)
{
    return next_token(&line).kind == TOKEN_CELL;
}

bool move_line_is_last_move(const char *line)
{
    if (!move_line_starts_with_cell(line))
        return false;
    for (Token token; (token = next_token(&line)).kind != TOKEN_END;)
        if (ascii_starts_with(token.text, "resign") || ascii_starts_with(token.text, "wins"))
            return true;
    return false;
}

int move_line_number(const char *line, const char **rest)
{
    *rest = line;
    const Token first = next_token(&line);
    if (first.kind != TOKEN_NUMBER || starts_with_offset(*rest))
        return 0;
    *rest = line;
    return first.number;
}
