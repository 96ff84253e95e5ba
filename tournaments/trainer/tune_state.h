/* The parameters that `tune` moves, how far a run has come, and the file that keeps it. */
#ifndef TOURNAMENTS_TRAINER_TUNE_STATE_H
#define TOURNAMENTS_TRAINER_TUNE_STATE_H

#include "engine/search/params.h"
#include "protocol/formats/output.h"

typedef struct {
    const char *name;
    size_t offset;
    int start, least, most;
} Tunable;

static const Tunable TUNABLES[] = {
#define X(name, value, least, most) {#name, offsetof(Params, name), value, least, most},
    SEARCH_PARAMS(X)
#undef X
};

enum { TUNABLE_COUNT = sizeof TUNABLES / sizeof *TUNABLES, TUNE_STATE_VERSION = 1 };

/* The file is this struct, little-endian. */
typedef struct {
    char magic[8];
    uint32_t version;
    uint32_t checksum; /* Of all that follows this field. */
    uint64_t run;      /* A key of the options, the weights and the table of parameters. */
    int64_t pairs_done;
    double estimates[TUNABLE_COUNT];
    double sums[TUNABLE_COUNT]; /* Of the estimates in the run's second half. */
} TuneState;

extern const OutputKind TUNE_STATE_KIND;

void tune_state_start(TuneState *state, uint64_t options_key);

/* Does nothing when there is no file yet, and fails for that of another run. */
bool tune_state_resume(TuneState *state, const char *path, Error *error);
bool tune_state_save(TuneState *state, const OutputFile *file, Error *error);

#endif
