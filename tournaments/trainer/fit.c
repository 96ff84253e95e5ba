/* `sente-train fit`: reads records, runs the training, and keeps its files up to date. */
#include "engine/platform/clock.h"
#include "engine/platform/memory.h"
#include "protocol/formats/file.h"
#include "protocol/formats/names.h"
#include "protocol/terminal/progress.h"
#include "tournaments/arena/record_file.h"
#include "tournaments/trainer/commands.h"
#include "tournaments/trainer/curves.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    const char *rule, *from, *out, *checkpoint, *curves;
    int64_t epochs, batch, seed, threads;
    double rate, lookahead;
    bool is_json;
} FitOptions;

static bool read_records(Dataset *dataset, const char *path, float lookahead, Error *error)
{
    RecordFile records;
    if (!record_file_open(&records, path, error))
        return false;
    Record record;
    bool has_memory = true;
    while (has_memory && record_file_next(&records, &record))
        has_memory = dataset_add(dataset, &record, lookahead);
    if (!record_file_close(&records, error))
        return false;
    if (records.damaged_bytes > 0)
        fprintf(stderr, "%s: skipped %" PRId64 " damaged bytes\n", path, records.damaged_bytes);
    return has_memory || error_set(error, "%s: memory has run out", path);
}

static bool resume(Training *training, const char *path, Error *error)
{
    if (!path || file_kind(path) == FILE_ABSENT)
        return true;
    FILE *const file = file_open(path, "rb", error);
    if (!file)
        return false;
    char *const bytes = malloc(sizeof(Checkpoint) + 1);
    const char *const reason =
        bytes ? training_resume(training, bytes, fread(bytes, 1, sizeof(Checkpoint) + 1, file))
              : "memory has run out";
    free(bytes);
    fclose(file);
    return !reason || error_set(error, "cannot resume from %s: %s", path, reason);
}

static bool save_bytes(const char *path, const void *bytes, size_t size, Error *error)
{
    Buffer content = {0};
    buffer_add_bytes(&content, bytes, size);
    const bool is_saved = file_save(path, &content, error);
    buffer_free(&content);
    return is_saved;
}

static bool save_weights(const Training *training, const char *path, Error *error)
{
    Weights *const weights = memory_reserve(sizeof *weights);
    if (!weights)
        return error_set(error, "memory has run out");
    model_export(training_model(training), weights);
    const bool is_saved = save_bytes(path, weights, sizeof *weights, error);
    weights_free(weights);
    return is_saved;
}

static bool report_point(const Checkpoint *run, const FitOptions *options, double speed,
                         Error *error)
{
    Buffer text = {0};
    curves_write_point(&text, run->curve[run->point_count - 1], speed, options->is_json);
    fputs(buffer_text(&text), stdout);
    fflush(stdout);
    buffer_clear(&text);
    curves_write_page(&text, run);
    const bool is_saved =
        (!options->checkpoint || save_bytes(options->checkpoint, run, sizeof *run, error)) &&
        (!options->curves || file_save(options->curves, &text, error));
    buffer_free(&text);
    return is_saved;
}

static bool train(Training *training, const FitOptions *options, Error *error)
{
    const int64_t first_step = training_steps_done(training), started_us = clock_now_us();
    Progress progress;
    progress_start(&progress, "batches", first_step, training_steps_planned(training));
    while (training_steps_done(training) < training_steps_planned(training)) {
        const StepResult result = training_step(training);
        progress_update(&progress, training_steps_done(training), NULL);
        if (result == STEP_TAKEN)
            continue;
        progress_clear(&progress);
        if (result == STEP_OUT_OF_MEMORY)
            return error_set(error, "memory has run out");
        const int64_t positions = (training_steps_done(training) - first_step) * options->batch;
        const double speed = 1e6 * (double)positions / (double)(clock_now_us() - started_us + 1);
        if (!report_point(training_checkpoint(training), options, speed, error))
            return false;
    }
    return save_weights(training, options->out, error);
}

static bool fit(const FitOptions *options, const Plan *plan, const Dataset *dataset,
                const Weights *start, Error *error)
{
    if (dataset->training.count == 0)
        return error_set(error, "the records hold no position to train on");
    fprintf(stderr, "%zu games: %zu positions to train on, %zu held out\n", dataset->games,
            dataset->training.count, dataset->held_out.count);
    Training *const training = training_create(plan, dataset, start, (int)options->threads);
    if (!training)
        return error_set(error, "memory has run out");
    /* The first save shows at once whether the weights can be written at all. */
    const bool is_done =
        resume(training, options->checkpoint, error) &&
        (file_kind(options->out) == FILE_PLAIN || save_weights(training, options->out, error)) &&
        train(training, options, error);
    training_destroy(training);
    return is_done;
}

static bool read_and_fit(const Invocation *invocation, const FitOptions *options, Rule rule,
                         Error *error)
{
    const char *reason = NULL;
    Weights *const start = options->from ? weights_read(options->from, &reason) : NULL;
    if (reason)
        return error_set(error, "cannot start from %s: %s", options->from, reason);
    const Plan plan = {.seed = (uint64_t)options->seed,
                       .rule = rule,
                       .epochs = (uint32_t)options->epochs,
                       .batch = (uint32_t)options->batch,
                       .rate = (float)options->rate,
                       .lookahead = (float)options->lookahead};
    Dataset dataset = {0};
    bool is_sound = true;
    for (int i = 0; i < invocation->count && is_sound; i++)
        is_sound = read_records(&dataset, invocation->arguments[i], plan.lookahead, error);
    is_sound = is_sound && fit(options, &plan, &dataset, start, error);
    dataset_free(&dataset);
    weights_free(start);
    return is_sound;
}

ExitStatus command_fit(Invocation *invocation)
{
    FitOptions options = {.rule = "freestyle",
                          .epochs = 3,
                          .batch = 1024,
                          .seed = 1,
                          .threads = 1,
                          .rate = 0.004,
                          .lookahead = 0.55};
    const Flag flags[] = {
        {"--out", "FILE", "where to write the weights", .text = &options.out},
        {"--rule", "RULE", "the rule that they are for (freestyle)", .text = &options.rule},
        {"--from", "FILE", "weights to start from, in place of random ones", .text = &options.from},
        {"--epochs", "N", "passes over the records (3)", .integer = &options.epochs, .min = 1,
         .max = 10000},
        {"--batch", "N", "positions in a batch (1024)", .integer = &options.batch, .min = 1,
         .max = 1 << 20},
        {"--rate", "X", "the peak learning rate (0.004)", .number = &options.rate, .max = 1},
        {"--lookahead", "X", "the weight of later moves in a value target (0.55)",
         .number = &options.lookahead, .max = 1},
        {"--seed", "N", "for the first weights and the order (1)", .integer = &options.seed},
        {"--threads", "N", "threads (1)", .integer = &options.threads, .min = 1,
         .max = MAX_TRAINING_THREADS},
        {"--checkpoint", "FILE", "keep the run here, and resume from it",
         .text = &options.checkpoint},
        {"--curves", "FILE", "draw the losses on an HTML page", .text = &options.curves},
        {"--json", NULL, "print the losses as JSON", .is_given = &options.is_json},
        {0}};
    ExitStatus status = STATUS_DONE;
    if (!invocation_parse(invocation, (const Flag *const[]){flags, NULL}, &status))
        return status;
    Error error;
    Rule rule = RULE_FREESTYLE;
    if (!rule_parse(options.rule, &rule, &error))
        return invocation_misuse(invocation, "--rule: %s", error.message);
    if (!options.out || invocation->count == 0)
        return invocation_misuse(invocation, "name --out and at least one file of records");
    if (!read_and_fit(invocation, &options, rule, &error))
        return invocation_fail(invocation, "%s", error.message);
    return STATUS_DONE;
}
