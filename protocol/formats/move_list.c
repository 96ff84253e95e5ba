#include "protocol/formats/move_list.h"

#include "protocol/formats/ascii.h"
#include "protocol/formats/move_line.h"
#include "protocol/formats/pos.h"
#include "protocol/formats/spreadsheet.h"

#include <string.h>

/* A file that starts with so many lines without a game is of no kind that we know. */
enum { MAX_STRANGE_LINES = 20 };

typedef struct {
    const char *line; /* Read, and not yet used. */
    LineKind kind;
    bool follows_blank;
    MoveTable table;         /* By the last header. */
    Buffer decoded, ordered; /* Where the line may be. */
    bool has_game;
    int strange_lines;
    Error errors[MAX_STRANGE_LINES]; /* Held back until a game shows that this is a move list. */
    int error_count, errors_given;
    int label;        /* Of the last game, where the games are numbered. */
    bool is_numbered; /* The last game's moves were. */
    Grid all_stones;  /* Of every game so far, */
    bool overlaps;    /* unless two of them share a point. */
    int64_t game_count;
} List;

/* Leaves the line in ASCII where it can be, and with its columns in order. */
static bool tidy_line(Reading *reading, Error *error)
{
    List *list = reading->state;
    if (reading->defaults.charset) {
        buffer_clear(&list->decoded);
        reading_decode(reading, list->line, &list->decoded);
        list->line = list->decoded.length ? ascii_narrow(list->decoded.bytes) : "";
    }
    buffer_clear(&list->ordered);
    if (move_table_order_row(&list->table, list->line, &list->ordered))
        list->line = buffer_text(&list->ordered);
    list->kind = move_line_kind(list->line);
    if (list->kind == LINE_WORDS)
        list->table = move_table_of(list->line);
    return !(list->decoded.has_failed || list->ordered.has_failed) ||
           error_set(error, "out of memory");
}

static ReadStatus look_at_line(Reading *reading, Error *error)
{
    List *list = reading->state;
    const int64_t next_line = text_line_number(reading->reader);
    while (!list->line) {
        const ReadStatus status = text_next_line(reading->reader, &list->line, error);
        list->follows_blank = text_line_number(reading->reader) > next_line + 1;
        list->kind = LINE_BLANK;
        if (status == READ_OK && !tidy_line(reading, error))
            return READ_FAILED;
        if (list->kind == LINE_BLANK)
            list->line = NULL;
        if (status != READ_OK)
            return status;
    }
    return READ_OK;
}

static bool play_line(const Reading *reading, LinePlay *play, const char *line, Error *error)
{
    if (move_line_play(play, line, error))
        return true;
    if (play->could_be_cells) {
        const Error cause = *error;
        error_set(error, "%s (numbers are read as offsets from the centre, not as cells)",
                  cause.message);
    }
    return text_blame_line(reading->reader, error);
}

static ReadStatus refuse_file(const Reading *reading, Error *error)
{
    const List *list = reading->state;
    if (list->error_count == 1)
        *error = list->errors[0];
    else if (list->error_count > 0)
        error_set(error, "%s; this is no file of games that Sente knows", list->errors[0].message);
    else
        error_set(error, "%s holds no position: it is no file of games that Sente knows",
                  text_name(reading->reader));
    return READ_FAILED;
}

/* Passes titles, and lines that only look like moves, up to the first line of moves. */
static ReadStatus find_first_game(Reading *reading, Game *game, Error *error)
{
    List *list = reading->state;
    for (; list->strange_lines < MAX_STRANGE_LINES; list->strange_lines++, list->line = NULL) {
        const ReadStatus status = look_at_line(reading, error);
        if (status == READ_END && list->strange_lines > 0)
            break;
        if (status != READ_OK)
            return status;
        const char *rest = NULL;
        if (list->kind == LINE_CELLS &&
            (list->strange_lines == 0 || move_line_number(list->line, &rest) == 1))
            return READ_OK;
        if (list->kind == LINE_WORDS)
            continue;
        game_start_by(game, &reading->defaults);
        LinePlay trial = {.position = &game->position};
        if (play_line(reading, &trial, list->line, &list->errors[list->error_count]))
            return READ_OK;
        list->error_count++;
    }
    return refuse_file(reading, error);
}

/* Words between numbered games are their titles. Among bare positions they are an error, which
 * keeps each answer beside its line. So is "J10 oops" where no game follows. */
static ReadStatus find_later_game(Reading *reading, Error *error)
{
    List *list = reading->state;
    ReadStatus status;
    Error doubt;
    bool has_doubt = false;
    while ((status = look_at_line(reading, error)) == READ_OK && list->kind == LINE_WORDS &&
           list->is_numbered) {
        if (move_line_starts_with_cell(list->line)) {
            has_doubt = true;
            error_set(&doubt, "'%.24s' may be a move or a title: number it, or remove the words",
                      list->line);
            text_blame_line(reading->reader, &doubt);
        }
        list->line = NULL;
    }
    if (status == READ_END && has_doubt) {
        *error = doubt;
        return READ_BAD;
    }
    if (status == READ_END)
        reading->assumed.many = list->game_count > 1 && !list->overlaps;
    return status;
}

static void note_stones(List *list, const Position *position)
{
    for (int i = 0; i < position->moves.count; i++) {
        const Point point = position->moves.points[i];
        list->overlaps |= list->all_stones.stones[point.y][point.x] != STONE_NONE;
        grid_set(&list->all_stones, point, STONE_BLACK);
    }
    list->game_count++;
}

/* In "1. h8i9j10", "2. h8h9", the numbers count games. In a game's later lines, one that fits
 * neither count is left for move_line_play to refuse. */
static bool goes_on(const Reading *reading, const LinePlay *play)
{
    const List *list = reading->state;
    const char *rest = NULL;
    const int number = move_line_number(list->line, &rest);
    if (reading->defaults.is_one_game)
        return true;
    if (list->kind == LINE_WORDS && !list->follows_blank && move_line_is_last_move(list->line))
        return true;
    if (list->kind == LINE_WORDS)
        return move_line_is_numbered_move(list->line) && move_line_continues(play, list->line);
    return list->kind == LINE_CELLS &&
           (move_line_continues(play, list->line) || (number > 1 && number != list->label + 1));
}

static ReadStatus read_game(Reading *reading, Game *game, Error *error)
{
    List *list = reading->state;
    if (!reading_start(reading, game, 0, 0, error))
        return READ_FAILED;
    LinePlay play = {.position = &game->position, .tree = &reading->tree};
    const char *rest = NULL;
    const int number = move_line_number(list->line, &rest);
    const bool is_label = number > 1 && number == list->label + 1;
    list->label = number;
    bool is_good = play_line(reading, &play, is_label ? rest : list->line, error);
    list->line = NULL;
    while (play.is_numbered || reading->defaults.is_one_game) {
        Error cause;
        const ReadStatus status = look_at_line(reading, &cause);
        if (status == READ_FAILED) {
            *error = cause;
            return status;
        }
        /* The rest of a bad game is passed over. */
        const bool is_rest = !is_good && status == READ_OK && list->kind == LINE_CELLS &&
                             move_line_number(list->line, &rest) != 1;
        if (status == READ_END || !(is_rest || goes_on(reading, &play)))
            break;
        is_good = is_good && play_line(reading, &play, list->line, error);
        list->line = NULL;
        list->label = -1;
    }
    list->is_numbered = play.is_numbered;
    list->overlaps |= play.is_numbered;
    note_stones(list, &game->position);
    reading->assumed = (Assumed){.rule = true, .offsets = play.could_be_cells};
    return is_good ? READ_OK : READ_BAD;
}

static ReadStatus read_list(Reading *reading, Game *game, Error *error)
{
    List *list = reading->state;
    const ReadStatus status =
        list->has_game ? find_later_game(reading, error) : find_first_game(reading, game, error);
    if (status != READ_OK)
        return status;
    list->has_game = true;
    if (list->errors_given == list->error_count)
        return read_game(reading, game, error);
    *error = list->errors[list->errors_given++];
    return READ_BAD;
}

/* In a pipe it looks no further than the first line, so that lines are answered as they come.
 * Elsewhere that line could be the title of SGF, or what is left of a .psq. */
static bool starts_with_moves(TextReader *reader)
{
    int ahead = 0;
    const PeekedLine line = text_peek_line(reader, &ahead);
    const LineKind kind = move_line_kind(line.text);
    if (strpbrk(line.text, "[<{") || line.text[0] == '#')
        return false;
    if (kind == LINE_OFFSETS)
        return !ascii_ends_with(text_name(reader), ".psq");
    return kind == LINE_CELLS &&
           (text_is_awaited(reader, TEXT_MAX_PEEK) || text_find_ahead(reader, "(;") < 0);
}

static bool write_list(Buffer *out, const Game *game, const GameTree *tree, const char *charset,
                       Error *error)
{
    (void)charset;
    (void)game;
    const Grid *grid = &tree->start.grid;
    bool has_setup = grid_count(grid, STONE_NONE) != grid->width * grid->height;
    for (int node = TREE_ROOT; (node = tree->nodes[node].first_child);)
        has_setup |= tree->nodes[node].kind == TREE_SETUP;
    if (has_setup || !tree->nodes[TREE_ROOT].first_child)
        return error_set(error, "a move list cannot hold %s: use SGF",
                         has_setup ? "set-up stones" : "a game without moves");
    Stone last = STONE_WHITE;
    for (int index = TREE_ROOT; (index = tree->nodes[index].first_child);) {
        const TreeNode *node = &tree->nodes[index];
        buffer_add(out, node->stone == last ? "pass " : "");
        buffer_add(out, node->kind == TREE_PASS ? "pass" : cell_name(node->point).text);
        buffer_add_char(out, node->first_child ? ' ' : '\n');
        last = (Stone)node->stone;
    }
    return true;
}

static void free_state(void *state)
{
    List *list = state;
    buffer_free(&list->decoded);
    buffer_free(&list->ordered);
}

const GameFormat MOVE_LIST_FORMAT = {.name = "a move list",
                                     .ending = ".txt",
                                     .recognises = starts_with_moves,
                                     .read = read_list,
                                     .state_bytes = sizeof(List),
                                     .free_state = free_state,
                                     .write = write_list,
                                     .holds = HOLDS_GAMES};
