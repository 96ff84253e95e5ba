#include "protocol/brain/task.h"

#include "engine/platform/clock.h"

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
    const Settings *settings = &thinker->settings;
    PlayerSettings *plan = &thinker->plan;
    *plan = settings_player(settings, limits, plan->table_bytes);
    if (!settings_is_tournament(settings)) {
        plan->level = settings->level;
        plan->variety = settings->variety;
    }
    if (plan->variety != VARIETY_FIXED)
        plan->seed = settings->has_seed ? settings->seed : random_next(&thinker->random);
    player_configure(thinker->player, plan);
}

static void list_blocked(const Thinker *thinker, const Grid *grid, MoveList *blocked)
{
    blocked->count = 0;
    for (int y = 0; y < grid->height; y++)
        for (int x = 0; x < grid->width; x++)
            if (thinker->is_blocked[y][x])
                moves_add(blocked, (Point){x, y});
}

bool task_begin(Task *task, Thinker *thinker, const Layout *layout, int64_t read_us, Error *error)
{
    const Settings *settings = &thinker->settings;
    if (!layout_check_started(layout, error))
        return false;
    if (layout_empty_cells(layout) == 0)
        return error_set(error, "the board is full");
    if (!report_problems(thinker, error))
        return false;

    layout_game(layout, settings_rule(settings), &task->game);
    list_blocked(thinker, &layout->owners, &task->blocked);
    Limits limits = settings_limits(settings, read_us);
    if (atomic_load(thinker->stop))
        limits.turn_ms = 1;
    task->request = (SearchRequest){.limits = limits,
                                    .excluded = task->blocked.points,
                                    .excluded_count = task->blocked.count,
                                    .stop = thinker->stop};
    /* Other managers take the display's lines for moves. */
    const int details = settings->is_yixin ? settings->details & (DETAIL_MARKS | DETAIL_LABELS) : 0;
    display_attach(&task->display, thinker->output,
                   (Labels){settings->is_yixin, layout->owners.width}, details, &task->request);
    fit_player(thinker, &limits);
    thinker->has_learned = true;
    return true;
}

void task_end(const Task *task, Thinker *thinker, const SearchResult *result)
{
    reply_search(&thinker->output, result, task->display.labels);
    timekeeper_charge(&thinker->settings.time, &task->request.limits, clock_now_us());
}
