#include "protocol/console/inputs.h"

#include "protocol/console/input_queue.h"
#include "protocol/formats/json.h"
#include "protocol/terminal/terminal.h"

#include <string.h>

typedef struct {
    const Invocation *invocation;
    const Options *options;
    InputAnswer answer;
    void *context;
    InputTally tally;
    Progress progress;
    Buffer out;
} Run;

/* 0 when a source can be read only once. */
static int64_t count_games(const PathList *sources, const GameDefaults *defaults)
{
    for (int i = 0; i < sources->count; i++)
        if (strcmp(sources->paths[i], "-") == 0 || file_kind(sources->paths[i]) == FILE_STREAM)
            return 0;
    InputQueue queue;
    QueuedGame game;
    int64_t count = 0;
    input_queue_start(&queue, sources, defaults);
    while (input_queue_next(&queue, &game))
        count++;
    input_queue_close(&queue);
    return count;
}

/* Among many, the error keeps its place on stdout. It is not said twice on one screen. */
static void report_bad(Run *run, const Input *input, const Error *error)
{
    buffer_clear(&run->out);
    if (run->options->is_json) {
        Json json = {.out = &run->out};
        json_begin_object(&json, NULL);
        json_text(&json, "source", input->source);
        json_text(&json, "error", error->message);
        json_end_object(&json);
    } else if (input->is_one_of_many) {
        buffer_printf(&run->out, "%s: error: %s\n", input->source, error->message);
    }
    const bool is_on_screen = run->out.length > 0 && terminal_is_interactive(stdout);
    terminal_print(stdout, &run->out);
    if (!is_on_screen)
        invocation_fail(run->invocation, "%s", error->message);
}

static void answer_one(Run *run, QueuedGame *queued, bool is_one_of_many)
{
    const int64_t done = run->tally.answered + run->tally.failed;
    if (is_one_of_many)
        progress_update(&run->progress, done, NULL);

    Position position;
    Progress own_steps = run->progress;
    const Input input = {&queued->game, &position,      queued->source,
                         done + 1,      is_one_of_many, &own_steps};
    if (!queued->is_bad) {
        game_position(&queued->game, queued->game.move_count, &position);
        queued->is_bad = !run->answer(run->context, &input, &run->out, &queued->error);
    }
    if (!queued->is_bad && run->out.has_failed)
        queued->is_bad = !error_set(&queued->error, "out of memory");
    progress_clear(&own_steps);
    progress_clear(&run->progress);

    if (queued->is_bad) {
        report_bad(run, &input, &queued->error);
        run->tally.failed++;
    } else {
        terminal_print(stdout, &run->out);
        run->tally.answered++;
    }
}

static void answer_all(Run *run, const PathList *sources)
{
    const GameDefaults *defaults = &run->options->game;
    progress_start(&run->progress, "done", 0, count_games(sources, defaults));
    InputQueue queue;
    QueuedGame queued;
    input_queue_start(&queue, sources, defaults);
    while (!ferror(stdout) && input_queue_next(&queue, &queued))
        answer_one(run, &queued, sources->count > 1 || queue.has_ahead || queue.number_in_file > 1);
    input_queue_close(&queue);
    buffer_free(&run->out);
}

bool inputs_include(const Invocation *invocation, const char *path)
{
    PathList sources = {0};
    Error ignored; /* inputs_answer will meet it too. */
    input_sources_collect(invocation->arguments, invocation->count, &sources, &ignored);
    bool is_included = false;
    for (int i = 0; i < sources.count && !is_included; i++)
        is_included = file_is_same(sources.paths[i], path);
    path_list_free(&sources);
    return is_included;
}

ExitStatus inputs_answer(const Invocation *invocation, const Options *options, InputAnswer answer,
                         void *context, InputTally *tally)
{
    Run run = {.invocation = invocation, .options = options, .answer = answer, .context = context};
    PathList sources = {0};
    Error error;
    ExitStatus status = STATUS_DONE;
    if (invocation->count == 0)
        status = invocation_misuse(invocation, "give moves such as h8i9j10, or a file");
    else if (!input_sources_collect(invocation->arguments, invocation->count, &sources, &error))
        status = invocation_fail(invocation, "%s", error.message);
    else
        answer_all(&run, &sources);
    path_list_free(&sources);
    if (tally)
        *tally = run.tally;
    return run.tally.failed > 0 ? STATUS_FAILED : status;
}
