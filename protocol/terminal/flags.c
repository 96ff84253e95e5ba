#include "protocol/terminal/flags.h"

#include "protocol/formats/ascii.h"
#include "protocol/formats/names.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { HELP_COLUMN = 22, MAX_SECONDS = 2000000 };

static const Flag *find_flag(const Flag *const *tables, const char *name, size_t length)
{
    for (; *tables; tables++)
        for (const Flag *flag = *tables; flag->name; flag++)
            if (strlen(flag->name) == length && strncmp(flag->name, name, length) == 0)
                return flag;
    return NULL;
}

static bool check_range(const Flag *flag, double value, const char *text, Error *error)
{
    if ((flag->min == 0 && flag->max == 0) ||
        (value >= (double)flag->min && value <= (double)flag->max))
        return true;
    if (flag->max == INT64_MAX)
        return error_set(error, "%s takes a whole number, %" PRId64 " or more, not %.40s",
                         flag->name, flag->min, text);
    return error_set(error, "%s must be from %" PRId64 " to %" PRId64 ", not %.40s", flag->name,
                     flag->min, flag->max, text);
}

static bool set_choice(const Flag *flag, const char *text, Error *error)
{
    const char *word = flag->value_name;
    for (int index = 0; *word; index++) {
        const size_t length = strcspn(word, "|");
        if (strlen(text) == length && ascii_starts_with(word, text)) {
            *flag->choice = index;
            return true;
        }
        word += length + (word[length] == '|');
    }
    return error_set(error, "%s takes %s, not '%.40s'", flag->name, flag->value_name, text);
}

bool flags_scan_seconds(const char **cursor, int64_t *milliseconds)
{
    if (!ascii_is_digit(**cursor) && **cursor != '.')
        return false;
    char *end;
    const double seconds = strtod(*cursor, &end);
    if (end == *cursor || seconds > MAX_SECONDS)
        return false;
    *cursor = end;
    *milliseconds = llround(seconds * 1000);
    return *milliseconds > 0 || seconds == 0;
}

bool flags_parse_duration(const char *text, int64_t *milliseconds)
{
    static const struct {
        const char *name;
        int64_t ms;
    } UNITS[] = {{"ms", 1}, {"s", 1000}, {"m", 60000}, {"min", 60000}, {"h", 3600000}};
    if (ascii_parse_integer(text, milliseconds))
        return true;
    int64_t thousandths = 0;
    if (!flags_scan_seconds(&text, &thousandths))
        return false;
    for (size_t i = 0; i < sizeof UNITS / sizeof *UNITS; i++) {
        *milliseconds = (thousandths * UNITS[i].ms + 999) / 1000;
        if (ascii_equals(ascii_skip_spaces(text), UNITS[i].name))
            return true;
    }
    return false;
}

static bool set_value(const Flag *flag, const char *text, Error *error)
{
    if (flag->integer || flag->small_integer) {
        int64_t value;
        if (!ascii_parse_integer(text, &value))
            return error_set(error, "%s takes a whole number, not '%.40s'", flag->name, text);
        if (flag->integer)
            *flag->integer = value;
        else
            *flag->small_integer = (int)value;
        return check_range(flag, (double)value, text, error);
    }
    if (flag->milliseconds) {
        const char *end = text;
        return (flags_scan_seconds(&end, flag->milliseconds) && !*end) ||
               error_set(error, "%s takes seconds, 0 or from 0.001 to %d, not '%.40s'", flag->name,
                         MAX_SECONDS, text);
    }
    if (flag->duration)
        return flags_parse_duration(text, flag->duration)
                   ? check_range(flag, (double)*flag->duration, text, error)
                   : error_set(error,
                               "%s takes a whole number of milliseconds, or a time such as 10s or "
                               "2m, not '%.40s'",
                               flag->name, text);
    if (flag->rule)
        return rule_parse(text, flag->rule, error) || error_prefix(error, "%s", flag->name);
    if (flag->number) {
        char *end = NULL;
        *flag->number = strtod(text, &end);
        if (end == text || *end || !isfinite(*flag->number))
            return error_set(error, "%s takes a number, not '%.40s'", flag->name, text);
        return check_range(flag, *flag->number, text, error);
    }
    if (flag->choice)
        return set_choice(flag, text, error);
    *flag->text = text;
    return true;
}

bool flags_apply_setting(const Flag *keys, const char *owner, const char *setting, Error *error)
{
    const size_t length = strcspn(setting, "=");
    const Flag *key = find_flag((const Flag *const[]){keys, NULL}, setting, length);
    if (!key || !setting[length])
        return error_set(error, "'%s' is no %s setting", setting, owner);
    return set_value(key, setting + length + 1, error);
}

/* "-" is standard input, and "-1,2" an offset. */
static bool is_flag(const char *argument)
{
    return argument[0] == '-' && argument[1] && !ascii_is_digit(argument[1]);
}

static bool take_settings(FlagSettings *list, char **arguments, int count, int *index, Error *error)
{
    while (*index + 1 < count && !is_flag(arguments[*index + 1])) {
        FlagSetting *items = array_grow(list->items, list->count, &list->capacity, sizeof *items);
        if (!items)
            return error_set(error, "out of memory");
        list->items = items;
        items[list->count++] = (FlagSetting){arguments[++*index], list->group_count};
    }
    list->group_count++;
    return true;
}

/* `*index` is the flag's place, and moves on over the arguments that it takes. */
static bool take_flag(const Flag *const *tables, char **arguments, int count, int *index,
                      Error *error)
{
    const char *argument = arguments[*index];
    const size_t length = strcspn(argument, "=");
    const Flag *flag = find_flag(tables, argument, length);
    if (!flag)
        return error_set(error, "unknown option %.40s", argument);
    if (flag->is_given)
        *flag->is_given = true;

    if (!flag->value_name)
        return !argument[length] || error_set(error, "%s takes no value", flag->name);
    if (flag->settings)
        return argument[length]
                   ? error_set(error, "%s takes its settings after a space", flag->name)
                   : take_settings(flag->settings, arguments, count, index, error);
    if (argument[length])
        return set_value(flag, argument + length + 1, error);
    const char *next = *index + 1 < count ? arguments[*index + 1] : NULL;
    if (!next || ascii_starts_with(next, "--") || find_flag(tables, next, strcspn(next, "=")))
        return error_set(error, "%s needs a value: %s", flag->name, flag->value_name);
    return set_value(flag, arguments[++*index], error);
}

bool flags_parse(const Flag *const *tables, char **arguments, int *count, Error *error)
{
    int kept = 0;
    bool takes_flags = true;
    for (int i = 0; i < *count; i++) {
        if (!takes_flags || !is_flag(arguments[i]))
            arguments[kept++] = arguments[i];
        else if (strcmp(arguments[i], "--") == 0)
            takes_flags = false;
        else if (!take_flag(tables, arguments, *count, &i, error))
            return false;
    }
    *count = kept;
    return true;
}

void flags_write_help(Buffer *out, const Flag *const *tables)
{
    for (; *tables; tables++) {
        for (const Flag *flag = *tables; flag->name; flag++) {
            const size_t start = out->length;
            buffer_printf(out, "  %s%s%s", flag->name, flag->value_name ? " " : "",
                          flag->value_name ? flag->value_name : "");
            const int width = (int)(out->length - start);
            const bool fits = width + 2 <= HELP_COLUMN;
            buffer_printf(out, "%s%*s%s\n", fits ? "" : "\n", HELP_COLUMN - (fits ? width : 0), "",
                          flag->help);
        }
    }
}
