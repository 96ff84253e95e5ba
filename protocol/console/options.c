#include "protocol/console/options.h"

#include "engine/game/opening_notes.h"
#include "engine/platform/text.h"
#include "engine/player/limits.h"
#include "protocol/formats/ascii.h"
#include "protocol/formats/opening_words.h"
#include "protocol/formats/searches.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_MEMORY_MB = 128, MAX_MEMORY_MB = 1 << 20, MAX_DEPTH = MAX_POINTS };

static const int64_t MAX_NODES = INT64_C(1000000000000000);

/* A person's own defaults. One that is empty counts as not set. */
static const char *from_environment(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static bool parse_rule(const char *rule, GameDefaults *game, Error *error)
{
    const char *own = from_environment("SENTE_RULE");
    game->forces_rule = rule != NULL;
    game->has_own_rule = own != NULL;
    if (rule)
        return rule_parse(rule, &game->rule, error);
    return !own || rule_parse(own, &game->rule, error) || error_prefix(error, "SENTE_RULE");
}

static bool parse_rows(const char *rows, GameDefaults *game, Error *error)
{
    const char *text = rows ? rows : from_environment("SENTE_ROWS");
    if (text && ascii_equals(text, "bottom"))
        game->rows = ROWS_FROM_BOTTOM;
    else if (text && !ascii_equals(text, "top"))
        return error_set(error, "%s is top or bottom, not '%.40s'", rows ? "--rows" : "SENTE_ROWS",
                         text);
    return true;
}

static bool parse_size(const char *size, GameDefaults *game, Error *error)
{
    game->forces_size = size != NULL;
    return !size || size_parse(size, &game->width, &game->height, error);
}

static bool check_charset(const char *name, Error *error)
{
    Charset *charset = name ? charset_open(name) : NULL;
    const bool is_known = !name || charset;
    charset_close(charset);
    return is_known ||
           error_set(error, "unknown charset '%.40s': name one such as GBK, Shift_JIS or CP1251",
                     name);
}

static void remove_flag(Flag *table, const char *name)
{
    while (table->name && strcmp(table->name, name) != 0)
        table++;
    for (; table->name; table++)
        table[0] = table[1];
}

bool options_parse(Invocation *invocation, const Flag *own, Options *options, ExitStatus *status)
{
    return options_parse_without(invocation, own, (const char *const[]){NULL}, options, status);
}

bool options_parse_without(Invocation *invocation, const Flag *own, const char *const *unused,
                           Options *options, ExitStatus *status)
{
    *options = (Options){.game = game_defaults()};
    const char *rule = NULL;
    const char *size = NULL;
    const char *rows = NULL;
    Selection *selection = &options->selection;
    int64_t depth = 0;
    int64_t threads = 1;
    int64_t memory_mb = DEFAULT_MEMORY_MB;
    int evaluator = EVALUATOR_NETWORK;
    int search = SEARCH_PVS;
    Flag common[] = {
        {"--rule", "RULE", "freestyle (default), standard, renju, caro or caro6", .text = &rule},
        {"--size", "N", "the board, as 15 (default) or 20x15", .text = &size},
        {"--rows", "top|bottom", "where row 1 is (default top; players' programs use bottom)",
         .text = &rows},
        {"--game", "N", "only this game of a file", .integer = &selection->game, .min = 1,
         .max = INT32_MAX},
        {"--player", "NAME", "only this person's games", .text = &selection->player},
        {"--after", "N", "the position after N of the game's moves",
         .is_given = &selection->stops_early, .small_integer = &selection->after,
         .max = MAX_POINTS},
        {"--then", "MOVES", "play these moves on from there", .text = &selection->then},
        {"--one-game", NULL, "a move list's lines are one game",
         .is_given = &options->game.is_one_game},
        {"--charset", "NAME", "of a file's text, such as GBK (default UTF-8)",
         .text = &options->game.charset},
        {"--time", "TIME", "for one position: milliseconds, or as 10s or 2m",
         .duration = &options->limits.turn_ms, .min = 1, .max = MAX_TIME_MS},
        {"--nodes", "N", "nodes for one position", .integer = &options->limits.nodes, .min = 1,
         .max = MAX_NODES},
        {"--depth", "N", "the deepest search", .integer = &depth, .min = 1, .max = MAX_DEPTH},
        {"--threads", "N", "threads to search with (default 1)", .integer = &threads, .min = 1,
         .max = MAX_SEARCH_THREADS},
        {"--memory", "MB", "megabytes for the search's table (default: up to 128)",
         .is_given = &options->has_memory, .integer = &memory_mb, .min = 1, .max = MAX_MEMORY_MB},
        {"--search", SEARCH_CHOICES, "alpha-beta or Monte Carlo tree search (default pvs)",
         .choice = &search},
        {"--evaluator", "network|shapes", "what judges positions (default network)",
         .is_given = &options->has_evaluator, .choice = &evaluator},
        {"--weights", "FILE", "a network to use in place of the built-in ones",
         .text = &options->weights},
        {"--json", NULL, "print one JSON object to a line", .is_given = &options->is_json},
        {0},
    };
    for (; *unused; unused++)
        remove_flag(common, *unused);
    const Flag *const tables[] = {own ? own : common, own ? common : NULL, NULL};
    if (!invocation_parse(invocation, tables, status))
        return false;

    Error error;
    if (!parse_rule(rule, &options->game, &error) || !parse_size(size, &options->game, &error) ||
        !parse_rows(rows, &options->game, &error) ||
        !check_charset(options->game.charset, &error)) {
        *status = invocation_misuse(invocation, "%s", error.message);
        return false;
    }
    if (options->weights && evaluator != EVALUATOR_NETWORK) {
        *status = invocation_misuse(invocation, "--weights needs --evaluator network");
        return false;
    }
    if (invocation->count == 0 &&
        (selection->game || selection->player || selection->stops_early || selection->then)) {
        *status = invocation_misuse(
            invocation, "--game, --player, --after and --then need a game or a position");
        return false;
    }
    options->limits.depth = (int)depth;
    options->player = (PlayerSettings){.search = SEARCHES[search].create,
                                       .evaluator = (EvaluatorKind)evaluator,
                                       .table_bytes = (size_t)memory_mb << 20,
                                       .threads = (int)threads};
    return true;
}

bool options_set_opening(Options *options, const char *name, Error *error)
{
    GameDefaults *game = &options->game;
    if (name && !opening_rule_parse(name, &options->opening.rule, error))
        return false;
    if (options->opening.rule != OPENING_FREE && !game->forces_rule) {
        game->rule = opening_usual_rule(options->opening.rule);
        game->has_own_rule = true;
    }
    return opening_rule_check_size(options->opening.rule, game->width, game->height, error);
}

bool options_apply_opening(const Options *options, Game *game, Error *error)
{
    const OpeningNotes *given = &options->opening;
    const char *title = opening_rule_title(given->rule);
    const bool has_offers = given->declared > 0 || given->offer_count > 0;
    if (given->rule == OPENING_FREE || (given->rule == game->opening.rule && !has_offers))
        return true;
    if (game->opening.rule != OPENING_FREE && game->opening.rule != given->rule)
        return error_set(error, "the game is under %s, not %s",
                         opening_rule_title(game->opening.rule), title);
    const Grid *grid = &game->position.grid;
    if (!opening_rule_check_size(given->rule, grid->width, grid->height, error))
        return false;
    if (game_follow_notes(game, given))
        return game->opening.now.offer_count >= given->offer_count ||
               error_set(error, "%s has %d offers here, not %d", title,
                         game->opening.now.offer_count, given->offer_count);
    /* A fifth stone that is too far out for a single move was one of Taraguchi's ten. */
    const Opening start = opening_start(given->rule);
    const OpeningStep *declaration = opening_step_ahead(&start, ACTION_DECLARE);
    if (!has_offers && declaration && game->position.moves.count > STONES_BEFORE_OFFERS &&
        game_follow_notes(game, &(OpeningNotes){given->rule, .declared = declaration->fewest}))
        return true;
    /* With one offer declared, it shows whether the stones themselves are at fault. */
    Game trial = *game;
    if (!game_follow_notes(&trial, &(OpeningNotes){given->rule, .declared = 1}) &&
        !game_follow_notes(&trial, &(OpeningNotes){.rule = given->rule}))
        return error_set(error, "these stones are no opening of %s", title);
    return has_offers ? error_set(error,
                                  "%s does not allow these offers: they must be as many as "
                                  "it asks for, on empty points, and no two symmetric",
                                  title)
                      : error_set(error,
                                  "%s needs the number of offers that was declared: give it to "
                                  "`analyze` by --offers, or leave out the stones after it",
                                  title);
}

Limits options_limits(const Options *options, int64_t default_ms)
{
    Limits limits = options->limits;
    if (!limits.turn_ms && !limits.nodes && !limits.depth)
        limits.turn_ms = default_ms;
    return limits;
}

Limits options_node_limits(const Options *options, int64_t default_nodes)
{
    const Limits limits = options_limits(options, 0);
    return limits.turn_ms || limits.nodes || limits.depth ? limits
                                                          : (Limits){.nodes = default_nodes};
}

PlayerSettings options_settings(const Options *options, Limits limits)
{
    PlayerSettings settings = options->player;
    if (!options->has_memory)
        settings.table_bytes =
            budget_table_bytes((MemoryBudget){.threads = settings.threads}, &limits, 0);
    return settings;
}

Player *options_create_analyst(const Options *options, Limits limits, Error *error)
{
    const PlayerSettings settings = options_settings(options, limits);
    return player_open(&settings, options->weights, error);
}
