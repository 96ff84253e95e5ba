/* The parameters that `tune` moves, how far a run has come, and the file that keeps it. */
#ifndef TOURNAMENTS_TRAINER_TUNE_STATE_H
#define TOURNAMENTS_TRAINER_TUNE_STATE_H

#include "engine/search/params.h"
#include "protocol/formats/output.h"
#include "protocol/formats/searches.h"

typedef struct {
    const char *name;
    size_t offset;
    int least, most;
} Tunable;

#define SHARED(name, value, least, most) {#name, offsetof(Params, name), least, most},
#define BY_RULE(name, value, in_renju, least, most) SHARED(name, value, least, most)
static const Tunable PVS_TUNABLES[] = {PVS_PARAMS(BY_RULE)};
static const Tunable MCTS_TUNABLES[] = {MCTS_PARAMS(SHARED)};
#undef BY_RULE
#undef SHARED

static inline int tunable_start(const Tunable *tunable, Rule rule)
{
    const Params params = params_for(rule);
    return *(const int *)((const char *)&params + tunable->offset);
}

/* A state has room to spare, so that a new parameter leaves the format as it is. */
enum { MOST_TUNABLES = 96, TUNE_STATE_VERSION = 1 };
_Static_assert(sizeof(Params) <= MOST_TUNABLES * sizeof(int), "a state has room for either table");

typedef struct {
    const Tunable *rows;
    int count;
} Tunables;

static const Tunables TUNABLES[SEARCH_COUNT] = {
    [SEARCH_PVS] = {PVS_TUNABLES, sizeof PVS_TUNABLES / sizeof(Tunable)},
    [SEARCH_MCTS] = {MCTS_TUNABLES, sizeof MCTS_TUNABLES / sizeof(Tunable)}};

/* The file is this struct, little-endian. */
typedef struct {
    char magic[8];
    uint32_t version;
    uint32_t checksum; /* Of all that follows this field. */
    uint64_t run;      /* A key of the options, the weights and the table of parameters. */
    int64_t pairs_done;
    double estimates[MOST_TUNABLES];
    double sums[MOST_TUNABLES]; /* Of the estimates in the run's second half. */
} TuneState;

extern const OutputKind TUNE_STATE_KIND;

void tune_state_start(TuneState *state, Tunables table, Rule rule, uint64_t options_key);

/* Does nothing when there is no file yet, and fails for that of another run. */
bool tune_state_resume(TuneState *state, const char *path, Error *error);
bool tune_state_save(TuneState *state, const OutputFile *file, Error *error);

#endif
