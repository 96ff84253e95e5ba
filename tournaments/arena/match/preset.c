#include "tournaments/arena/match/preset.h"

#include "protocol/formats/ascii.h"

typedef struct {
    char name[16];
    Conditions conditions;
    int game_seconds, move_seconds;
} League;

/* The "-top" leagues are group 1, which has longer clocks. */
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
    {"unlimited", {.rule = RULE_STANDARD, .size = 15, .is_swap2 = true}, 7200, 7200}};
enum { LEAGUE_COUNT = sizeof LEAGUES / sizeof *LEAGUES };

bool preset_apply(const char *league, Conditions *conditions, EngineSpec *engine, Error *error)
{
    for (int i = 0; i < LEAGUE_COUNT; i++) {
        if (!ascii_equals(league, LEAGUES[i].name))
            continue;
        *conditions = LEAGUES[i].conditions;
        engine->game_ms = (int64_t)LEAGUES[i].game_seconds * 1000;
        engine->move_ms = (int64_t)LEAGUES[i].move_seconds * 1000;
        engine->move_tolerance_ms = engine->game_tolerance_ms = 1000;
        engine->memory_bytes = conditions->is_swap2 ? 0 : GOMOCUP_MEMORY_BYTES;
        engine->memory_tolerance = 0;
        engine->restarts = true;
        return true;
    }
    Buffer names = {0};
    for (int i = 0; i < LEAGUE_COUNT; i++)
        buffer_printf(&names, " %s", LEAGUES[i].name);
    error_set(error, "'%s' is no league; there are:%s", league, buffer_text(&names));
    buffer_free(&names);
    return false;
}
