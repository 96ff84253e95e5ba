/* What INFO has set. */
#ifndef PROTOCOL_BRAIN_SETTINGS_H
#define PROTOCOL_BRAIN_SETTINGS_H

#include "engine/platform/error.h"
#include "engine/player/player.h"
#include "protocol/brain/timekeeper.h"
#include "protocol/formats/searches.h"

/* All zeros is the default, and in a limit means that there is none. */
typedef struct {
    bool is_yixin; /* The manager has sent YXSHOWINFO. */
    int64_t rule_bits;
    Timekeeper time;
    int64_t max_nodes;
    int64_t max_depth;
    int64_t max_memory;
    int64_t hash_kib;
    int64_t threads;
    EvaluatorKind evaluator;
    SearchKind search;
    int64_t game_type;
    int64_t pondering;
    int64_t details; /* INFO show_detail. */
    int level;
    Variety variety;
    bool has_seed;
    uint64_t seed;
} Settings;

/* Takes what follows INFO. An unknown key is ignored; a bad value fails and changes nothing. */
bool settings_apply(Settings *settings, const char *text, int64_t read_us, Error *error);

Rule settings_rule(const Settings *settings);

bool settings_is_tournament(const Settings *settings);

/* The player for a search under these limits. Resizing a table empties it, so it shrinks from
 * `table_bytes`, its present size, only when a cap demands that. */
PlayerSettings settings_player(const Settings *settings, const Limits *limits, size_t table_bytes);

/* The limits of a request that arrived at `read_us`. There is always at least one. */
Limits settings_limits(const Settings *settings, int64_t read_us);

#endif
