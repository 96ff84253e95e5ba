#include "tournaments/arena/game/engine.h"

#include "engine/platform/minmax.h"
#include "engine/platform/utf8.h"
#include "protocol/formats/ascii.h"
#include "protocol/terminal/flags.h"

#include <inttypes.h>
#include <string.h>

EngineSpec engine_defaults(void)
{
    return (EngineSpec){.move_tolerance_ms = 3000,
                        .hang_ms = 300000,
                        .memory_bytes = GOMOCUP_MEMORY_BYTES,
                        .memory_tolerance = 10};
}

static bool set_clock(EngineSpec *engine, const char *text)
{
    if (!flags_scan_seconds(&text, &engine->game_ms))
        return false;
    engine->move_ms = engine->game_ms;
    engine->increment_ms = 0;
    if (ascii_scan_letter(&text, '/') && !flags_scan_seconds(&text, &engine->move_ms))
        return false;
    if (ascii_scan_letter(&text, '+') && !flags_scan_seconds(&text, &engine->increment_ms))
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

bool engine_set(EngineSpec *engine, const char *setting, Error *error)
{
    if (strncmp(setting, "option.", strlen("option.")) == 0)
        return add_option(engine, setting + strlen("option."), error);
    const char *name = NULL, *clock = NULL;
    int restarts = engine->restarts;
    const Flag keys[] = {
        {"cmd", .text = &engine->command},
        {"name", .text = &name},
        {"tc", .text = &clock},
        {"restart", "off|on", .choice = &restarts},
        {"tolerance", .milliseconds = &engine->move_tolerance_ms},
        {"gametolerance", .milliseconds = &engine->game_tolerance_ms},
        {"patience", .milliseconds = &engine->patience_ms},
        {"hang", .milliseconds = &engine->hang_ms},
        {"nodes", .integer = &engine->nodes, .max = INT64_MAX},
        {"depth", .integer = &engine->depth, .max = INT64_MAX},
        {"thread", .integer = &engine->threads, .max = INT64_MAX},
        {"maxmemory", .integer = &engine->memory_bytes, .max = INT64_MAX},
        {"memorytolerance", .integer = &engine->memory_tolerance, .max = INT64_MAX},
        {0}};
    if (!flags_apply_setting(keys, "engine", setting, error))
        return false;
    engine->restarts = restarts;
    if (name)
        utf8_copy_line(engine->name, sizeof engine->name, name);
    return !clock || set_clock(engine, clock) ||
           error_set(error, "'%s' is not tc=GAME[/MOVE][+INCREMENT] in seconds", setting);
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
