#include "tournaments/arena/match/options.h"

#include "protocol/formats/ascii.h"
#include "protocol/formats/names.h"
#include "protocol/terminal/terminal.h"
#include "tournaments/arena/match/preset.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CONCURRENCY = 1024, MAX_SHARDS = 1000000, MAX_SETTINGS = 8192, NOT_GIVEN = -1 };

/* A setting follows -each, -openings, -sprt, or the -engine of this number. */
enum { OF_EACH = -1, OF_OPENINGS = -2, OF_SPRT = -3, OF_NOTHING = -4 };

typedef struct {
    const char *text;
    int owner;
} Setting;

/* What has been typed, before presets and defaults fill the gaps. */
typedef struct {
    Setting settings[MAX_SETTINGS];
    int setting_count;
    bool has_openings, is_swap2, sends_board;
    const char *preset, *rule, *shard;
    int64_t size, draw_after, games, rounds, concurrency;
} Typed;

static int open_group(const char *flag, MatchOptions *options, Typed *typed)
{
    if (strcmp(flag, "-engine") == 0)
        return options->schedule.engines++;
    if (strcmp(flag, "-each") == 0)
        return OF_EACH;
    if (strcmp(flag, "-openings") == 0) {
        typed->has_openings = true;
        return OF_OPENINGS;
    }
    if (strcmp(flag, "-sprt") == 0) {
        options->sprt = (Sprt){.is_on = true, .elo1 = NAN, .alpha = 0.05, .beta = 0.05};
        return OF_SPRT;
    }
    return OF_NOTHING;
}

/* Takes the flags that have a list of settings out of the arguments. */
static bool take_groups(Invocation *invocation, MatchOptions *options, Typed *typed, Error *error)
{
    int kept = 0;
    int owner = OF_NOTHING;
    for (int i = 0; i < invocation->count; i++) {
        char *argument = invocation->arguments[i];
        if (argument[0] == '-')
            owner = open_group(argument, options, typed);
        if (owner >= MAX_ENGINES || typed->setting_count == MAX_SETTINGS)
            return error_set(error, "at most %d engines and %d settings are possible", MAX_ENGINES,
                             MAX_SETTINGS - 1);
        if (strcmp(argument, "-sample") == 0)
            return error_set(error, "-sample is not offered; `selfplay` records training data");
        if (owner == OF_NOTHING)
            invocation->arguments[kept++] = argument;
        else if (argument[0] != '-')
            typed->settings[typed->setting_count++] = (Setting){argument, owner};
    }
    invocation->count = kept;
    return true;
}

static bool parse_flags(Invocation *invocation, MatchOptions *options, Typed *typed,
                        ExitStatus *status)
{
    const char *listed = NULL; /* The groups are gone by now, and here only for the help. */
    const Flag flags[] = {
        {"-engine", "SETTINGS",
         "add an engine: cmd= name= tc=GAME/MOVE+INCREMENT nodes= depth=", .text = &listed},
        {"-each", "SETTINGS",
         "for all: also tolerance= maxmemory= thread= restart= option.KEY=", .text = &listed},
        {"-preset", "LEAGUE", "freestyle20, freestyle15, standard, renju, caro, fastgame, ...",
         .text = &typed->preset},
        {"-rule", "RULE", "freestyle, standard, renju, caro, caro6, or 0, 1, 4, 9, 8",
         .text = &typed->rule},
        {"-boardsize", "N", "the board's side (15)", .integer = &typed->size, .min = MIN_SIDE,
         .max = MAX_SIDE},
        {"-drawafter", "N", "a draw at N stones", .integer = &typed->draw_after, .max = INT32_MAX},
        {"-swap2", NULL, "open each game by Swap2", .is_given = &typed->is_swap2},
        {"-games", "N", "games of each encounter (1)", .integer = &typed->games, .min = 1,
         .max = MAX_GAMES},
        {"-rounds", "N", "repeat the schedule", .integer = &typed->rounds, .min = 1,
         .max = MAX_GAMES},
        {"-gauntlet", NULL, "only the first engine meets the others",
         .is_given = &options->schedule.is_gauntlet},
        {"-cliorder", NULL, "deal colours and openings as c-gomoku-cli does, evenly or not",
         .is_given = &options->schedule.has_cli_order},
        {"-openings", "SETTINGS", "file=FILE [order=random] [srand=N]", .text = &listed},
        {"-repeat", NULL, "play each opening with both colours", .is_given = &options->repeats},
        {"-transform", NULL, "reuse the openings in the 8 symmetries",
         .is_given = &options->transforms},
        {"-sprt", "SETTINGS", "[elo0=0] elo1=E [alpha=0.05] [beta=0.05] [model=normalized]",
         .text = &listed},
        {"-concurrency", "N", "games at a time (1)", .integer = &typed->concurrency, .min = 1,
         .max = MAX_CONCURRENCY},
        {"-shard", "I/N", "play only share I of N, from 1", .text = &typed->shard},
        {"-sendbyboard", NULL, "send BOARD for every move", .is_given = &typed->sends_board},
        {"-out", "DIR", "keep games, results and report here, and go on from them",
         .text = &options->outputs.folder},
        {"-sgf", "FILE", "append each game as SGF", .text = &options->outputs.sgf},
        {"-pgn", "FILE", "append each result as PGN", .text = &options->outputs.pgn},
        {"-psq", "DIR", "save each game for Piskvork", .text = &options->outputs.psq},
        {"-msg", "FILE", "append the engines' messages", .text = &options->outputs.messages},
        {"-loseonly", NULL, "in a gauntlet, those four get only the first engine's losses",
         .is_given = &options->exports_losses_only},
        {"-log", NULL, "keep all talk with the engines", .is_given = &options->outputs.logs},
        {"-debug", NULL, "-log, and a line for each game", .is_given = &options->is_verbose},
        {"-fatalerror", NULL, "stop at the first crash, hang, time-out or refusal",
         .is_given = &options->stops_at_failure},
        {"-watch", NULL, "draw the board as a game is played", .is_given = &options->watches},
        {"-json", NULL, "print the results as JSON", .is_given = &options->prints_json},
        {0}};
    if (!invocation_parse(invocation, (const Flag *const[]){flags, NULL}, status))
        return false;
    if (listed || invocation->count > 0)
        *status = invocation_misuse(invocation, "'%s' is in the wrong place",
                                    listed ? listed : invocation->arguments[0]);
    return !listed && invocation->count == 0;
}

static bool set_openings(MatchOptions *options, const char *setting, Error *error)
{
    const char *path = setting_value(setting, "file");
    const char *seed = setting_value(setting, "srand");
    if (path)
        options->openings_path = path;
    else if (strcmp(setting, "order=random") == 0 || strcmp(setting, "order=sequential") == 0)
        options->is_shuffled = strcmp(setting, "order=random") == 0;
    else if (seed && (!ascii_parse_integer(seed, &options->seed) || options->seed < 0))
        return error_set(error, "'%s' needs a whole number, 0 or more", setting);
    else if (!seed && strcmp(setting, "type=pos") != 0 && strcmp(setting, "type=offset") != 0)
        return error_set(error, "'%s' is no setting of -openings", setting);
    return true;
}

static bool set_sprt(Sprt *sprt, const char *setting, Error *error)
{
    if (strcmp(setting, "model=normalized") == 0 || strcmp(setting, "model=logistic") == 0) {
        sprt->is_normalized = strcmp(setting, "model=normalized") == 0;
        return true;
    }
    const char *const keys[] = {"elo0", "elo1", "alpha", "beta"};
    double *const targets[] = {&sprt->elo0, &sprt->elo1, &sprt->alpha, &sprt->beta};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        const char *value = setting_value(setting, keys[i]);
        if (!value)
            continue;
        char *end;
        *targets[i] = strtod(value, &end);
        return (end != value && !*end && isfinite(*targets[i])) ||
               error_set(error, "'%s' needs a number", setting);
    }
    return error_set(error, "'%s' is no setting of -sprt", setting);
}

/* As in c-gomoku-cli, -each has the last word. That surprises people, so it is said. */
static bool set_each(MatchOptions *options, const Typed *typed, const char *setting, Error *error)
{
    const size_t key_length = strcspn(setting, "=") + 1;
    for (int i = 0; i < typed->setting_count; i++) {
        const Setting *own = &typed->settings[i];
        if (own->owner >= 0 && strncmp(own->text, setting, key_length) == 0 &&
            strcmp(own->text, setting) != 0)
            terminal_print_line(stderr, "warning: -each %s overrides %s of engine %d", setting,
                                own->text, own->owner + 1);
    }
    for (int i = 0; i < options->schedule.engines; i++)
        if (!engine_set(&options->engines[i], setting, error))
            return false;
    return true;
}

static bool apply_settings(MatchOptions *options, const Typed *typed, Error *error)
{
    for (int i = 0; i < typed->setting_count; i++) {
        const Setting *setting = &typed->settings[i];
        const int owner = setting->owner;
        if ((owner >= 0 && !engine_set(&options->engines[owner], setting->text, error)) ||
            (owner == OF_OPENINGS && !set_openings(options, setting->text, error)) ||
            (owner == OF_SPRT && !set_sprt(&options->sprt, setting->text, error)))
            return false;
    }
    for (int i = 0; i < typed->setting_count; i++)
        if (typed->settings[i].owner == OF_EACH &&
            !set_each(options, typed, typed->settings[i].text, error))
            return false;
    return true;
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

static bool settle(MatchOptions *options, const Typed *typed, Error *error)
{
    Conditions *conditions = &options->conditions;
    *conditions = (Conditions){.rule = RULE_FREESTYLE, .size = DEFAULT_SIDE};
    EngineSpec engine = engine_defaults();
    options->shard = (Shard){1, 1};
    if ((typed->preset && !preset_apply(typed->preset, conditions, &engine, error)) ||
        (typed->rule && !rule_parse(typed->rule, &conditions->rule, error)) ||
        (typed->shard && !parse_shard(typed->shard, &options->shard, error)))
        return false;
    if (typed->size != NOT_GIVEN)
        conditions->size = (int)typed->size;
    if (typed->draw_after != NOT_GIVEN)
        conditions->draw_after = (int)typed->draw_after;
    conditions->is_swap2 |= typed->is_swap2;
    conditions->sends_board = typed->sends_board;
    options->schedule.games = (int)typed->games;
    options->schedule.rounds = (int)typed->rounds;
    options->schedule = schedule_with_order(options->schedule, options->schedule.has_cli_order);
    options->concurrency = (int)typed->concurrency;
    options->outputs.logs |= options->is_verbose;
    options->exports_losses_only &= options->schedule.is_gauntlet;
    for (int i = 0; i < options->schedule.engines; i++)
        options->engines[i] = engine;
    return apply_settings(options, typed, error);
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
    if (typed->has_openings && !options->openings_path)
        return error_set(error, "-openings needs file=");
    if (typed->has_openings && options->conditions.is_swap2)
        return error_set(error, "Swap2 games make their own openings, so leave -openings out");
    if (options->shard.count > 1 && options->is_shuffled && options->seed == 0)
        return error_set(error, "shards must agree on the random order, so give srand=");
    return !options->sprt.is_on || check_sprt(&options->sprt, schedule, error);
}

bool match_options_parse(Invocation *invocation, MatchOptions *options, ExitStatus *status)
{
    Typed typed = {
        .size = NOT_GIVEN, .draw_after = NOT_GIVEN, .games = 1, .rounds = 1, .concurrency = 1};
    Error error;
    if (take_groups(invocation, options, &typed, &error)) {
        if (!parse_flags(invocation, options, &typed, status))
            return false;
        if (settle(options, &typed, &error) && check(options, &typed, &error))
            return true;
    }
    *status = invocation_misuse(invocation, "%s", error.message);
    return false;
}
