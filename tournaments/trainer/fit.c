/* `sente-train fit`: reads records, runs the training, and keeps its files up to date. */
#include "engine/platform/clock.h"
#include "engine/platform/interrupt.h"
#include "protocol/formats/names.h"
#include "protocol/terminal/progress.h"
#include "protocol/terminal/terminal.h"
#include "tournaments/trainer/commands.h"
#include "tournaments/trainer/corpus.h"
#include "tournaments/trainer/curves.h"
#include "tournaments/trainer/fit_files.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    Rule rule;
    const char *from;
    int64_t epochs, batch, seed, threads;
    double rate, lookahead;
    bool mixes_rules, is_json;
} FitOptions;

typedef struct {
    const FitOptions *options;
    FitFiles files;
    Plan plan;
    const Weights *start;
    Weights *read; /* The same, if it came from a file. */
    Corpus corpus;
    Training *training;
} Fit;

static void unload(Fit *fit)
{
    training_destroy(fit->training);
    fit->training = NULL;
    dataset_free(&fit->corpus.dataset);
    fit->corpus = (Corpus){0};
}

static bool load(Fit *fit, const CorpusRequest *request, Error *error)
{
    const Dataset *const dataset = &fit->corpus.dataset;
    if (!corpus_read(&fit->corpus, request, error))
        return false;
    if (dataset->training.count == 0)
        return error_set(error, "the records hold no position to train on");
    fit->training = training_create(&fit->plan, dataset, fit->start, (int)fit->options->threads);
    return fit->training || error_set(error, "out of memory");
}

static bool can_read_again(const CorpusRequest *request)
{
    for (int i = 0; i < request->path_count; i++)
        if (file_kind(request->paths[i]) != FILE_PLAIN)
            return false;
    return true;
}

/* A run goes on with the games that it began with, and version 0.1 took every game that it got. */
static bool go_on(Fit *fit, CorpusRequest *request, Error *error)
{
    request->takes_other_rules = true;
    if (!load(fit, request, error))
        return false;
    if (fit_files_resume(&fit->files, fit->training, error))
        return true;
    if (fit->corpus.repeats == 0 || !can_read_again(request))
        return false;
    unload(fit);
    request->takes_repeats = true;
    return load(fit, request, error) && fit_files_resume(&fit->files, fit->training, error);
}

static void describe(const Fit *fit, const CorpusRequest *request)
{
    const Corpus *const corpus = &fit->corpus;
    if (corpus->repeats > 0)
        fprintf(stderr, "%" PRId64 " games repeat earlier ones, and %s\n", corpus->repeats,
                request->takes_repeats ? "stay, since the run began with them" : "are left out");
    if (corpus->other_rule_games > 0)
        fprintf(stderr, "%" PRId64 " games are of other rules than %s\n", corpus->other_rule_games,
                rule_name(request->rule));
    fprintf(stderr, "%zu games: %zu positions to train on, %zu held out\n", corpus->dataset.games,
            corpus->dataset.training.count, corpus->dataset.held_out.count);
    if (training_steps_done(fit->training) > 0)
        terminal_print_line(stderr, "resuming from %s after %" PRId64 " of %" PRId64 " batches",
                            fit->files.checkpoint, training_steps_done(fit->training),
                            training_steps_planned(fit->training));
}

static bool choose_start(Fit *fit, Error *error)
{
    static const char BUILT_IN[] = "built-in";
    const char *const from = fit->options->from;
    if (!from)
        return true;
    const size_t length = strcspn(from, ":");
    if (length != strlen(BUILT_IN) || strncmp(from, BUILT_IN, length) != 0) {
        fit->start = fit->read = weights_read(from, error);
        return fit->start != NULL;
    }
    Rule rule = fit->options->rule;
    if (from[length] && !rule_parse(from + length + 1, &rule, error))
        return error_prefix(error, "--from");
    fit->start = weights_built_in(rule);
    return true;
}

static bool prepare(Fit *fit, const Invocation *invocation, Error *error)
{
    if (!fit_files_check(&fit->files, invocation->arguments, invocation->count, error) ||
        !choose_start(fit, error))
        return false;
    CorpusRequest request = {.paths = invocation->arguments,
                             .path_count = invocation->count,
                             .rule = (Rule)fit->plan.rule,
                             .lookahead = fit->plan.lookahead,
                             .takes_other_rules = fit->options->mixes_rules};
    const bool is_ready = file_has_contents(fit->files.checkpoint)
                              ? go_on(fit, &request, error)
                              : load(fit, &request, error) &&
                                    fit_files_name_checkpoint(&fit->files, fit->training, error) &&
                                    fit_files_resume(&fit->files, fit->training, error);
    if (!is_ready)
        return false;
    interrupt_defer();
    describe(fit, &request);
    return true;
}

static void print_point(const Fit *fit, double speed)
{
    const Checkpoint *const run = training_checkpoint(fit->training);
    Buffer text = {0};
    curves_write_point(&text, run->curve[run->point_count - 1], speed, fit->options->is_json);
    terminal_print(stdout, &text);
    buffer_free(&text);
}

static bool stop_early(const Fit *fit, Error *error)
{
    if (!fit->files.checkpoint)
        return error_set(error, "interrupted");
    return fit_files_save_progress(&fit->files, fit->training, error) &&
           error_set(error, "interrupted; the same command goes on from %s", fit->files.checkpoint);
}

static bool train(const Fit *fit, Error *error)
{
    Training *const training = fit->training;
    const int64_t first_step = training_steps_done(training), started_us = clock_now_us();
    Progress progress;
    progress_start(&progress, "batches", first_step, training_steps_planned(training));
    while (training_steps_done(training) < training_steps_planned(training)) {
        if (interrupt_is_pending()) {
            progress_clear(&progress);
            return stop_early(fit, error);
        }
        const StepResult result = training_step(training);
        progress_update(&progress, training_steps_done(training), NULL);
        if (result == STEP_TAKEN)
            continue;
        progress_clear(&progress);
        if (result == STEP_OUT_OF_MEMORY)
            return error_set(error, "out of memory");
        if (!fit_files_save_progress(&fit->files, training, error))
            return false;
        const int64_t positions = (training_steps_done(training) - first_step) * fit->plan.batch;
        print_point(fit, 1e6 * (double)positions / (double)(clock_now_us() - started_us + 1));
    }
    return fit_files_finish(&fit->files, training, error);
}

ExitStatus command_fit(Invocation *invocation)
{
    FitOptions options = {.rule = RULE_FREESTYLE,
                          .epochs = 3,
                          .batch = 1024,
                          .seed = 1,
                          .threads = 1,
                          .rate = 0.004,
                          .lookahead = 0.55};
    Fit fit = {.options = &options};
    const Flag flags[] = {
        {"--out", "FILE", "where to write the weights", .text = &fit.files.weights},
        {"--rule", "RULE", "the rule that they are for (freestyle)", .rule = &options.rule},
        {"--mix-rules", NULL, "train on games of other rules too",
         .is_given = &options.mixes_rules},
        {"--from", "FILE", "weights to start from, or built-in[:RULE] (random ones)",
         .text = &options.from},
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
        {"--checkpoint", "FILE", "keep the run here for good (beside --out, until it ends)",
         .text = &fit.files.checkpoint},
        {"--curves", "FILE", "draw the losses on an HTML page", .text = &fit.files.curves},
        {"--json", NULL, "print the losses as JSON", .is_given = &options.is_json},
        {0}};
    ExitStatus status = STATUS_DONE;
    if (!invocation_parse(invocation, (const Flag *const[]){flags, NULL}, &status))
        return status;
    Error error;
    if (!fit.files.weights || invocation->count == 0)
        return invocation_misuse(invocation, "name --out and at least one file of records");
    fit.plan = (Plan){.seed = (uint64_t)options.seed,
                      .rule = options.rule,
                      .epochs = (uint32_t)options.epochs,
                      .batch = (uint32_t)options.batch,
                      .rate = (float)options.rate,
                      .lookahead = (float)options.lookahead};
    if (!prepare(&fit, invocation, &error) || !train(&fit, &error))
        status = invocation_fail(invocation, "%s", error.message);
    unload(&fit);
    weights_free(fit.read);
    buffer_free(&fit.files.own_checkpoint);
    return status;
}
