#include "protocol/formats/psq.h"

#include "engine/platform/minmax.h"
#include "engine/platform/utf8.h"
#include "protocol/formats/ascii.h"
#include "protocol/formats/pos.h"
#include "protocol/formats/spreadsheet.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

/* Two names, a status, and the judge's result. */
enum { MAX_TRAILER_LINES = 4 };

enum { STATUS_TIMEOUT = 15 };

/* "First" is the side that moves first after the opening. The judge never writes -1. */
enum { JUDGED_UNFINISHED = -1, JUDGED_DRAW, JUDGED_FIRST_WINS, JUDGED_SECOND_WINS };

/* Piskvork writes commas. A spreadsheet may save others, and pad a row with them. */
#define SEPARATORS ",;|\t"

static const char HEADER_WORD[] = "Piskvorky";

/* What psq_write may add after the league. */
static const char WITH_OPENING[] = " (with opening)", OUT_OF_TURN[] = " (lost out of turn)";

typedef struct {
    TextReader *reader;
    Game *game;
    bool keeps_rule, has_league;
    bool has_note; /* Words after the header or the league, which the game does not keep. */
    bool is_second_name_black;
    bool has_illegal_move;
    Error illegal_move;
    int trailer_lines, name_count;
    bool has_status, has_timed_out;
    int64_t judged;
    bool has_bare_league; /* Ours, with no remark: the side to move lost, whatever `judged` says. */
} Psq;

typedef struct {
    int64_t x, y, ms;
} MoveLine;

typedef struct {
    char text[GAME_TEXT_SIZE];
} Row;

/* Drops the padding and the quotes that a spreadsheet adds. */
static Row bare_row(const char *line)
{
    Row row;
    size_t length = 0;
    line = ascii_skip_spaces(line);
    const bool is_quoted = *line == '"';
    for (; *line && length < sizeof row.text - 1; line++)
        if (*line != '"' || !is_quoted)
            row.text[length++] = *line;
    while (length > 0 && strchr(SEPARATORS " ", row.text[length - 1]))
        length--;
    row.text[length] = '\0';
    return row;
}

/* Passes one separator, or else spaces. */
static bool scan_separator(const char **cursor)
{
    const char *start = *cursor;
    *cursor = ascii_skip_spaces(start);
    *cursor += **cursor && strchr(SEPARATORS, **cursor);
    return *cursor > start;
}

static bool is_header(const char *line)
{
    return ascii_starts_with(line, HEADER_WORD);
}

static bool read_header(Psq *psq, const char *line, const GameDefaults *defaults, Error *error)
{
    if (!is_header(line))
        return error_set(error, "a .psq file starts like 'Piskvorky 15x15, 11:11, 0'");
    const char *rest = ascii_skip_spaces(line + strlen(HEADER_WORD));
    char size[32];
    (void)snprintf(size, sizeof size, "%.*s", (int)strcspn(rest, SEPARATORS), rest);
    int width = defaults->width;
    int height = defaults->height;
    if (!defaults->forces_size && !size_parse(size, &width, &height, error))
        return false;
    game_start(psq->game, defaults->rule, width, height);
    psq->game->position.rows = defaults->rows;

    const char *const numbers = rest + strlen(size);
    psq->has_note = numbers[strspn(numbers, SEPARATORS " :-0123456789")];
    const char *last_field = rest + strlen(rest);
    while (last_field > rest && !strchr(SEPARATORS, last_field[-1]))
        last_field--;
    int64_t starter = 0;
    psq->is_second_name_black = ascii_parse_integer(last_field, &starter) && starter == 1;
    return true;
}

static bool parse_move_line(const char *line, MoveLine *move)
{
    *move = (MoveLine){0};
    if (!ascii_scan_integer(&line, &move->x) || !scan_separator(&line) ||
        !ascii_scan_integer(&line, &move->y))
        return false;
    if (scan_separator(&line))
        ascii_scan_integer(&line, &move->ms);
    return !*line;
}

static bool read_move(Psq *psq, const MoveLine *move, Error *error)
{
    const Grid *grid = &psq->game->position.grid;
    if (move->x < 1 || move->x > grid->width || move->y < 1 || move->y > grid->height)
        return error_set(error,
                         "%" PRId64 ",%" PRId64 " is off the %dx%d board (cells count from 1)",
                         move->x, move->y, grid->width, grid->height);
    const Point point =
        position_pictured(&psq->game->position, (Point){(int)move->x - 1, (int)move->y - 1});
    const int ms = move->ms >= 0 && move->ms <= INT_MAX ? (int)move->ms : 0;
    if (!game_record_move(psq->game, point, ms, &psq->illegal_move)) {
        psq->has_illegal_move = true;
        text_blame_line(psq->reader, &psq->illegal_move);
    }
    return true;
}

/* A league is one word, such as Freestyle20_1. */
static bool has_note_after(const char *league)
{
    while (ascii_is_letter(*league) || ascii_is_digit(*league) || *league == '_')
        league++;
    return *league && strcmp(league, WITH_OPENING) != 0 && strcmp(league, OUT_OF_TURN) != 0;
}

static bool read_judgement(Psq *psq, int64_t judged, const char *league, Error *error)
{
    psq->judged = judged;
    psq->has_league = *league;
    psq->has_note |= has_note_after(league);
    /* A rule's bare name marks our own files. Those of 0.1.0 have time 0 on played moves too, so
     * the number cannot be told from the times. */
    for (Rule rule = 0; rule < (Rule)RULE_COUNT; rule++)
        psq->has_bare_league |= strcmp(league, rule_name(rule)) == 0;
    return !*league || psq->keeps_rule || rule_find_in_text(league, &psq->game->position.rule) ||
           error_set(error, "unknown league '%.40s': name its rule with --rule", league);
}

/* A status is one number, and the judge's result a number and a league. The rest are names. */
static bool read_trailer_line(Psq *psq, const char *line, Error *error)
{
    const char *rest = line;
    int64_t number = 0;
    const bool has_number = ascii_scan_integer(&rest, &number);
    const bool follows_names = psq->has_status || psq->name_count == 2;
    if (has_number && !*rest && !psq->has_status && (follows_names || number < 0)) {
        psq->has_status = true;
        psq->has_timed_out = number == STATUS_TIMEOUT;
        return true;
    }
    if (has_number && follows_names && (!*rest || scan_separator(&rest)))
        return read_judgement(psq, number, ascii_skip_spaces(rest), error);
    if (psq->name_count == 2)
        return error_set(error, "'%.40s' follows the names, and is no status or result", line);
    const int colour = psq->name_count++ ^ psq->is_second_name_black;
    utf8_copy_line(psq->game->names[colour], GAME_TEXT_SIZE,
                   bare_row(text_whole_line(psq->reader)).text);
    return true;
}

/* Piskvork takes any other line as the end of the moves. Where a damaged move would so pass as a
 * name, the game would be cut short in silence. "2.0" and "2024-05" are names. */
static bool looks_like_move(const char *line)
{
    int64_t number = 0;
    if (!ascii_scan_integer(&line, &number))
        return false;
    return (scan_separator(&line) || ascii_scan_letter(&line, ':')) &&
           ascii_scan_integer(&line, &number);
}

/* The next row that is not empty. */
static ReadStatus next_row(TextReader *reader, Row *row, Error *error)
{
    *row = (Row){""};
    while (!row->text[0]) {
        const char *line = NULL;
        const ReadStatus status = text_next_line(reader, &line, error);
        if (status != READ_OK)
            return status;
        *row = bare_row(line);
    }
    return READ_OK;
}

static bool refuse_move_line(const Psq *psq, const char *line, Error *error)
{
    error_set(error, "'%.40s' is not a move such as 8,8,250", line);
    return text_blame_line(psq->reader, error);
}

/* Only a row that begins as a move or as a spreadsheet's error does can be a damaged move. */
static bool check_spreadsheet_row(const char *line, Error *error)
{
    return (*line != '#' && !ascii_is_digit(*line)) || spreadsheet_check_row(line, error);
}

static bool read_body(Psq *psq, Error *error)
{
    Error break_in_moves = {""};
    for (;;) {
        Row row;
        const ReadStatus status = next_row(psq->reader, &row, error);
        if (status != READ_OK)
            return status == READ_END;
        const char *line = row.text;
        MoveLine move;
        if (parse_move_line(line, &move) && !psq->has_status) {
            if (psq->trailer_lines > 0 || psq->has_illegal_move) {
                *error = psq->has_illegal_move ? psq->illegal_move : break_in_moves;
                return false;
            }
            if (!read_move(psq, &move, error))
                return text_blame_line(psq->reader, error);
            continue;
        }
        if (psq->trailer_lines == 0 && !check_spreadsheet_row(line, error))
            return text_blame_line(psq->reader, error);
        if (psq->trailer_lines == 0 && looks_like_move(line))
            return refuse_move_line(psq, line, error);
        if (psq->trailer_lines == 0)
            refuse_move_line(psq, line, &break_in_moves);
        if (++psq->trailer_lines > MAX_TRAILER_LINES || (psq->has_status && is_header(line))) {
            error_set(error, "the text goes on after the game; a .psq file holds only one");
            return text_blame_line(psq->reader, error);
        }
        if (!read_trailer_line(psq, line, error))
            return text_blame_line(psq->reader, error);
    }
}

static void lose(Game *game, Colour loser, const char *reason)
{
    game->result = result_won_by(opponent(loser));
    utf8_copy_line(game->reason, sizeof game->reason, reason);
}

/* By the names of `sente play`, whose version 0.1.0 gave every move of a person time 0. So in its
 * games, untimed stones are an opening only where a remark follows the league. */
static bool is_from_play(const Game *game)
{
    static const char *const NAMES[] = {"Player", "Player 1", "Player 2"};
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++)
        if (ascii_equals(game->names[BLACK], NAMES[i]) ||
            ascii_equals(game->names[WHITE], NAMES[i]))
            return true;
    return ascii_starts_with(game->names[BLACK], "Sente ") &&
           ascii_contains(game->names[BLACK], "(level ");
}

/* For a game that the stones do not decide. */
static void read_result(const Psq *psq, int untimed_stones)
{
    Game *game = psq->game;
    const Colour first = (Colour)(untimed_stones % 2);
    const Colour judged_loser = psq->judged == JUDGED_FIRST_WINS ? opponent(first) : first;
    if (psq->has_illegal_move)
        lose(game, game->position.to_move, "a move on an occupied cell");
    else if (psq->has_timed_out)
        lose(game, game->position.to_move, "a loss on time");
    else if (psq->judged == JUDGED_DRAW)
        game->result = RESULT_DRAW;
    else if (psq->judged == JUDGED_FIRST_WINS || psq->judged == JUDGED_SECOND_WINS)
        lose(game,
             psq->has_bare_league && untimed_stones > 0 ? game->position.to_move : judged_loser,
             "resignation or forfeit");
}

static bool read_game(Reading *reading, Game *game, bool *has_note, Error *error)
{
    TextReader *reader = reading->reader;
    const GameDefaults *defaults = &reading->defaults;
    Psq psq = {.reader = reader,
               .game = game,
               .keeps_rule = defaults->forces_rule,
               .judged = JUDGED_UNFINISHED};
    Row header;
    const ReadStatus status = next_row(reader, &header, error);
    if (status == READ_FAILED)
        return false;
    if (!read_header(&psq, header.text, defaults, error))
        return text_blame_line(reader, error);
    if (!read_body(&psq, error))
        return false;
    reading->assumed.rule = !psq.has_league;
    /* Names come in twos. A number alone is Piskvork's status 0, or a move that was cut short. */
    char *name = game->names[psq.is_second_name_black];
    int64_t number = 0;
    if (psq.name_count == 1 && ascii_parse_integer(name, &number)) {
        if (number != 0 && number != STATUS_TIMEOUT)
            return refuse_move_line(&psq, name, error);
        name[0] = '\0';
    }
    *has_note = psq.has_note || (psq.name_count == 1 && name[0]);

    int untimed_stones = 0;
    while (untimed_stones < game->position.moves.count && game->ms[untimed_stones] == 0)
        untimed_stones++;
    const bool were_played =
        untimed_stones == game->position.moves.count || (psq.has_bare_league && is_from_play(game));
    game->opening_length = were_played ? 0 : untimed_stones;
    game->result = game_outcome(game).result;
    if (game->result == RESULT_NONE)
        read_result(&psq, untimed_stones);
    return true;
}

/* A name that any reader could take for a move, a comment or a blank line gets a prefix. */
static void write_name(Buffer *out, const Game *game, Colour colour)
{
    char name[GAME_TEXT_SIZE];
    utf8_copy_line(name, sizeof name, game->names[colour]);
    const char *text = ascii_trim(name);
    char narrow[GAME_TEXT_SIZE];
    utf8_copy_line(narrow, sizeof narrow, text);
    const Row row = bare_row(ascii_narrow(narrow));
    const char *rest = row.text;
    int64_t number = 0;
    const bool is_numeric = looks_like_move(row.text) ||
                            !check_spreadsheet_row(row.text, &(Error){0}) ||
                            (ascii_scan_integer(&rest, &number) && (!*rest || number < 0));
    buffer_printf(out, "%s%s\r\n", is_numeric || *text == '#' || (*text && !row.text[0]) ? "_" : "",
                  *text ? text : colour_name(colour));
}

static int judge_result(const Game *game)
{
    if (game->result == RESULT_NONE)
        return JUDGED_UNFINISHED;
    if (game->result == RESULT_DRAW)
        return JUDGED_DRAW;
    const Colour first = (Colour)(game->opening_length % 2);
    return game->result == result_won_by(first) ? JUDGED_FIRST_WINS : JUDGED_SECOND_WINS;
}

/* Only the times tell where the opening ends. */
static int written_ms(const Game *game, int index)
{
    if (index < game->opening_length)
        return 0;
    return index == game->opening_length ? max_int(game->ms[index], 1) : game->ms[index];
}

bool psq_write(Buffer *out, const Game *game, Error *error)
{
    const Grid *grid = &game->position.grid;
    if (!game_is_in_free_play(game) && game->result == RESULT_NONE)
        return error_set(error, ".psq cannot hold an opening that is not finished: use SGF");
    if (!game_alternates_from_empty(game) || game->has_passed_twice)
        return error_set(error, ".psq cannot hold set-up stones or a pass: use SGF");

    buffer_printf(out, "Piskvorky %dx%d, 11:11, 0\r\n", grid->width, grid->height);
    for (int i = 0; i < game->position.moves.count; i++) {
        const Point point = position_pictured(&game->position, game->position.moves.points[i]);
        buffer_printf(out, "%d,%d,%d\r\n", point.x + 1, point.y + 1, written_ms(game, i));
    }
    write_name(out, game, BLACK);
    write_name(out, game, WHITE);
    const bool is_lost_out_of_turn = game->result == result_won_by(game->position.to_move) &&
                                     game_outcome(game).result == RESULT_NONE;
    const char *remark = game->opening_length > 0 && is_from_play(game) ? WITH_OPENING : "";
    buffer_printf(out, "-1\r\n%d,%s%s\r\n", judge_result(game), rule_name(game->position.rule),
                  is_lost_out_of_turn ? OUT_OF_TURN : remark);
    return true;
}

bool psq_read(TextReader *reader, const GameDefaults *defaults, Game *game, Error *error)
{
    return read_game(&(Reading){.reader = reader, .defaults = *defaults}, game, &(bool){0}, error);
}

bool psq_read_plain(TextReader *reader, Game *game)
{
    bool has_note = false;
    return read_game(&(Reading){.reader = reader, .defaults.rule = RULE_FREESTYLE}, game, &has_note,
                     &(Error){0}) &&
           !has_note;
}

static bool is_psq(TextReader *reader)
{
    return text_looks_ahead_at(reader, text_peek(reader, 0) == '"', HEADER_WORD);
}

static ReadStatus read_psq(Reading *reading, Game *game, Error *error)
{
    reading->is_last = true;
    return read_game(reading, game, &(bool){0}, error) ? READ_OK : READ_BAD;
}

static bool write_psq(Buffer *out, const Game *game, const GameTree *tree, const char *charset,
                      Error *error)
{
    (void)charset;
    (void)tree;
    return psq_write(out, game, error);
}

const GameFormat PSQ_FORMAT = {.name = ".psq",
                               .ending = ".psq",
                               .recognises = is_psq,
                               .read = read_psq,
                               .write = write_psq,
                               .holds = HOLDS_NAMES | HOLDS_RESULT | HOLDS_RULE | HOLDS_SIZE |
                                        HOLDS_TIMES};
