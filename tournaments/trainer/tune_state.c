#include "tournaments/trainer/tune_state.h"

#include "eval/network/checksum.h"

static const char MAGIC[] = "SenteTun";

const OutputKind TUNE_STATE_KIND = {"the state of a tuning run", .magic = MAGIC};

void tune_state_start(TuneState *state, Tunables table, Rule rule, uint64_t options_key)
{
    *state = (TuneState){.version = TUNE_STATE_VERSION, .run = options_key};
    memcpy(state->magic, MAGIC, sizeof state->magic);
    for (int i = 0; i < table.count; i++) {
        const int start = tunable_start(&table.rows[i], rule);
        const int numbers[] = {start, table.rows[i].least, table.rows[i].most};
        state->run = random_mix(state->run + checksum(numbers, sizeof numbers));
        state->estimates[i] = start;
    }
}

static uint32_t checksum_of(const TuneState *state)
{
    const size_t skipped = offsetof(TuneState, run);
    return checksum((const char *)state + skipped, sizeof *state - skipped);
}

static const char *find_fault(const TuneState *saved, size_t size, uint64_t run)
{
    if (size < offsetof(TuneState, estimates))
        return "it is truncated";
    if (saved->version != TUNE_STATE_VERSION)
        return "it is of another version than this program reads";
    if (saved->run != run)
        return "it is of a run with other options, weights or parameters";
    if (size != sizeof *saved || saved->checksum != checksum_of(saved) || saved->pairs_done < 0 ||
        saved->pairs_done > INT32_MAX)
        return "it is truncated or corrupt";
    return NULL;
}

bool tune_state_resume(TuneState *state, const char *path, Error *error)
{
    if (!file_has_contents(path))
        return true;
    Buffer bytes = {0};
    const bool is_read = file_read_start(path, sizeof *state + 1, &bytes, error);
    const size_t size = bytes.length;
    TuneState saved = {0};
    memcpy(&saved, buffer_text(&bytes), size < sizeof saved ? size : sizeof saved);
    buffer_free(&bytes);
    if (!is_read)
        return false;
    const char *const fault = find_fault(&saved, size, state->run);
    if (fault)
        return error_set(error, "cannot resume from %s: %s", path, fault);
    *state = saved;
    return true;
}

bool tune_state_save(TuneState *state, const OutputFile *file, Error *error)
{
    state->checksum = checksum_of(state);
    return output_save(file, &(Buffer){.bytes = (char *)state, .length = sizeof *state}, error);
}
