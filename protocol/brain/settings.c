#include "protocol/brain/settings.h"

#include "engine/platform/minmax.h"
#include "engine/player/limits.h"
#include "protocol/brain/line.h"
#include "protocol/formats/ascii.h"

#include <string.h>

enum { BIT_EXACT_FIVE = 1, BIT_CONTINUOUS = 2, BIT_RENJU = 4, BIT_CARO = 8 };
enum { GAME_TOURNAMENT = 2, GAME_NETWORK_TOURNAMENT = 3 };
enum { TURN_MS_WITHOUT_LIMITS = 1000 };

static bool refuse(const char *key, const char *demand, const char *value, Error *error)
{
    return error_set(error, "INFO %s %s, not '%s'", key, demand, words_excerpt(value).text);
}

static bool read_number(const char *key, const char *value, int64_t *number, Error *error)
{
    if (ascii_parse_integer(value, number))
        return true;
    /* Some managers say "no limit" with the largest 64-bit number. */
    *number = INT64_MAX;
    return (*value != '\0' && value[strspn(value, "0123456789")] == '\0') ||
           refuse(key, "needs a whole number", value, error);
}

static bool set_evaluator(Settings *settings, const char *value, Error *error)
{
    const bool is_network = ascii_equals(value, "network");
    if (!is_network && !ascii_equals(value, "shapes"))
        return refuse("evaluator", "is network or shapes", value, error);
    settings->evaluator = is_network ? EVALUATOR_NETWORK : EVALUATOR_SHAPES;
    return true;
}

static bool set_search(Settings *settings, const char *value, Error *error)
{
    for (SearchKind kind = SEARCH_PVS; kind < SEARCH_COUNT; kind++) {
        if (ascii_equals(value, SEARCHES[kind].name)) {
            settings->search = kind;
            return true;
        }
    }
    return refuse("search", "is pvs or mcts", value, error);
}

static bool set_level(Settings *settings, const char *value, Error *error)
{
    int64_t level;
    if (!ascii_parse_integer(value, &level) || level < 1 || level > MAX_LEVEL)
        return error_set(error, "INFO level is from 1 to %d, not '%s'", MAX_LEVEL,
                         words_excerpt(value).text);
    settings->level = (int)level;
    return true;
}

static bool set_variety(Settings *settings, const char *value, Error *error)
{
    static const char *const names[] = {"fixed", "moderate", "rich"};
    int64_t number = -1;
    const bool is_number = ascii_parse_integer(value, &number);
    for (Variety variety = VARIETY_FIXED; variety <= VARIETY_RICH; variety++) {
        if (is_number ? number == variety : ascii_equals(value, names[variety])) {
            settings->variety = variety;
            return true;
        }
    }
    return refuse("variety", "is fixed, moderate or rich", value, error);
}

static bool set_seed(Settings *settings, const char *value, Error *error)
{
    int64_t seed;
    if (!ascii_parse_integer(value, &seed))
        return refuse("seed", "needs a whole number of up to 18 digits", value, error);
    settings->has_seed = true;
    settings->seed = (uint64_t)seed;
    return true;
}

bool settings_apply(Settings *settings, const char *text, int64_t read_us, Error *error)
{
    static const char *const time_keys[TIME_KEY_COUNT] = {"timeout_turn", "timeout_match",
                                                          "time_increment", "time_left"};
    const struct {
        const char *key;
        int64_t *count;
        bool (*set)(Settings *settings, const char *value, Error *error);
    } keys[] = {
        {"rule", .count = &settings->rule_bits},
        {"max_node", .count = &settings->max_nodes},
        {"max_depth", .count = &settings->max_depth},
        {"max_memory", .count = &settings->max_memory},
        {"hash_size", .count = &settings->hash_kib},
        {"thread_num", .count = &settings->threads},
        {"game_type", .count = &settings->game_type},
        {"pondering", .count = &settings->pondering},
        {"show_detail", .count = &settings->details},
        {"evaluator", .set = set_evaluator},
        {"search", .set = set_search},
        {"level", .set = set_level},
        {"variety", .set = set_variety},
        {"seed", .set = set_seed},
    };
    int64_t number;

    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        const char *value = words_after(text, keys[i].key);
        if (!value)
            continue;
        if (keys[i].set)
            return keys[i].set(settings, value, error);
        if (!read_number(keys[i].key, value, &number, error))
            return false;
        *keys[i].count = number < 0 || number == INT64_MAX ? 0 : number;
    }
    for (TimeKey key = 0; key < TIME_KEY_COUNT; key++) {
        const char *value = words_after(text, time_keys[key]);
        if (!value)
            continue;
        if (!read_number(time_keys[key], value, &number, error))
            return false;
        timekeeper_set(&settings->time, key, number, read_us);
    }
    return true;
}

bool settings_is_tournament(const Settings *settings)
{
    return settings->game_type == GAME_TOURNAMENT || settings->game_type == GAME_NETWORK_TOURNAMENT;
}

Rule settings_rule(const Settings *settings)
{
    const int64_t bits = settings->rule_bits;
    if ((bits & BIT_RENJU) || (settings->is_yixin && bits == BIT_CONTINUOUS))
        return RULE_RENJU;
    if (bits & BIT_CARO)
        return bits & BIT_EXACT_FIVE ? RULE_CARO : RULE_CARO6;
    return bits & BIT_EXACT_FIVE ? RULE_STANDARD : RULE_FREESTYLE;
}

PlayerSettings settings_player(const Settings *settings, const Limits *limits, size_t table_bytes)
{
    const MemoryBudget budget = {.process_bytes = settings->max_memory,
                                 .table_bytes = min_int64(settings->hash_kib, INT32_MAX) * 1024,
                                 .threads = settings->threads};
    return (PlayerSettings){.search = SEARCHES[settings->search].create,
                            .evaluator = settings->evaluator,
                            .table_bytes = budget_table_bytes(budget, limits, table_bytes),
                            .threads = budget_threads(budget)};
}

Limits settings_limits(const Settings *settings, int64_t read_us)
{
    Limits limits = timekeeper_limits(&settings->time, read_us);
    limits.nodes = settings->max_nodes;
    limits.depth = (int)min_int64(settings->max_depth, MAX_POINTS);
    if (!limits.turn_ms && !limits.clock_ms && !limits.nodes && !limits.depth)
        limits.turn_ms = TURN_MS_WITHOUT_LIMITS;
    return limits;
}
