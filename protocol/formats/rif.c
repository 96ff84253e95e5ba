#include "protocol/formats/rif.h"

#include "engine/platform/key_map.h"
#include "engine/platform/minmax.h"
#include "engine/platform/utf8.h"
#include "protocol/formats/ascii.h"
#include "protocol/formats/move_line.h"
#include "protocol/formats/opening_words.h"
#include "protocol/formats/xml.h"

#include <inttypes.h>
#include <string.h>

typedef enum { TABLE_PLAYERS, TABLE_TOURNAMENTS, TABLE_RULES, TABLE_COUNT } Table;

typedef struct {
    Xml xml;
    KeyMap ids[TABLE_COUNT]; /* To an offset into `names`, which starts with an empty one. */
    Buffer names;
    OpeningNotes notes; /* Of the game that is being read. */
    char charset[40];
    bool is_open; /* <database> has not been closed. */
} Database;

static bool is_rif(TextReader *reader)
{
    return text_peek(reader, 0) == '<' && text_find_ahead(reader, "<database") >= 0;
}

static const char *attribute(Reading *reading, const char *name)
{
    return xml_attribute(&((Database *)reading->state)->xml, reading, name);
}

static bool add_name(Reading *reading, Table table, Error *error)
{
    Database *database = reading->state;
    Buffer *names = &database->names;
    int64_t id = 0;
    if (!ascii_parse_integer(attribute(reading, "id"), &id))
        return true;
    if (database->ids[table].count == RIF_MAX_NAMES || names->length > RIF_MAX_NAME_BYTES)
        return error_set(error, "more than %d names in a table, or %d bytes in all", RIF_MAX_NAMES,
                         RIF_MAX_NAME_BYTES);
    if (!key_map_reserve(&database->ids[table]))
        return error_set(error, "out of memory");
    buffer_add_char(names, '\0');
    const size_t start = names->length;
    *key_map_at(&database->ids[table], (uint64_t)id) = start;
    buffer_add(names, attribute(reading, "name"));
    const char *surname = attribute(reading, "surname");
    buffer_add(names, *surname && names->length > start ? " " : "");
    buffer_add(names, surname);
    return !names->has_failed || error_set(error, "out of memory");
}

/* The name that this attribute of the game refers to, or "". */
static const char *look_up(Reading *reading, Table table, const char *name)
{
    Database *database = reading->state;
    KeyMap *ids = &database->ids[table];
    int64_t id = 0;
    if (!ascii_parse_integer(attribute(reading, name), &id) || ids->count >= RIF_MAX_NAMES ||
        !key_map_reserve(ids))
        return "";
    return buffer_text(&database->names) + *key_map_at(ids, (uint64_t)id);
}

/* The table of rules names opening rules: those of renju, and "Gomoku - Swap 2" and its like. */
static Rule rule_named(Reading *reading, const char *name)
{
    Rule rule = RULE_RENJU;
    if (reading->defaults.forces_rule || !*name) {
        reading->assumed.rule = true;
        game_defaults_prefer(&reading->defaults, RULE_RENJU);
        return reading->defaults.rule;
    }
    if (ascii_contains(name, "gomoku"))
        return ascii_contains(name, "free") ? RULE_FREESTYLE : RULE_STANDARD;
    reading->assumed.rule = !rule_find_in_text(name, &rule) || rule != RULE_RENJU;
    return RULE_RENJU;
}

static GameResult result_of(const char *score)
{
    if (strcmp(score, "0.5") == 0 || strcmp(score, "0,5") == 0)
        return RESULT_DRAW;
    if (strcmp(score, "1") == 0 || strcmp(score, "1.0") == 0)
        return RESULT_BLACK_WINS;
    return strcmp(score, "0") == 0 || strcmp(score, "0.0") == 0 ? RESULT_WHITE_WINS : RESULT_NONE;
}

/* The opening's rule, swaps and offered fifth moves. */
static bool read_opening(Reading *reading, const Game *game, Error *error)
{
    Position offers = game->position;
    LinePlay play = {.position = &offers};
    if (!move_line_play(&play, attribute(reading, "alt"), error))
        return error_prefix(error, "the offered moves");
    OpeningNotes *notes = &((Database *)reading->state)->notes;
    const char *rule = look_up(reading, TABLE_RULES, "rule");
    *notes = opening_notes_parse(rule, attribute(reading, "swap"));
    for (; notes->offer_count < min_int(offers.moves.count, MAX_OFFERS); notes->offer_count++)
        notes->offers[notes->offer_count] = offers.moves.points[notes->offer_count];
    return (reading_add_detail(reading, TREE_ROOT, "OR", rule) &&
            reading_add_detail(reading, TREE_ROOT, "SW", attribute(reading, "swap")) &&
            reading_add_offers(reading, &offers.moves)) ||
           error_set(error, "out of memory");
}

static bool start_game(Reading *reading, Game *game, Error *error)
{
    if (!reading_start(reading, game, DEFAULT_SIDE, DEFAULT_SIDE, error))
        return false;
    reading->tree.start.rule = game->position.rule =
        rule_named(reading, look_up(reading, TABLE_RULES, "rule"));
    utf8_copy_line(game->names[BLACK], GAME_TEXT_SIZE, look_up(reading, TABLE_PLAYERS, "black"));
    utf8_copy_line(game->names[WHITE], GAME_TEXT_SIZE, look_up(reading, TABLE_PLAYERS, "white"));
    game->result = result_of(attribute(reading, "bresult"));
    const char *event = look_up(reading, TABLE_TOURNAMENTS, "tournament");
    if (!reading_add_detail(reading, TREE_ROOT, "EV", event) ||
        !reading_add_detail(reading, TREE_ROOT, "RO", attribute(reading, "round")))
        return error_set(error, "out of memory");
    return read_opening(reading, game, error);
}

static bool read_part(Reading *reading, LinePlay *play, Error *error)
{
    Xml *xml = &((Database *)reading->state)->xml;
    if (xml_is(xml, "/move"))
        return move_line_play(play, xml_text(xml, reading), error);
    const char *note = xml_is(xml, "/info") ? xml_text(xml, reading) : "";
    return !*note || tree_add_note(&reading->tree, TREE_ROOT, NOTE_COMMENT, (Point){0, 0}, note) ||
           error_set(error, "out of memory");
}

static ReadStatus blame(const Reading *reading, int64_t line, ReadStatus status, Error *error)
{
    error_prefix(error, "%s:%" PRId64, text_name(reading->reader), line);
    return status;
}

static ReadStatus read_game(Reading *reading, Game *game, Error *error)
{
    Xml *xml = &((Database *)reading->state)->xml;
    const int64_t line = text_line_number(reading->reader);
    bool is_good = start_game(reading, game, error);
    LinePlay play = {.position = &game->position, .tree = &reading->tree};
    for (bool has_ended = xml->is_empty; !has_ended; has_ended = xml_is(xml, "/game")) {
        const ReadStatus status = xml_next(xml, reading->reader, error);
        if (status == READ_FAILED)
            return status;
        if (status == READ_END || xml_is(xml, "game")) {
            error_set(error, "the game has no </game>");
            return blame(reading, line, READ_CUT, error);
        }
        is_good = is_good && read_part(reading, &play, error);
    }
    if (is_good)
        game_follow_notes(game, &((Database *)reading->state)->notes);
    return is_good ? READ_OK : blame(reading, line, READ_BAD, error);
}

static bool read_other_tag(Reading *reading, Error *error)
{
    static const char *const ROWS[TABLE_COUNT] = {"player", "tournament", "rule"};
    Database *database = reading->state;
    const Xml *xml = &database->xml;
    if (xml_is(xml, "?xml") && *attribute(reading, "encoding")) {
        utf8_copy_line(database->charset, sizeof database->charset, attribute(reading, "encoding"));
        if (!ascii_starts_with(database->charset, "UTF"))
            reading->defaults.charset = database->charset;
    }
    if (xml_is(xml, "database") || xml_is(xml, "/database"))
        database->is_open = xml_is(xml, "database") && !xml->is_empty;
    for (int table = 0; table < TABLE_COUNT; table++)
        if (xml_is(xml, ROWS[table]))
            return add_name(reading, (Table)table, error);
    return true;
}

static ReadStatus read_rif(Reading *reading, Game *game, Error *error)
{
    Database *database = reading->state;
    for (;;) {
        const ReadStatus status = xml_next(&database->xml, reading->reader, error);
        if (status == READ_END && database->is_open) {
            error_set(error, "the file ends before </database>");
            return blame(reading, text_line_number(reading->reader), READ_CUT, error);
        }
        if (status != READ_OK)
            return status;
        if (xml_is(&database->xml, "game"))
            return read_game(reading, game, error);
        if (!read_other_tag(reading, error))
            return blame(reading, text_line_number(reading->reader), READ_FAILED, error);
    }
}

static void free_state(void *state)
{
    Database *database = state;
    xml_free(&database->xml);
    for (int table = 0; table < TABLE_COUNT; table++)
        key_map_free(&database->ids[table]);
    buffer_free(&database->names);
}

const GameFormat RIF_FORMAT = {.name = "RenjuNet's .rif",
                               .ending = ".rif",
                               .recognises = is_rif,
                               .read = read_rif,
                               .state_bytes = sizeof(Database),
                               .free_state = free_state};
