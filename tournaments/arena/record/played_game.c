#include "tournaments/arena/record/played_game.h"

#include "engine/platform/utf8.h"
#include "protocol/formats/ascii.h"
#include "protocol/formats/sgf_game.h"
#include "protocol/formats/sgf_write.h"
#include "tournaments/arena/game/checksum.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char SIDE_PROPERTIES[2][3] = {"XB", "XW"};
static const char LIMIT_PROPERTIES[2][3] = {"XL", "XM"};

static const char COMMAND_PROPERTIES[2][4] = {"XBC", "XWC"};
static const char TERM_PROPERTIES[2][4] = {"XBT", "XWT"};

static void write_known(Buffer *out, const char *name, const char *text)
{
    if (*text)
        sgf_write_property(out, name, text);
}

static void write_tournament(Buffer *out, const Tournament *tournament)
{
    const Schedule *schedule = &tournament->schedule;
    const Sprt *sprt = &tournament->sprt;
    buffer_printf(out,
                  "XT[version=%d id=%" PRId64 " seed=%" PRId64
                  " engines=%d games=%d rounds=%d gauntlet=%d cliorder=%d]",
                  PLAYED_GAME_VERSION, tournament->id, tournament->seed, schedule->engines,
                  schedule->games, schedule->rounds, schedule->is_gauntlet,
                  schedule->has_cli_order);
    if (tournament->anchor.is_set)
        buffer_printf(out, "XA[engine=%d elo=%.15g]", tournament->anchor.engine + 1,
                      tournament->anchor.elo);
    if (sprt->is_on)
        buffer_printf(out, "XS[elo0=%.15g elo1=%.15g alpha=%.15g beta=%.15g normalized=%d]",
                      sprt->elo0, sprt->elo1, sprt->alpha, sprt->beta, sprt->is_normalized);
}

static void write_thought(Buffer *out, const void *thoughts, int move)
{
    thought_write(out, (const Thought *)thoughts + move);
}

void played_game_write(Buffer *out, const PlayedGame *played)
{
    const Fixture fixture = played_game_fixture(played);
    sgf_write_root(out, &played->game);
    buffer_printf(out, "GN[%d]RO[%d.%d]", played->number + 1, fixture.round + 1,
                  fixture.game_in_round + 1);
    sgf_write_property(out, "DT", played->date);
    buffer_add_char(out, '\n');
    write_tournament(out, &played->tournament);
    if (played->slot != played->number)
        buffer_printf(out, "XN[%d]", played->slot + 1);
    write_known(out, "XO", played->terms);
    write_known(out, "XP", played->openings_path);
    write_known(out, "XH", played->machine);
    for (int colour = BLACK; colour <= WHITE; colour++) {
        const Side *side = &played->sides[colour];
        buffer_printf(out,
                      "%s[engine=%d replies=%d us=%" PRId64 " overrun=%" PRId64 " peak=%" PRId64
                      " errors=%" PRId64 " program=%" PRId64 "]",
                      SIDE_PROPERTIES[colour], side->engine + 1, side->reply_count,
                      side->thinking_us, side->overrun_us, side->peak_bytes, side->error_count,
                      side->checksum);
        sgf_write_property(out, LIMIT_PROPERTIES[colour], side->limits);
        write_known(out, TERM_PROPERTIES[colour], side->terms);
        write_known(out, COMMAND_PROPERTIES[colour], side->command);
    }
    if (played->forfeit != FORFEIT_NONE)
        sgf_write_property(out, "XF", forfeit_name(played->forfeit));
    buffer_add_char(out, '\n');
    sgf_write_annotated_moves(out, &played->game, write_thought, played->thoughts);
}

/* Reads the "key=value" words of one property, and remembers the first key that was bad. */
typedef struct {
    const char *text;
    const char *bad_key;
} Fields;

static const char *find_field(const Fields *fields, const char *key)
{
    const size_t length = strlen(key);
    for (const char *word = fields->text; word && (word = strstr(word, key)); word++)
        if ((word == fields->text || ascii_is_space(word[-1])) && word[length] == '=')
            return word + length + 1;
    return "";
}

static int64_t integer_field(Fields *fields, const char *key, int64_t min, int64_t max)
{
    const char *cursor = find_field(fields, key);
    int64_t value;
    if (ascii_scan_integer(&cursor, &value) && value >= min && value <= max)
        return value;
    if (!fields->bad_key)
        fields->bad_key = key;
    return min;
}

static int64_t optional_count(Fields *fields, const char *key)
{
    return *find_field(fields, key) ? integer_field(fields, key, 0, INT64_MAX) : 0;
}

static double number_field(const Fields *fields, const char *key)
{
    const char *text = find_field(fields, key);
    return *text ? strtod(text, NULL) : NAN;
}

static const char *root_text(const SgfTree *tree, const char *name)
{
    const char *text = sgf_find(tree, SGF_ROOT, name);
    return text ? text : "";
}

static void read_tournament(const SgfTree *tree, Fields *fields, int64_t version,
                            Tournament *tournament)
{
    *tournament = (Tournament){0};
    tournament->id = integer_field(fields, "id", 0, INT64_MAX);
    tournament->seed = integer_field(fields, "seed", 0, INT64_MAX);
    Schedule *schedule = &tournament->schedule;
    schedule->engines = (int)integer_field(fields, "engines", 2, MAX_ENGINES);
    schedule->games = (int)integer_field(fields, "games", 1, MAX_GAMES);
    schedule->rounds = (int)integer_field(fields, "rounds", 1, MAX_GAMES);
    schedule->is_gauntlet = integer_field(fields, "gauntlet", 0, 1);
    *schedule =
        schedule_with_order(*schedule, version == 1 || integer_field(fields, "cliorder", 0, 1));

    fields->text = root_text(tree, "XA");
    if (*fields->text) {
        const int engine = (int)integer_field(fields, "engine", 1, schedule->engines) - 1;
        tournament->anchor = (Anchor){true, engine, number_field(fields, "elo")};
        if (!(fabs(tournament->anchor.elo) <= MAX_RATING))
            fields->bad_key = "XA";
    }
    fields->text = root_text(tree, "XS");
    if (!*fields->text)
        return;
    tournament->sprt = (Sprt){.is_on = true,
                              .is_normalized = integer_field(fields, "normalized", 0, 1),
                              .elo0 = number_field(fields, "elo0"),
                              .elo1 = number_field(fields, "elo1"),
                              .alpha = number_field(fields, "alpha"),
                              .beta = number_field(fields, "beta")};
    if (!sprt_is_sound(&tournament->sprt) || schedule->engines != 2)
        fields->bad_key = "XS";
}

static void read_sides(const SgfTree *tree, Fields *fields, PlayedGame *played)
{
    for (int colour = BLACK; colour <= WHITE; colour++) {
        Side *side = &played->sides[colour];
        fields->text = root_text(tree, SIDE_PROPERTIES[colour]);
        side->engine = (int)integer_field(fields, "engine", 1, MAX_ENGINES) - 1;
        side->reply_count = (int)integer_field(fields, "replies", 0, MAX_POINTS);
        side->thinking_us = integer_field(fields, "us", 0, INT64_MAX);
        side->overrun_us = optional_count(fields, "overrun");
        side->error_count = optional_count(fields, "errors");
        side->checksum = optional_count(fields, "program");
        side->peak_bytes = optional_count(fields, "peak");
        side->command = root_text(tree, COMMAND_PROPERTIES[colour]);
        side->terms = root_text(tree, TERM_PROPERTIES[colour]);
        utf8_copy_line(side->limits, sizeof side->limits,
                       root_text(tree, LIMIT_PROPERTIES[colour]));
    }
    const char *forfeit = root_text(tree, "XF");
    played->forfeit = FORFEIT_NONE;
    for (int kind = FORFEIT_NONE; kind < FORFEIT_COUNT; kind++)
        if (ascii_equals(forfeit, forfeit_name((Forfeit)kind)))
            played->forfeit = (Forfeit)kind;
    if (*forfeit && (played->forfeit == FORFEIT_NONE || played->game.result == RESULT_DRAW))
        fields->bad_key = "XF";
}

static void read_thoughts(const SgfTree *tree, PlayedGame *played)
{
    const int count = played->game.position.moves.count;
    memset(played->thoughts, 0, (size_t)count * sizeof *played->thoughts);
    for (int node = SGF_ROOT, move = 0; node != SGF_NO_NODE && move < count;
         node = tree->nodes[node].first_child) {
        if (!sgf_find(tree, node, "B") && !sgf_find(tree, node, "W"))
            continue;
        const char *comment = sgf_find(tree, node, "C");
        thought_read(&played->thoughts[move++], comment ? comment : "");
    }
}

static int read_game_number(const SgfTree *tree, const char *name, Fields *fields)
{
    int64_t number;
    if (ascii_parse_integer(root_text(tree, name), &number) && number >= 1 && number <= MAX_GAMES)
        return (int)number - 1;
    fields->bad_key = name;
    return 0;
}

static bool fits_its_schedule(const PlayedGame *played)
{
    const int64_t length = schedule_length(&played->tournament.schedule);
    if (length > MAX_GAMES || played->slot >= length)
        return false;
    const Fixture fixture = played_game_fixture(played);
    const int black = played->sides[BLACK].engine != fixture.engines[0];
    return played->sides[BLACK].engine == fixture.engines[black] &&
           played->sides[WHITE].engine == fixture.engines[1 - black];
}

static bool read_properties(const SgfTree *tree, PlayedGame *played, Error *error)
{
    Fields fields = {root_text(tree, "XT"), NULL};
    if (!*fields.text)
        return error_set(error, "this game was not played by sente-arena");
    const int64_t version = integer_field(&fields, "version", 1, INT64_MAX);
    if (version > PLAYED_GAME_VERSION)
        return error_set(error, "this game has format %" PRId64 " and needs a newer sente-arena",
                         version);
    read_tournament(tree, &fields, version, &played->tournament);
    read_sides(tree, &fields, played);
    read_thoughts(tree, played);
    utf8_copy_line(played->date, sizeof played->date, root_text(tree, "DT"));
    played->terms = root_text(tree, "XO");
    played->openings_path = root_text(tree, "XP");
    played->machine = root_text(tree, "XH");
    played->number = read_game_number(tree, "GN", &fields);
    played->slot = *root_text(tree, "XN") ? read_game_number(tree, "XN", &fields) : played->number;
    if (played->game.result == RESULT_NONE)
        fields.bad_key = "RE";
    if (fields.bad_key)
        return error_set(error, "this game is damaged: %s is missing or wrong", fields.bad_key);
    return fits_its_schedule(played) ||
           error_set(error, "this game is damaged: it has no place in its own schedule");
}

bool played_game_read(const SgfTree *tree, PlayedGame *played, Error *error)
{
    const GameDefaults defaults = game_defaults();
    return sgf_read_game(tree, &defaults, &played->game, error) &&
           (read_properties(tree, played, error) || sgf_blame(tree, SGF_ROOT, error));
}

uint64_t played_game_key(const PlayedGame *played)
{
    const Game *game = &played->game;
    uint64_t key = grid_key(&game->position.grid, &game->position.moves).hash;
    for (int colour = BLACK; colour <= WHITE; colour++)
        key = hash_number(key, played->sides[colour].engine);
    key = hash_number(key, played_game_fixture(played).opener);
    return hash_number(hash_number(key, game->result), played->forfeit != FORFEIT_NONE);
}

bool played_game_check_builds(const PlayedGame *played, int64_t *checksums, Error *error)
{
    for (int colour = BLACK; colour <= WHITE; colour++) {
        const Side *side = &played->sides[colour];
        int64_t *known = &checksums[side->engine];
        if (*known == 0)
            *known = side->checksum;
        if (side->checksum != 0 && side->checksum != *known)
            return error_set(error,
                             "game %d was played by another build of %s, and the games of two "
                             "builds do not go into one folder",
                             played->number + 1, played->game.names[colour]);
    }
    return true;
}
