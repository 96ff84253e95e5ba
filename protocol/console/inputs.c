#include "protocol/console/inputs.h"

#include "engine/platform/interrupt.h"
#include "protocol/console/input_queue.h"
#include "protocol/console/interrupt_watch.h"
#include "protocol/formats/json.h"
#include "protocol/terminal/terminal.h"

#include <string.h>

/* How many answers may wait behind a slow one. */
enum { WINDOW = 1024 };

typedef struct {
    QueuedGame queued;
    int64_t number;
    bool is_one_of_many;
} Job;

typedef struct {
    bool is_ready, is_bad, is_one_of_many;
    char source[INPUT_SOURCE_SIZE];
    Error error;
    Buffer out, attachment, notes;
} Reply;

typedef struct {
    const Invocation *invocation;
    const Options *options;
    InputTeam *team;
    InterruptWatch watch;

    Monitor *monitor; /* Guards what follows, and the team's results. */
    Job offered;
    bool has_offer, has_ended;
    int64_t printed;
    Progress progress;
    Reply replies[WINDOW]; /* Until it is ready, each belongs to the thread that has its job. */
} Run;

typedef struct {
    Run *run;
    void *context;
    Thread *thread;
} Member;

/* For the progress bar. 0 when nobody sees it, or a source can be read only once. */
static int64_t count_games(const PathList *sources, const Options *options)
{
    if (!terminal_is_interactive(stderr))
        return 0;
    for (int i = 0; i < sources->count; i++)
        if (strcmp(sources->paths[i], "-") == 0 || file_kind(sources->paths[i]) == FILE_STREAM)
            return 0;
    InputQueue queue;
    QueuedGame game;
    int64_t count = 0;
    input_queue_start(&queue, sources, options);
    for (; input_queue_next(&queue, &game); count++)
        queued_game_free(&game);
    input_queue_close(&queue);
    return count;
}

/* Among many, the error keeps its place on stdout. It is not said twice on one screen. */
static void report_bad(const Run *run, Reply *reply)
{
    buffer_clear(&reply->out);
    if (run->options->is_json) {
        Json json = {.out = &reply->out};
        json_begin_object(&json, NULL);
        json_text(&json, "source", reply->source);
        json_text(&json, "error", reply->error.message);
        json_end_object(&json);
    } else if (reply->is_one_of_many) {
        buffer_printf(&reply->out, "%s: error: %s\n", reply->source, reply->error.message);
    }
    const bool is_on_screen = reply->out.length > 0 && terminal_is_interactive(stdout);
    terminal_print(stdout, &reply->out);
    if (!is_on_screen)
        invocation_fail(run->invocation, "%s", reply->error.message);
}

static void print_reply(Run *run, Reply *reply)
{
    InputTeam *team = run->team;
    progress_clear(&run->progress);
    terminal_print(stderr, &reply->notes);
    if (reply->is_bad) {
        report_bad(run, reply);
        team->tally.failed++;
    } else {
        terminal_print(stdout, &reply->out);
        buffer_add(&team->attachments, buffer_text(&reply->attachment));
        team->tally.answered++;
    }
    buffer_free(&reply->out);
    buffer_free(&reply->attachment);
    buffer_free(&reply->notes);
    reply->is_ready = false;
    run->printed++;
    if (reply->is_one_of_many)
        progress_update(&run->progress, run->printed, NULL);
}

/* Prints this reply if its turn has come, and those that waited for it. */
static void hand_in(Run *run, Reply *reply)
{
    monitor_lock(run->monitor);
    reply->is_ready = true;
    while (run->replies[run->printed % WINDOW].is_ready)
        print_reply(run, &run->replies[run->printed % WINDOW]);
    monitor_wake_all(run->monitor);
    monitor_unlock(run->monitor);
}

static void do_job(Run *run, void *context, Job *job)
{
    monitor_lock(run->monitor);
    if (job->is_one_of_many)
        progress_update(&run->progress, run->printed, NULL);
    Progress own_steps = run->progress;
    monitor_unlock(run->monitor);

    QueuedGame *queued = &job->queued;
    Reply *reply = &run->replies[(job->number - 1) % WINDOW];
    reply->is_one_of_many = job->is_one_of_many;
    memcpy(reply->source, queued->source, sizeof reply->source);
    reply->error = queued->error;
    buffer_add(&reply->notes, buffer_text(&queued->notes));
    reply->is_bad = queued->is_bad;
    if (!reply->is_bad) {
        const Input input = {.game = &queued->game,
                             .tree = &queued->tree,
                             .source = queued->source,
                             .number = job->number,
                             .is_one_of_many = job->is_one_of_many,
                             .progress = &own_steps,
                             .attachment = &reply->attachment,
                             .stop = &run->watch.stop};
        reply->is_bad = !run->team->answer(context, &input, &reply->out, &reply->error);
    }
    if (!reply->is_bad && (reply->out.has_failed || reply->attachment.has_failed))
        reply->is_bad = !error_set(&reply->error, "out of memory");
    if (run->team->thread_count == 1)
        progress_clear(&own_steps);
    queued_game_free(queued);
    hand_in(run, reply);
}

/* Waits for a job. False when no more will come. */
static bool take_offer(Run *run, Job *job)
{
    monitor_lock(run->monitor);
    while (!run->has_offer && !run->has_ended)
        monitor_wait(run->monitor);
    const bool has_job = run->has_offer;
    if (has_job)
        *job = run->offered;
    run->has_offer = false;
    monitor_wake_all(run->monitor);
    monitor_unlock(run->monitor);
    return has_job;
}

static void work(void *argument)
{
    const Member *member = argument;
    Job job;
    while (take_offer(member->run, &job))
        do_job(member->run, member->context, &job);
}

/* Waits until the last offer is taken. NULL says that no more will come. */
static void offer(Run *run, const Job *job)
{
    monitor_lock(run->monitor);
    while (run->has_offer || (job && job->number - run->printed > WINDOW))
        monitor_wait(run->monitor);
    if (job)
        run->offered = *job;
    run->has_offer = job != NULL;
    run->has_ended = job == NULL;
    monitor_wake_all(run->monitor);
    monitor_unlock(run->monitor);
}

/* For the main thread, since that is where an interrupt ends the wait for a silent pipe. */
static bool read_job(InputQueue *queue, Job *job)
{
    interrupt_defer_and_wake();
    const bool has_job =
        !ferror(stdout) && !interrupt_is_pending() && input_queue_next(queue, &job->queued);
    interrupt_defer();
    job->number++;
    job->is_one_of_many =
        queue->sources->count > 1 || queue->has_ahead || queue->given_from_file > 1;
    const bool is_wanted = has_job && !interrupt_is_pending();
    if (has_job && !is_wanted)
        queued_game_free(&job->queued);
    return is_wanted;
}

static void share_out(Run *run, InputQueue *queue)
{
    const InputTeam *team = run->team;
    Member members[MAX_SEARCH_THREADS];
    int count = 0;
    for (; team->thread_count > 1 && count < team->thread_count; count++) {
        members[count] = (Member){run, team->contexts[count], NULL};
        members[count].thread = thread_start(work, &members[count]);
        if (!members[count].thread)
            break;
    }
    for (Job job = {0}; read_job(queue, &job);) {
        if (count > 0)
            offer(run, &job);
        else
            do_job(run, team->contexts[0], &job);
    }
    offer(run, NULL);
    for (int i = 0; i < count; i++)
        thread_join(members[i].thread);
}

static bool answer_all(const Invocation *invocation, const Options *options, InputTeam *team,
                       const PathList *sources, Error *error)
{
    Run *run = calloc(1, sizeof *run);
    Monitor *monitor = run ? monitor_create() : NULL;
    if (!monitor) {
        free(run);
        return error_set(error, "out of memory");
    }
    run->invocation = invocation;
    run->options = options;
    run->team = team;
    run->monitor = monitor;
    progress_start(&run->progress, "done", 0, count_games(sources, options));

    InputQueue queue;
    input_queue_start(&queue, sources, options);
    interrupt_watch_start(&run->watch);
    share_out(run, &queue);
    interrupt_watch_end(&run->watch);
    progress_clear(&run->progress);
    terminal_print(stderr, &queue.notes);
    input_queue_close(&queue);
    monitor_destroy(monitor);
    free(run);
    return !interrupt_is_pending() || error_set(error, "interrupted");
}

bool inputs_check_output(const Invocation *invocation, const OutputFile *output, Error *error)
{
    if (!output->path)
        return true;
    PathList sources = {0};
    Error ignored; /* inputs_answer will meet it too. */
    input_sources_collect(invocation->arguments, invocation->count, &sources, &ignored);
    const bool is_free =
        outputs_check(output, 1, (const char *const *)sources.paths, sources.count, error);
    path_list_free(&sources);
    return is_free;
}

ExitStatus inputs_answer_together(const Invocation *invocation, const Options *options,
                                  InputTeam *team)
{
    PathList sources = {0};
    Error error;
    ExitStatus status = STATUS_DONE;
    if (invocation->count == 0)
        status = invocation_misuse(invocation, "give moves such as h8i9j10, or a file");
    else if (!input_sources_collect(invocation->arguments, invocation->count, &sources, &error) ||
             !answer_all(invocation, options, team, &sources, &error))
        status = invocation_fail(invocation, "%s", error.message);
    path_list_free(&sources);
    return team->tally.failed > 0 ? STATUS_FAILED : status;
}

ExitStatus inputs_answer(const Invocation *invocation, const Options *options, InputAnswer answer,
                         void *context, InputTally *tally)
{
    InputTeam team = {.answer = answer, .contexts = {context}, .thread_count = 1};
    const ExitStatus status = inputs_answer_together(invocation, options, &team);
    buffer_free(&team.attachments);
    if (tally)
        *tally = team.tally;
    return status;
}
