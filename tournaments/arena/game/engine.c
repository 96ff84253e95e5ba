#include "tournaments/arena/game/engine.h"

#include "engine/platform/minmax.h"
#include "engine/platform/utf8.h"
#include "protocol/formats/ascii.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SECONDS = 2000000 }; /* In milliseconds, this still fits the protocol's 32 bits. */

EngineSpec engine_defaults(void)
{
    return (EngineSpec){.move_tolerance_ms = 3000,
                        .hang_ms = 300000,
                        .memory_bytes = GOMOCUP_MEMORY_BYTES,
                        .memory_tolerance = 10};
}

const char *setting_value(const char *setting, const char *key)
{
    const size_t length = strlen(key);
    return strncmp(setting, key, length) == 0 && setting[length] == '=' ? setting + length + 1
                                                                        : NULL;
}

static bool scan_seconds(const char **cursor, int64_t *ms)
{
    if (!ascii_is_digit(**cursor) && **cursor != '.')
        return false;
    char *end;
    const double seconds = strtod(*cursor, &end);
    if (end == *cursor || seconds > MAX_SECONDS)
        return false;
    *cursor = end;
    *ms = llround(seconds * 1000);
    return *ms > 0 || seconds == 0;
}

static bool set_clock(EngineSpec *engine, const char *text)
{
    if (!scan_seconds(&text, &engine->game_ms))
        return false;
    engine->move_ms = engine->game_ms;
    engine->increment_ms = 0;
    if (ascii_scan_letter(&text, '/') && !scan_seconds(&text, &engine->move_ms))
        return false;
    if (ascii_scan_letter(&text, '+') && !scan_seconds(&text, &engine->increment_ms))
        return false;
    return *text == '\0';
}

static bool add_option(EngineSpec *engine, const char *option, Error *error)
{
    const size_t key_length = strcspn(option, "= ");
    if (key_length == 0 || option[key_length] != '=' || strpbrk(option, "\r\n"))
        return error_set(error, "'option.%s' is not option.KEY=VALUE on one line", option);
    if (engine->option_count == MAX_ENGINE_OPTIONS)
        return error_set(error, "an engine may have at most %d options", MAX_ENGINE_OPTIONS);
    engine->options[engine->option_count++] = option;
    return true;
}

static bool set_number(EngineSpec *engine, const char *setting, Error *error)
{
    const struct {
        const char *key;
        int64_t *target;
        bool is_time;
    } numbers[] = {{"tolerance", &engine->move_tolerance_ms, true},
                   {"gametolerance", &engine->game_tolerance_ms, true},
                   {"patience", &engine->patience_ms, true},
                   {"hang", &engine->hang_ms, true},
                   {"nodes", &engine->nodes, false},
                   {"depth", &engine->depth, false},
                   {"thread", &engine->threads, false},
                   {"maxmemory", &engine->memory_bytes, false},
                   {"memorytolerance", &engine->memory_tolerance, false}};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        const char *value = setting_value(setting, numbers[i].key);
        if (value && numbers[i].is_time)
            return (scan_seconds(&value, numbers[i].target) && !*value) ||
                   error_set(error, "'%s' needs seconds: 0, or 0.001 to %d", setting, MAX_SECONDS);
        if (value)
            return (ascii_parse_integer(value, numbers[i].target) && *numbers[i].target >= 0) ||
                   error_set(error, "'%s' needs a whole number, 0 or more", setting);
    }
    return error_set(error, "'%s' is no engine setting", setting);
}

bool engine_set(EngineSpec *engine, const char *setting, Error *error)
{
    const char *command = setting_value(setting, "cmd");
    const char *name = setting_value(setting, "name");
    const char *clock = setting_value(setting, "tc");
    const char *restart = setting_value(setting, "restart");
    if (command) {
        engine->command = command;
    } else if (name) {
        utf8_copy_line(engine->name, sizeof engine->name, name);
    } else if (clock) {
        if (!set_clock(engine, clock))
            return error_set(error, "'%s' is not tc=GAME[/MOVE][+INCREMENT] in seconds", setting);
    } else if (restart) {
        engine->restarts = strcmp(restart, "on") == 0;
        if (!engine->restarts && strcmp(restart, "off") != 0)
            return error_set(error, "'%s' needs on or off", setting);
    } else if (strncmp(setting, "option.", strlen("option.")) == 0) {
        return add_option(engine, setting + strlen("option."), error);
    } else {
        return set_number(engine, setting, error);
    }
    return true;
}

int64_t engine_patience_ms(const EngineSpec *engine)
{
    if (engine->patience_ms > 0)
        return engine->patience_ms;
    const int64_t least_ms = strstr(engine->command, "wine") ? 60000 : 5000;
    return engine->move_tolerance_ms > least_ms ? engine->move_tolerance_ms : least_ms;
}

int64_t engine_start_ms(const EngineSpec *engine)
{
    const int64_t clock_ms =
        engine->patience_ms > 0 ? 0 : max_int64(engine->game_ms, engine->move_ms);
    return max_int64(engine_patience_ms(engine), clock_ms);
}

static void write_count(Buffer *out, const char *key, int64_t count)
{
    if (count > 0)
        buffer_printf(out, " %s=%" PRId64, key, count);
}

void engine_write_limits(Buffer *out, const EngineSpec *engine)
{
    buffer_printf(out, "tc=%.10g/%.10g", (double)engine->game_ms / 1000,
                  (double)engine->move_ms / 1000);
    if (engine->increment_ms > 0)
        buffer_printf(out, "+%.10g", (double)engine->increment_ms / 1000);
    write_count(out, "nodes", engine->nodes);
    write_count(out, "depth", engine->depth);
    write_count(out, "thread", engine->threads);
    if (engine->memory_bytes != GOMOCUP_MEMORY_BYTES)
        buffer_printf(out, " maxmemory=%" PRId64, engine->memory_bytes);
    for (int i = 0; i < engine->option_count; i++)
        buffer_printf(out, " option.%s", engine->options[i]);
}
