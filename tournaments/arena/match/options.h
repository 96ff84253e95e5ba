/* The command line of `sente-arena match`. */
#ifndef TOURNAMENTS_ARENA_MATCH_OPTIONS_H
#define TOURNAMENTS_ARENA_MATCH_OPTIONS_H

#include "protocol/terminal/program.h"
#include "tournaments/arena/game/referee.h"
#include "tournaments/arena/record/exports.h"
#include "tournaments/arena/record/schedule.h"
#include "tournaments/arena/statistics/elo.h"
#include "tournaments/arena/statistics/sprt.h"

typedef struct {
    EngineSpec engines[MAX_ENGINES];
    Conditions conditions;
    Schedule schedule;
    Shard shard;
    Sprt sprt;
    Anchor anchor;
    int concurrency;

    const char *openings_path; /* NULL for the empty board. */
    bool is_shuffled, repeats, transforms;
    int64_t seed; /* 0 for any. */

    OutputPaths outputs;
    double sample_share;
    bool exports_losses_only, is_verbose, stops_at_failure, watches, prints_json;
} MatchOptions;

/* Fills zeroed options. False when the command must return `status` at once. */
bool match_options_parse(Invocation *invocation, MatchOptions *options, ExitStatus *status);

#endif
