#include "tournaments/arena/match/options.h"

#include "protocol/formats/ascii.h"
#include "protocol/formats/opening_words.h"
#include "protocol/terminal/terminal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CONCURRENCY = 1024, MAX_SHARDS = 1000000, MAX_STREAK = 1000000, NOT_GIVEN = -1 };

/* What has been typed, before presets and defaults fill the gaps. */
typedef struct {
    FlagSettings engines, each, openings, sprt, sample, resign, draw;
    bool has_rule, is_swap2, sends_board;
    const char *preset, *shard, *opening;
    Rule rule;
    int size, draw_after;
} Typed;

static bool parse_flags(Invocation *invocation, MatchOptions *options, Typed *typed,
                        ExitStatus *status)
{
    const Flag flags[] = {
        {"-engine", "SETTINGS",
         "add an engine: cmd= name= tc=GAME/MOVE+INCREMENT nodes= depth= elo=",
         .settings = &typed->engines},
        {"-each", "SETTINGS", "for all: also tolerance= maxmemory= thread= suspend= option.KEY=",
         .settings = &typed->each},
        {"-preset", "LEAGUE", "freestyle20, freestyle15, standard, renju, caro, fastgame, ...",
         .text = &typed->preset},
        {"-rule", "RULE", "freestyle, standard, renju, caro, caro6, or 0, 1, 4, 9, 8",
         .is_given = &typed->has_rule, .rule = &typed->rule},
        {"-boardsize", "N", "the board's side (15)", .small_integer = &typed->size, .min = MIN_SIDE,
         .max = MAX_SIDE},
        {"-drawafter", "N", "a draw at N stones", .small_integer = &typed->draw_after,
         .max = INT32_MAX},
        {"-resign", "COUNT SCORE", "a loss after COUNT own scores of -SCORE or less",
         .settings = &typed->resign},
        {"-draw", "COUNT SCORE", "a draw after COUNT scores of each within SCORE of 0",
         .settings = &typed->draw},
        {"-opening", "RULE", OPENING_RULE_NAMES, .text = &typed->opening},
        {"-swap2", NULL, "open each game by Swap2, under the rule as it is",
         .is_given = &typed->is_swap2},
        {"-games", "N", "games of each encounter (1)", .small_integer = &options->schedule.games,
         .min = 1, .max = MAX_GAMES},
        {"-rounds", "N", "repeat the schedule", .small_integer = &options->schedule.rounds,
         .min = 1, .max = MAX_GAMES},
        {"-gauntlet", NULL, "only the first engine meets the others",
         .is_given = &options->schedule.is_gauntlet},
        {"-cliorder", NULL, "deal colours and openings as c-gomoku-cli does, evenly or not",
         .is_given = &options->schedule.has_cli_order},
        {"-openings", "SETTINGS", "file=FILE [order=random] [srand=N]",
         .settings = &typed->openings},
        {"-repeat", NULL, "play each opening with both colours", .is_given = &options->repeats},
        {"-transform", NULL, "reuse the openings in the 8 symmetries",
         .is_given = &options->transforms},
        {"-sprt", "SETTINGS", "[elo0=0] elo1=E [alpha=0.05] [beta=0.05] [model=normalized]",
         .settings = &typed->sprt},
        {"-concurrency", "N", "games at a time (1)", .small_integer = &options->concurrency,
         .min = 1, .max = MAX_CONCURRENCY},
        {"-shard", "I/N", "play only share I of N, from 1", .text = &typed->shard},
        {"-sendbyboard", NULL, "send BOARD for every move", .is_given = &typed->sends_board},
        {"-out", "DIR", "keep games, results and report here, and go on from them",
         .text = &options->outputs.folder},
        {"-sgf", "FILE", "append each game as SGF", .text = &options->outputs.sgf},
        {"-pgn", "FILE", "append each result as PGN", .text = &options->outputs.pgn},
        {"-psq", "DIR", "save each game for Piskvork", .text = &options->outputs.psq},
        {"-msg", "FILE", "append the engines' messages", .text = &options->outputs.messages},
        {"-sample", "SETTINGS", "append positions for training: [freq=1] [format=csv|bin] [file=]",
         .settings = &typed->sample},
        {"-loseonly", NULL, "in a gauntlet, those five get only the first engine's losses",
         .is_given = &options->exports_losses_only},
        {"-log", NULL, "keep all talk with the engines", .is_given = &options->outputs.logs},
        {"-debug", NULL, "-log, and a line for each game", .is_given = &options->is_verbose},
        {"-fatalerror", NULL, "stop at the first crash, hang, time-out or refusal",
         .is_given = &options->stops_at_failure},
        {"-watch", NULL, "draw the board as a game is played", .is_given = &options->watches},
        {"-json", NULL, "print the results as JSON", .is_given = &options->prints_json},
        {0}};
    return invocation_parse_flags_only(invocation, (const Flag *const[]){flags, NULL}, status);
}

static bool apply_all(const Flag *keys, const char *owner, const FlagSettings *list, Error *error)
{
    for (int i = 0; i < list->count; i++)
        if (!flags_apply_setting(keys, owner, list->items[i].text, error))
            return false;
    return true;
}

static bool set_openings(MatchOptions *options, const FlagSettings *list, Error *error)
{
    int is_random = 0;
    int notation = 0; /* The file itself shows that. */
    const Flag keys[] = {{"file", .text = &options->openings_path},
                         {"order", "sequential|random", .choice = &is_random},
                         {"srand", .integer = &options->seed, .max = INT64_MAX},
                         {"type", "pos|offset", .choice = &notation},
                         {0}};
    const bool is_set = apply_all(keys, "-openings", list, error);
    options->is_shuffled = is_random;
    return is_set;
}

static bool set_sprt(Sprt *sprt, const FlagSettings *list, Error *error)
{
    if (list->group_count == 0)
        return true;
    *sprt = (Sprt){.is_on = true, .elo1 = NAN, .alpha = 0.05, .beta = 0.05};
    int is_normalized = 0;
    const Flag keys[] = {{"elo0", .number = &sprt->elo0},
                         {"elo1", .number = &sprt->elo1},
                         {"alpha", .number = &sprt->alpha},
                         {"beta", .number = &sprt->beta},
                         {"model", "logistic|normalized", .choice = &is_normalized},
                         {0}};
    const bool is_set = apply_all(keys, "-sprt", list, error);
    sprt->is_normalized = is_normalized;
    return is_set;
}

static bool set_sampling(MatchOptions *options, const FlagSettings *list, Error *error)
{
    enum { CSV, BIN, BIN_LZ4 };
    if (list->group_count == 0)
        return true;
    OutputPaths *outputs = &options->outputs;
    int format = CSV;
    options->sample_share = 1;
    const Flag keys[] = {{"freq", .number = &options->sample_share, .max = 1},
                         {"format", "csv|bin|bin_lz4", .choice = &format},
                         {"file", .text = &outputs->samples},
                         {0}};
    if (!apply_all(keys, "-sample", list, error))
        return false;
    if (format == BIN_LZ4)
        return error_set(error, "format=bin_lz4 is not offered; give format=bin, and compress the "
                                "file with lz4 afterwards");
    if (format == BIN && rule_number(options->conditions.rule) > MAX_BINARY_SAMPLE_RULE)
        return error_set(error, "format=bin has no number for %s; give format=csv",
                         rule_name(options->conditions.rule));
    outputs->sample_format = format == BIN ? SAMPLES_BINARY : SAMPLES_CSV;
    if (!outputs->samples)
        outputs->samples = format == BIN ? "sample.bin" : "sample.csv";
    return true;
}

static bool set_streak(Streak *streak, const char *flag, const FlagSettings *list, Error *error)
{
    if (list->group_count == 0)
        return true;
    int64_t count;
    int64_t score;
    if (list->count != 2 || !ascii_parse_integer(list->items[0].text, &count) ||
        !ascii_parse_integer(list->items[1].text, &score) || count < 0 || count > MAX_STREAK ||
        score < 0 || score > INT32_MAX)
        return error_set(error, "%s takes a count of moves and a score, both 0 or more", flag);
    *streak = (Streak){(int)count, (int)score};
    return true;
}

/* As in c-gomoku-cli, -each has the last word. That surprises people, so it is said. */
static void warn_of_override(const FlagSettings *engines, const char *setting)
{
    const size_t key_length = strcspn(setting, "=") + 1;
    if (strcmp(setting + key_length, "0") == 0 && !ascii_starts_with(setting, "option."))
        return;
    for (int i = 0; i < engines->count; i++) {
        const FlagSetting *own = &engines->items[i];
        if (strncmp(own->text, setting, key_length) == 0 && strcmp(own->text, setting) != 0)
            terminal_print_line(stderr, "warning: -each %s overrides %s of engine %d%s", setting,
                                own->text, own->group + 1,
                                ascii_starts_with(setting, "tc=") ? ", in the parts that are not 0"
                                                                  : "");
    }
}

/* A limit of 0 in -each, or in a part of its tc=, leaves the engine's own as it is. */
static bool set_engine(EngineSpec *engine, int index, const Typed *typed, Error *error)
{
    EngineSpec own = {0};
    for (int i = 0; i < typed->engines.count; i++) {
        const FlagSetting *setting = &typed->engines.items[i];
        if (setting->group == index &&
            !(engine_set(engine, setting->text, error) && engine_set(&own, setting->text, error)))
            return false;
    }
    for (int i = 0; i < typed->each.count; i++)
        if (!engine_set(engine, typed->each.items[i].text, error))
            return false;
    engine_keep_limits(engine, &own);
    return true;
}

static bool set_engines(MatchOptions *options, const Typed *typed, Error *error)
{
    for (int i = 0; i < options->schedule.engines; i++) {
        EngineSpec *engine = &options->engines[i];
        if (!set_engine(engine, i, typed, error))
            return false;
        if (engine->is_anchor && options->anchor.is_set)
            return error_set(error, "only one engine can be anchored with elo=");
        if (engine->is_anchor)
            options->anchor = (Anchor){true, i, engine->elo};
    }
    for (int i = 0; i < typed->each.count; i++)
        warn_of_override(&typed->engines, typed->each.items[i].text);
    return true;
}

typedef struct {
    char name[16];
    Conditions conditions;
    int game_seconds, move_seconds;
} League;

/* Gomocup's leagues. The "-top" ones are group 1, which has longer clocks. */
static const League LEAGUES[] = {
    {"freestyle20", {.rule = RULE_FREESTYLE, .size = 20}, 180, 30},
    {"freestyle20-top", {.rule = RULE_FREESTYLE, .size = 20}, 1000, 300},
    {"freestyle15", {.rule = RULE_FREESTYLE, .size = 15}, 180, 30},
    {"freestyle15-top", {.rule = RULE_FREESTYLE, .size = 15}, 1000, 300},
    {"standard", {.rule = RULE_STANDARD, .size = 15}, 180, 30},
    {"standard-top", {.rule = RULE_STANDARD, .size = 15}, 1000, 300},
    {"renju", {.rule = RULE_RENJU, .size = 15, .draw_after = 200}, 1000, 300},
    {"caro", {.rule = RULE_CARO, .size = 15}, 1000, 300},
    {"fastgame", {.rule = RULE_FREESTYLE, .size = 20}, 120, 5},
    {"unlimited", {.rule = RULE_STANDARD, .size = 15, .opening = OPENING_SWAP2}, 7200, 7200}};
enum { LEAGUE_COUNT = sizeof LEAGUES / sizeof *LEAGUES };

/* Sets the league's rule, size and draw, and the limits of an engine. */
static bool preset_apply(const char *league, Conditions *conditions, EngineSpec *engine,
                         Error *error)
{
    for (int i = 0; i < LEAGUE_COUNT; i++) {
        if (!ascii_equals(league, LEAGUES[i].name))
            continue;
        *conditions = LEAGUES[i].conditions;
        engine->game_ms = (int64_t)LEAGUES[i].game_seconds * 1000;
        engine->move_ms = (int64_t)LEAGUES[i].move_seconds * 1000;
        engine->move_tolerance_ms = engine->game_tolerance_ms = 1000;
        engine->memory_bytes = conditions->opening != OPENING_FREE ? 0 : GOMOCUP_MEMORY_BYTES;
        engine->memory_tolerance = 0;
        engine->restarts = engine->is_suspended = true;
        return true;
    }
    Buffer names = {0};
    for (int i = 0; i < LEAGUE_COUNT; i++)
        buffer_printf(&names, " %s", LEAGUES[i].name);
    error_set(error, "'%s' is no league; there are:%s", league, buffer_text(&names));
    buffer_free(&names);
    return false;
}

static bool parse_shard(const char *text, Shard *shard, Error *error)
{
    const char *cursor = text;
    int64_t index;
    int64_t count;
    if (!ascii_scan_integer(&cursor, &index) || !ascii_scan_letter(&cursor, '/') ||
        !ascii_parse_integer(cursor, &count) || index < 1 || index > count || count > MAX_SHARDS)
        return error_set(error, "-shard needs I/N with I from 1 to N, not '%s'", text);
    *shard = (Shard){(int)index, (int)count};
    return true;
}

static bool set_opening_rule(Conditions *conditions, const Typed *typed, Error *error)
{
    if (typed->opening && !opening_rule_parse(typed->opening, &conditions->opening, error))
        return false;
    if (typed->opening && typed->is_swap2 && conditions->opening != OPENING_SWAP2)
        return error_set(error, "give -swap2 or -opening, not both");
    if (typed->is_swap2)
        conditions->opening = OPENING_SWAP2;
    if (typed->opening && !typed->has_rule && !typed->preset)
        conditions->rule = opening_usual_rule(conditions->opening);
    return opening_rule_check_size(conditions->opening, conditions->size, conditions->size, error);
}

static bool settle(MatchOptions *options, const Typed *typed, Error *error)
{
    options->schedule.engines = typed->engines.group_count;
    if (options->schedule.engines > MAX_ENGINES)
        return error_set(error, "at most %d engines are possible", MAX_ENGINES);
    Conditions *conditions = &options->conditions;
    *conditions = (Conditions){.rule = RULE_FREESTYLE, .size = DEFAULT_SIDE};
    EngineSpec engine = engine_defaults();
    options->shard = (Shard){1, 1};
    if ((typed->preset && !preset_apply(typed->preset, conditions, &engine, error)) ||
        (typed->shard && !parse_shard(typed->shard, &options->shard, error)))
        return false;
    if (typed->has_rule)
        conditions->rule = typed->rule;
    if (typed->size != NOT_GIVEN)
        conditions->size = typed->size;
    if (typed->draw_after != NOT_GIVEN)
        conditions->draw_after = typed->draw_after;
    if (!set_opening_rule(conditions, typed, error))
        return false;
    conditions->sends_board = typed->sends_board;
    options->schedule = schedule_with_order(options->schedule, options->schedule.has_cli_order);
    options->outputs.logs |= options->is_verbose;
    options->exports_losses_only &= options->schedule.is_gauntlet;
    for (int i = 0; i < options->schedule.engines; i++)
        options->engines[i] = engine;
    return set_engines(options, typed, error) && set_openings(options, &typed->openings, error) &&
           set_sprt(&options->sprt, &typed->sprt, error) &&
           set_sampling(options, &typed->sample, error) &&
           set_streak(&conditions->adjudication.resign, "-resign", &typed->resign, error) &&
           set_streak(&conditions->adjudication.draw, "-draw", &typed->draw, error);
}

static bool check_sprt(const Sprt *sprt, const Schedule *schedule, Error *error)
{
    if (schedule->engines != 2)
        return error_set(error, "-sprt needs exactly two engines");
    if (schedule_fixture(schedule, 0).partner < 0)
        return error_set(error, "-sprt counts pairs of games, so give -games 2 or more");
    return sprt_is_sound(sprt) ||
           error_set(error, "-sprt needs elo1= above elo0=, both within 1000 of 0, and alpha= and "
                            "beta= above 0 with a sum below 1");
}

static bool check(const MatchOptions *options, const Typed *typed, Error *error)
{
    const Schedule *schedule = &options->schedule;
    if (schedule->engines < 2)
        return error_set(error, "a match needs -engine at least twice");
    for (int i = 0; i < schedule->engines; i++)
        if (!options->engines[i].command)
            return error_set(error, "engine %d has no cmd=", i + 1);
    if (schedule_length(schedule) > MAX_GAMES)
        return error_set(error, "a tournament may have at most %d games", MAX_GAMES);
    if (typed->openings.group_count > 0 && !options->openings_path)
        return error_set(error, "-openings needs file=");
    if (options->openings_path && options->conditions.opening != OPENING_FREE)
        return error_set(error, "%s games make their own openings, so leave -openings out",
                         opening_rule_title(options->conditions.opening));
    if (options->shard.count > 1 && options->is_shuffled && options->seed == 0)
        return error_set(error, "shards must agree on the random order, so give srand=");
    return !options->sprt.is_on || check_sprt(&options->sprt, schedule, error);
}

bool match_options_parse(Invocation *invocation, MatchOptions *options, ExitStatus *status)
{
    Typed typed = {.size = NOT_GIVEN, .draw_after = NOT_GIVEN};
    options->schedule.games = options->schedule.rounds = options->concurrency = 1;
    Error error;
    const bool is_parsed = parse_flags(invocation, options, &typed, status);
    if (is_parsed && !(settle(options, &typed, &error) && check(options, &typed, &error)))
        *status = invocation_misuse(invocation, "%s", error.message);
    free(typed.engines.items);
    free(typed.each.items);
    free(typed.openings.items);
    free(typed.sprt.items);
    free(typed.sample.items);
    free(typed.resign.items);
    free(typed.draw.items);
    return is_parsed && *status == STATUS_DONE;
}
