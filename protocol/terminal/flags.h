/* Command-line flags, described by a table. */
#ifndef PROTOCOL_TERMINAL_FLAGS_H
#define PROTOCOL_TERMINAL_FLAGS_H

#include "engine/platform/buffer.h"
#include "engine/platform/error.h"
#include "engine/rules/rules.h"

#include <stdint.h>

typedef struct {
    const char *text; /* "KEY=VALUE" */
    int group;        /* Which use of its flag it follows, from 0. */
} FlagSetting;

/* What follows a flag such as -engine, up to the next flag. Start with zeros, and free `items`. */
typedef struct {
    FlagSetting *items;
    int count, capacity, group_count;
} FlagSettings;

/* A table ends with {0}. A flag without a value name is a switch; any other sets one of the
 * targets, which keep their values when it is absent.
 *
 *   {"--top", "N", "how many moves", .integer = &top, .min = 1, .max = 484}
 *   {"--mode", "vcf|vct", "what to look for", .choice = &mode}
 *   {"--all", NULL, "every cell", .is_given = &wants_all} */
typedef struct {
    const char *name, *value_name, *help;
    bool *is_given; /* Optional, except for a switch. */
    int64_t *integer;
    int *small_integer;    /* It needs a range. */
    int64_t *milliseconds; /* Typed as seconds. */
    int64_t *duration;     /* Milliseconds, typed as flags_parse_duration takes them. */
    double *number;
    Rule *rule;
    FlagSettings *settings;
    const char **text;
    int *choice;      /* The word's index among those of the value name. */
    int64_t min, max; /* For an integer or a number; both 0 for any value. */
} Flag;

/* `tables` ends with NULL. Takes "--top 3" and "--top=3", anywhere before a "--". The other
 * arguments are left at the front of `arguments`, and `count` becomes their number. */
bool flags_parse(const Flag *const *tables, char **arguments, int *count, Error *error);

/* Applies "KEY=VALUE" by a table whose names are the keys. An unknown key "is no OWNER setting". */
bool flags_apply_setting(const Flag *keys, const char *owner, const char *setting, Error *error);

/* Reads seconds: 0, or from a millisecond to as many as fit the protocol's 32 bits. */
bool flags_scan_seconds(const char **cursor, int64_t *milliseconds);

/* Reads whole milliseconds, or a number with a unit: 500ms, 1.5s, 2m or 1h. */
bool flags_parse_duration(const char *text, int64_t *milliseconds);

/* One line for each flag. */
void flags_write_help(Buffer *out, const Flag *const *tables);

#endif
