#include "protocol/formats/psq.h"

#include "engine/platform/utf8.h"
#include "protocol/formats/ascii.h"
#include "protocol/formats/names.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

/* Two names, a status, and the judge's result. */
enum { MAX_TRAILER_LINES = 4 };

static const char HEADER_WORD[] = "Piskvorky";

typedef struct {
    TextReader *reader;
    Game *game;
    bool keeps_rule;
    bool is_second_name_black;
    bool has_illegal_move;
    Error illegal_move;
    int trailer_lines, name_count;
    bool has_status, is_draw;
} Psq;

typedef struct {
    int64_t x, y, ms;
} MoveLine;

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
    utf8_copy_line(size, sizeof size, rest);
    size[strcspn(size, ",")] = '\0';
    int width = defaults->width;
    int height = defaults->height;
    if (!defaults->forces_size && !size_parse(size, &width, &height, error))
        return false;
    game_start(psq->game, defaults->rule, width, height);

    const char *last_comma = strrchr(rest, ',');
    int64_t starter = 0;
    psq->is_second_name_black =
        last_comma && ascii_parse_integer(last_comma + 1, &starter) && starter == 1;
    return true;
}

static bool parse_move_line(const char *line, MoveLine *move)
{
    *move = (MoveLine){0};
    if (!ascii_scan_integer(&line, &move->x) || !ascii_scan_letter(&line, ',') ||
        !ascii_scan_integer(&line, &move->y))
        return false;
    if (ascii_scan_letter(&line, ','))
        ascii_scan_integer(&line, &move->ms);
    return !*line;
}

static bool read_move(Psq *psq, const MoveLine *move, Error *error)
{
    const Grid *grid = &psq->game->setup;
    if (move->x < 1 || move->x > grid->width || move->y < 1 || move->y > grid->height)
        return error_set(error,
                         "%" PRId64 ",%" PRId64 " is off the %dx%d board (cells count from 1)",
                         move->x, move->y, grid->width, grid->height);
    const Point point = {(int)move->x - 1, (int)move->y - 1};
    const int ms = move->ms >= 0 && move->ms <= INT_MAX ? (int)move->ms : 0;
    if (!game_play(psq->game, point, ms, &psq->illegal_move)) {
        psq->has_illegal_move = true;
        text_blame_line(psq->reader, &psq->illegal_move);
    }
    return true;
}

/* A status is one number, and the judge's result a number and a league. The rest are names. */
static void read_trailer_line(Psq *psq, const char *line)
{
    const char *rest = line;
    int64_t number = 0;
    const bool has_number = ascii_scan_integer(&rest, &number);
    if (has_number && psq->has_status && ascii_scan_letter(&rest, ',')) {
        psq->is_draw = number == 0;
        if (!psq->keeps_rule && !ascii_is_digit(*ascii_skip_spaces(rest)))
            game_rule_from_text(rest, &psq->game->rule);
    } else if (has_number && !*rest && (psq->name_count == 2 || number < 0)) {
        psq->has_status = true;
    } else if (psq->name_count < 2) {
        const int colour = psq->name_count++ ^ psq->is_second_name_black;
        utf8_copy_line(psq->game->names[colour], GAME_TEXT_SIZE, line);
    }
}

/* Piskvork takes any other line as the end of the moves. Where a damaged move would so pass as a
 * name, the game would be cut short in silence. */
static bool looks_like_move(const char *line)
{
    int64_t number = 0;
    return ascii_scan_integer(&line, &number) && ascii_scan_letter(&line, ',') &&
           (!*line || ascii_scan_integer(&line, &number));
}

static bool refuse_move_line(const Psq *psq, const char *line, Error *error)
{
    error_set(error, "'%.40s' is not a move such as 8,8,250", line);
    return text_blame_line(psq->reader, error);
}

static bool read_body(Psq *psq, Error *error)
{
    Error break_in_moves = {""};
    for (;;) {
        const char *line = NULL;
        const ReadStatus status = text_next_line(psq->reader, &line, error);
        if (status != READ_OK)
            return status == READ_END;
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
        if (psq->trailer_lines == 0 && looks_like_move(line))
            return refuse_move_line(psq, line, error);
        if (psq->trailer_lines == 0)
            refuse_move_line(psq, line, &break_in_moves);
        if (++psq->trailer_lines > MAX_TRAILER_LINES || (psq->has_status && is_header(line))) {
            error_set(error, "the text goes on after the game; a .psq file holds only one");
            return text_blame_line(psq->reader, error);
        }
        read_trailer_line(psq, line);
    }
}

bool psq_read(TextReader *reader, const GameDefaults *defaults, Game *game, Error *error)
{
    Psq psq = {.reader = reader, .game = game, .keeps_rule = defaults->forces_rule};
    const char *header = NULL;
    const ReadStatus status = text_next_line(reader, &header, error);
    if (status == READ_FAILED)
        return false;
    if (!read_header(&psq, status == READ_OK ? header : "", defaults, error))
        return text_blame_line(reader, error);
    if (!read_body(&psq, error))
        return false;

    game->result = game_outcome(game).result;
    if (game->result == RESULT_NONE && psq.has_illegal_move) {
        game->result = result_won_by(opponent(game->to_move));
        utf8_copy_line(game->reason, sizeof game->reason, "a move on an occupied cell");
    } else if (game->result == RESULT_NONE && psq.is_draw) {
        game->result = RESULT_DRAW;
    }
    return true;
}

/* A name that any reader could take for a move, a comment or a blank line gets a prefix. */
static void write_name(Buffer *out, const Game *game, Colour colour)
{
    char name[GAME_TEXT_SIZE];
    utf8_copy_line(name, sizeof name, game->names[colour]);
    const char *text = ascii_trim(name);
    const char *rest = text;
    int64_t number = 0;
    const bool is_numeric =
        ascii_scan_integer(&rest, &number) && (!*rest || ascii_scan_letter(&rest, ','));
    buffer_printf(out, "%s%s\r\n", is_numeric || *text == '#' ? "_" : "",
                  *text ? text : colour_name(colour));
}

/* 1 when the side that moved first after the opening won, 2 for the other, and 0 for a draw. The
 * judge has no number for an unfinished game. */
static int judge_result(const Game *game)
{
    if (game->result == RESULT_NONE)
        return -1;
    if (game->result == RESULT_DRAW)
        return 0;
    return game->result == result_won_by((Colour)(game->opening_length % 2)) ? 1 : 2;
}

bool psq_write(Buffer *out, const Game *game, Error *error)
{
    const Grid *grid = &game->setup;
    if (game->open_swap2 != SWAP2_NOT_OPEN)
        return error_set(error, ".psq cannot hold a Swap2 choice that is still open: use SGF");
    if (!game_alternates_from_empty(game))
        return error_set(error, ".psq cannot hold set-up stones or a pass: use SGF");

    buffer_printf(out, "Piskvorky %dx%d, 11:11, 0\r\n", grid->width, grid->height);
    for (int i = 0; i < game->move_count; i++) {
        const GameMove *move = &game->moves[i];
        buffer_printf(out, "%d,%d,%d\r\n", move->point.x + 1, move->point.y + 1, move->ms);
    }
    write_name(out, game, BLACK);
    write_name(out, game, WHITE);
    buffer_printf(out, "-1\r\n%d,%s\r\n", judge_result(game), rule_name(game->rule));
    return true;
}
