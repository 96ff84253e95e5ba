#include "tournaments/arena/game/engine.h"

#include "engine/platform/minmax.h"
#include "engine/platform/utf8.h"
#include "protocol/formats/ascii.h"
#include "protocol/terminal/flags.h"

#include <inttypes.h>
#include <stdlib.h>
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

/* "367001600", "1e9" or "350MB". The units are powers of 1024, as Gomocup's are. */
static bool parse_bytes(const char *text, int64_t *bytes)
{
    static const char UNITS[][3][4] = {
        {"", "B", "B"}, {"K", "KB", "KiB"}, {"M", "MB", "MiB"}, {"G", "GB", "GiB"}};
    if (!ascii_is_digit(*text) && *text != '.')
        return false;
    char *end;
    const double count = strtod(text, &end);
    for (int power = 0; power < 4; power++) {
        const double size = count * (1 << 10 * power);
        for (int i = 0; i < 3; i++) {
            if (ascii_equals(ascii_skip_spaces(end), UNITS[power][i]) && size < 0x1p63) {
                *bytes = (int64_t)size;
                return *bytes > 0 || count == 0;
            }
        }
    }
    return false;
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
    const char *name = NULL, *clock = NULL, *memory = NULL;
    int restarts = engine->restarts, is_suspended = engine->is_suspended;
    const Flag keys[] = {
        {"cmd", .text = &engine->command},
        {"name", .text = &name},
        {"tc", .text = &clock},
        {"restart", "off|on", .choice = &restarts},
        {"suspend", "off|on", .choice = &is_suspended},
        {"elo", .number = &engine->elo, .min = -MAX_RATING, .max = MAX_RATING},
        {"tolerance", .milliseconds = &engine->move_tolerance_ms},
        {"gametolerance", .milliseconds = &engine->game_tolerance_ms},
        {"patience", .milliseconds = &engine->patience_ms},
        {"hang", .milliseconds = &engine->hang_ms},
        {"nodes", .integer = &engine->nodes, .max = INT64_MAX},
        {"depth", .integer = &engine->depth, .max = INT64_MAX},
        {"thread", .integer = &engine->threads, .max = INT64_MAX},
        {"maxmemory", .text = &memory},
        {"memorytolerance", .integer = &engine->memory_tolerance, .max = INT64_MAX},
        {0}};
    if (!flags_apply_setting(keys, "engine", setting, error))
        return false;
    engine->restarts = restarts;
    engine->is_suspended = is_suspended;
    engine->is_anchor |= ascii_starts_with(setting, "elo=");
    if (memory && !parse_bytes(memory, &engine->memory_bytes))
        return error_set(error, "maxmemory takes a size such as 350MB or 1e9, not '%.40s'", memory);
    if (name)
        utf8_copy_line(engine->name, sizeof engine->name, name);
    return !clock || set_clock(engine, clock) ||
           error_set(error, "'%s' is not tc=GAME[/MOVE][+INCREMENT] in seconds", setting);
}

static void keep_limit(int64_t *limit, int64_t own)
{
    if (*limit == 0)
        *limit = own;
}

void engine_keep_limits(EngineSpec *engine, const EngineSpec *own)
{
    keep_limit(&engine->game_ms, own->game_ms);
    keep_limit(&engine->move_ms, own->move_ms);
    keep_limit(&engine->increment_ms, own->increment_ms);
    keep_limit(&engine->move_tolerance_ms, own->move_tolerance_ms);
    keep_limit(&engine->nodes, own->nodes);
    keep_limit(&engine->depth, own->depth);
    keep_limit(&engine->threads, own->threads);
    keep_limit(&engine->memory_bytes, own->memory_bytes);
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

void engine_write_terms(Buffer *out, const EngineSpec *engine)
{
    buffer_printf(out,
                  "tolerance=%.10g gametolerance=%.10g memorytolerance=%" PRId64
                  " restart=%s suspend=%s",
                  (double)engine->move_tolerance_ms / 1000,
                  (double)engine->game_tolerance_ms / 1000, engine->memory_tolerance,
                  engine->restarts ? "on" : "off", engine->is_suspended ? "on" : "off");
}
