#include "protocol/brain/settings.h"

#include "engine/platform/minmax.h"
#include "engine/player/limits.h"
#include "protocol/brain/words.h"
#include "protocol/formats/ascii.h"

#include <string.h>

enum { BIT_EXACT_FIVE = 1, BIT_CONTINUOUS = 2, BIT_RENJU = 4, BIT_CARO = 8 };
enum { GAME_TOURNAMENT = 2, GAME_NETWORK_TOURNAMENT = 3 };
enum { TURN_MS_WITHOUT_LIMITS = 1000 };

static const struct {
    const char *key;
    void (*set)(Timekeeper *keeper, int64_t ms);
} time_keys[] = {
    {"timeout_turn", timekeeper_set_turn},
    {"timeout_match", timekeeper_set_match},
    {"time_increment", timekeeper_set_increment},
};

static bool read_number(const char *key, const char *value, int64_t *number, Error *error)
{
    if (ascii_parse_integer(value, number))
        return true;
    /* Some managers say "no limit" with the largest 64-bit number. */
    if (*value != '\0' && value[strspn(value, "0123456789")] == '\0') {
        *number = INT64_MAX;
        return true;
    }
    return error_set(error, "INFO %s needs a whole number, not '%s'", key,
                     words_excerpt(value).text);
}

static bool set_evaluator(Settings *settings, const char *value, Error *error)
{
    if (ascii_equals(value, "network"))
        settings->evaluator = EVALUATOR_NETWORK;
    else if (ascii_equals(value, "shapes"))
        settings->evaluator = EVALUATOR_SHAPES;
    else
        return error_set(error, "INFO evaluator is network or shapes, not '%s'",
                         words_excerpt(value).text);
    return true;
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
    return error_set(error, "INFO variety is fixed, moderate or rich, not '%s'",
                     words_excerpt(value).text);
}

static bool set_seed(Settings *settings, const char *value, Error *error)
{
    int64_t seed;
    if (!ascii_parse_integer(value, &seed))
        return error_set(error, "INFO seed needs a whole number of up to 18 digits, not '%s'",
                         words_excerpt(value).text);
    settings->has_seed = true;
    settings->seed = (uint64_t)seed;
    return true;
}

static const struct {
    const char *key;
    bool (*set)(Settings *settings, const char *value, Error *error);
} checked_keys[] = {
    {"evaluator", set_evaluator},
    {"level", set_level},
    {"variety", set_variety},
    {"seed", set_seed},
};

bool settings_apply(Settings *settings, const char *text, int64_t read_us, Error *error)
{
    const struct {
        const char *key;
        int64_t *field;
    } count_keys[] = {
        {"rule", &settings->rule_bits},      {"max_node", &settings->max_nodes},
        {"max_depth", &settings->max_depth}, {"max_memory", &settings->max_memory},
        {"hash_size", &settings->hash_kib},  {"thread_num", &settings->threads},
        {"game_type", &settings->game_type}, {"pondering", &settings->pondering},
        {"show_detail", &settings->details},
    };
    int64_t number = 0;

    for (size_t i = 0; i < sizeof count_keys / sizeof *count_keys; i++) {
        const char *value = words_after(text, count_keys[i].key);
        if (!value)
            continue;
        if (!read_number(count_keys[i].key, value, &number, error))
            return false;
        *count_keys[i].field = number < 0 || number == INT64_MAX ? 0 : number;
    }
    for (size_t i = 0; i < sizeof time_keys / sizeof *time_keys; i++) {
        const char *value = words_after(text, time_keys[i].key);
        if (!value)
            continue;
        if (!read_number(time_keys[i].key, value, &number, error))
            return false;
        time_keys[i].set(&settings->time, number);
    }
    const char *time_left = words_after(text, "time_left");
    if (time_left) {
        if (!read_number("time_left", time_left, &number, error))
            return false;
        timekeeper_report(&settings->time, number, read_us);
    }
    for (size_t i = 0; i < sizeof checked_keys / sizeof *checked_keys; i++) {
        const char *value = words_after(text, checked_keys[i].key);
        if (value)
            return checked_keys[i].set(settings, value, error);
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
    return (PlayerSettings){.evaluator = settings->evaluator,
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
