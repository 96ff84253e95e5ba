#include "protocol/formats/playok.h"

#include "engine/platform/utf8.h"
#include "protocol/formats/ascii.h"
#include "protocol/formats/pos.h"

#include <stdio.h>
#include <string.h>

enum { FIFTH = 4 /* Its index. */ };

/* The tags and the result call the first seat Black, whichever colour it ends up with. */
typedef struct {
    Buffer value;
    char seats[2][GAME_TEXT_SIZE];
    char event[GAME_TEXT_SIZE], date[GAME_TEXT_SIZE];
    GameResult result;
    int side;
    int turns, black_seat;
    MoveList stones, offers;
} Table;

static bool is_at_tag(TextReader *reader, int ahead)
{
    if (text_peek(reader, ahead) != '[')
        return false;
    const int end = text_letters_end(reader, ahead + 1);
    return end > ahead + 1 && text_peek(reader, text_spaces_end(reader, end)) == '"';
}

static bool is_playok(TextReader *reader)
{
    return is_at_tag(reader, 0) || text_find_ahead(reader, "[GameType ") >= 0;
}

static bool parse_result(const char *text, GameResult *result)
{
    static const char *const RESULTS[] = {[RESULT_NONE] = "*",
                                          [RESULT_BLACK_WINS] = "1-0",
                                          [RESULT_WHITE_WINS] = "0-1",
                                          [RESULT_DRAW] = "1/2-1/2"};
    for (int i = RESULT_NONE; i <= RESULT_DRAW; i++) {
        if (strcmp(text, RESULTS[i]) == 0) {
            *result = (GameResult)i;
            return true;
        }
    }
    return false;
}

static bool read_tag(Reading *reading, const char *line, Error *error)
{
    Table *table = reading->state;
    const char *open = strchr(line, '"');
    const char *close = strrchr(line, '"');
    if (open == close)
        return error_set(error, "'%.40s' is not a tag such as [Black \"ann\"]", line);
    char stored[GAME_TEXT_SIZE];
    (void)snprintf(stored, sizeof stored, "%.*s", (int)(close - open - 1), open + 1);
    buffer_clear(&table->value);
    reading_decode(reading, stored, &table->value);
    const char *value = buffer_text(&table->value);

    const struct {
        const char *start;
        char *target;
    } texts[] = {{"[Black", table->seats[0]},
                 {"[White", table->seats[1]},
                 {"[Event", table->event},
                 {"[Date", table->date}};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        if (ascii_starts_with(line, texts[i].start) &&
            !ascii_is_letter(line[strlen(texts[i].start)]) && strcmp(value, "?") != 0)
            utf8_copy_line(texts[i].target, GAME_TEXT_SIZE, value);
    if (ascii_starts_with(line, "[Result"))
        parse_result(value, &table->result);
    if (!ascii_starts_with(line, "[GameType"))
        return true;
    table->side = DEFAULT_SIDE;
    const char *comma = strrchr(value, ',');
    return !comma || size_parse(comma + 1, &table->side, &table->side, error);
}

/* Old renju games list both offered fifth moves, then the chosen one again. */
static bool add_stone(Table *table, Point point, Error *error)
{
    MoveList *stones = &table->stones;
    if (stones->count == FIFTH + 2 && table->offers.count == 0 &&
        (point_equals(point, stones->points[FIFTH]) ||
         point_equals(point, stones->points[FIFTH + 1]))) {
        moves_add(&table->offers, stones->points[FIFTH]);
        moves_add(&table->offers, stones->points[FIFTH + 1]);
        stones->count = FIFTH;
    } else {
        table->black_seat = (table->turns + stones->count) % 2;
    }
    if (stones->count == MAX_POINTS)
        return error_set(error, "more moves than the board has points");
    moves_add(stones, point);
    return true;
}

static bool read_word(Table *table, const char *word, Error *error)
{
    Point point;
    if (parse_result(word, &table->result))
        return true;
    const size_t digits = strspn(word, "0123456789");
    if (digits > 0 && word[digits] == '.')
        word += digits + 1;
    if (!*word)
        return true;
    if (ascii_equals(word, "black") || ascii_equals(word, "white"))
        table->black_seat = (table->turns + ascii_equals(word, "white")) % 2;
    else if (cell_parse(word, &point)
                 ? !add_stone(table, point, error)
                 : strcmp(word, "--") != 0 &&
                       !error_set(error, "'%s' is neither a cell, a colour nor --", word))
        return false;
    table->turns ^= 1;
    return true;
}

static bool read_turns(Table *table, const char *line, Error *error)
{
    while (*(line = ascii_skip_spaces(line))) {
        char word[24];
        const size_t length = strcspn(line, " \t");
        (void)snprintf(word, sizeof word, "%.*s", (int)length, line);
        if (!read_word(table, word, error))
            return false;
        line += length;
    }
    return true;
}

/* To the end of the game, even after an error, so that the next one can be read. */
static ReadStatus read_lines(Reading *reading, Error *error)
{
    Table *table = reading->state;
    TextReader *reader = reading->reader;
    ReadStatus result = READ_END;
    for (bool has_turns = false;;) {
        text_skip_blanks(reader);
        const bool is_tag = is_at_tag(reader, 0);
        if (is_tag && (has_turns || (table->side && text_looks_at(reader, "[Event "))))
            return result;
        const char *line = NULL;
        const ReadStatus status = text_next_line(reader, &line, error);
        if (status != READ_OK)
            return status == READ_END ? result : status;
        if (result == READ_END && !is_tag) /* A title. */
            continue;
        has_turns |= !is_tag;
        if (result == READ_BAD)
            continue;
        const bool is_read = is_tag ? read_tag(reading, text_whole_line(reader), error)
                                    : read_turns(table, line, error);
        result = is_read || text_blame_line(reader, error) ? READ_OK : READ_BAD;
    }
}

static bool make_game(Reading *reading, Game *game, Error *error)
{
    const Table *table = reading->state;
    if (!reading_start(reading, game, table->side, table->side, error))
        return false;
    if (table->offers.count > 0 && !reading->defaults.forces_rule)
        reading->tree.start.rule = game->position.rule = RULE_RENJU;
    reading->assumed.rule = true;
    for (int i = 0; i < table->stones.count; i++)
        if (!reading_add_move(reading, game, table->stones.points[i], error))
            return false;
    memcpy(game->names[BLACK], table->seats[table->black_seat], GAME_TEXT_SIZE);
    memcpy(game->names[WHITE], table->seats[!table->black_seat], GAME_TEXT_SIZE);
    game->result = table->result;
    if (table->result == RESULT_BLACK_WINS || table->result == RESULT_WHITE_WINS)
        game->result =
            result_won_by((Colour)(table->black_seat ^ (table->result == RESULT_WHITE_WINS)));
    return (reading_add_detail(reading, TREE_ROOT, "EV", table->event) &&
            reading_add_detail(reading, TREE_ROOT, "DT", table->date) &&
            reading_add_offers(reading, &table->offers)) ||
           error_set(error, "out of memory");
}

static ReadStatus read_playok(Reading *reading, Game *game, Error *error)
{
    Table *table = reading->state;
    *table = (Table){.value = table->value};
    const ReadStatus status = read_lines(reading, error);
    if (status == READ_END || status == READ_FAILED)
        return status;
    if (!table->side) {
        error_set(error, "this is PGN without the GameType of a game from PlayOK");
        text_blame_line(reading->reader, error);
        return READ_FAILED;
    }
    return status == READ_OK &&
                   (make_game(reading, game, error) || text_blame_line(reading->reader, error))
               ? READ_OK
               : READ_BAD;
}

static void free_state(void *state)
{
    buffer_free(&((Table *)state)->value);
}

const GameFormat PLAYOK_FORMAT = {.name = "PlayOK's text",
                                  .recognises = is_playok,
                                  .read = read_playok,
                                  .state_bytes = sizeof(Table),
                                  .free_state = free_state};
