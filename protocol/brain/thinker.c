#include "protocol/brain/thinker.h"

#include "engine/platform/clock.h"
#include "engine/search/swap2.h"
#include "protocol/brain/footprint.h"
#include "protocol/brain/words.h"

bool thinker_open(Thinker *thinker, Output output, const atomic_bool *stop)
{
    *thinker = (Thinker){.output = output, .stop = stop, .random = {(uint64_t)clock_now_us()}};
    thinker->player = player_create(&thinker->plan);
    return thinker->player != NULL;
}

void thinker_close(Thinker *thinker)
{
    player_destroy(thinker->player);
}

static void load_weights(Thinker *thinker, const char *path)
{
    const char *refusal = player_load_weights(thinker->player, *path != '\0' ? path : NULL);
    if (refusal)
        error_set(&thinker->weights_problem, "cannot use the weights in %.500s: %s", path, refusal);
    else
        thinker->weights_problem.message[0] = '\0';
}

void thinker_set(Thinker *thinker, const char *text)
{
    const char *path = words_after(text, "weights");
    if (path)
        load_weights(thinker, path);
    else
        settings_apply(&thinker->settings, text, &thinker->setting_problem);
}

void thinker_forget(Thinker *thinker)
{
    if (thinker->has_learned)
        player_forget(thinker->player);
    thinker->has_learned = false;
    /* With nothing in it to keep, the table may shrink to suit the next limits. */
    thinker->plan.table_bytes = 0;
}

/* A mistyped setting should not forfeit a game. Refused weights do fail the request, or a match
 * would measure other weights than it names. */
static bool report_problems(Thinker *thinker, Error *error)
{
    if (thinker->weights_problem.message[0] != '\0') {
        *error = thinker->weights_problem;
        thinker->weights_problem.message[0] = '\0';
        return false;
    }
    if (thinker->setting_problem.message[0] != '\0')
        reply(&thinker->output, "MESSAGE ignored: %s", thinker->setting_problem.message);
    thinker->setting_problem.message[0] = '\0';
    return true;
}

static void fit_player(Thinker *thinker, const Limits *limits)
{
    thinker->plan = footprint_plan(&thinker->settings, limits, thinker->plan.table_bytes);
    player_configure(thinker->player, &thinker->plan);
}

typedef struct {
    Position position;
    SearchRequest request;
} Task;

static bool begin_task(Thinker *thinker, const Layout *layout, int64_t read_us, Task *task,
                       Error *error)
{
    if (!layout_check_started(layout, error))
        return false;
    if (layout->count == layout->width * layout->height)
        return error_set(error, "the board is full");
    if (!report_problems(thinker, error))
        return false;

    layout_position(layout, settings_rule(&thinker->settings), &task->position);
    Limits limits = settings_limits(&thinker->settings, read_us);
    if (atomic_load(thinker->stop))
        limits.turn_ms = 1;
    task->request = (SearchRequest){.limits = limits, .stop = thinker->stop};
    fit_player(thinker, &limits);
    thinker->has_learned = true;
    return true;
}

/* Called before the reply, after which a manager may suspend the process with the clock running. */
static void end_task(Thinker *thinker, const Task *task, const SearchResult *result)
{
    const Labels labels = {thinker->settings.is_yixin, task->position.grid.width};
    reply_search(&thinker->output, result, labels);
    timekeeper_charge(&thinker->settings.time, &task->request.limits, clock_now_us());
}

static bool play_stones(Thinker *thinker, Layout *layout, const Point *stones, int count,
                        Error *error)
{
    for (int i = 0; i < count; i++) {
        if (!layout_add(layout, stones[i], layout->to_move, error))
            return false;
    }
    layout_give_turn(layout, OWNER_OPPONENT);
    if (count > 0)
        reply_points(&thinker->output, stones, count);
    else
        reply(&thinker->output, "SWAP");
    return true;
}

bool thinker_move(Thinker *thinker, Layout *layout, int64_t read_us, Error *error)
{
    Task task;
    SearchResult result;
    if (!begin_task(thinker, layout, read_us, &task, error))
        return false;
    if (!player_think(thinker->player, &task.position, &task.request, &result))
        return error_set(error, "out of memory");
    end_task(thinker, &task, &result);
    return play_stones(thinker, layout, result.variations[0].moves, 1, error);
}

static bool think_with_player(void *player, const Position *position, const SearchRequest *request,
                              SearchResult *result)
{
    return player_think(player, position, request, result);
}

bool thinker_swap2(Thinker *thinker, Layout *layout, int64_t read_us, Error *error)
{
    if (!swap2_offers_choice(layout->count))
        return error_set(error, "SWAP2BOARD takes 0, 3 or 5 stones, not %d", layout->count);
    Task task;
    if (!begin_task(thinker, layout, read_us, &task, error))
        return false;
    const Swap2Judge judge = {think_with_player, thinker->player};
    Swap2Choice choice;
    if (!swap2_choose(&judge, &task.position, &task.request, &thinker->random, &choice))
        return error_set(error, "out of memory");
    const SearchResult result = {.depth = choice.depth,
                                 .nodes = choice.nodes,
                                 .elapsed_us = clock_now_us() - task.request.limits.started_us,
                                 .count = 1,
                                 .variations = &choice.variation};
    end_task(thinker, &task, &result);
    return play_stones(thinker, layout, choice.stones, choice.stone_count, error);
}
