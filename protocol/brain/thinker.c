#include "protocol/brain/thinker.h"

#include "engine/platform/clock.h"
#include "engine/player/balance.h"
#include "engine/player/decision.h"
#include "protocol/brain/display.h"
#include "protocol/brain/line.h"
#include "protocol/formats/evaluators.h"
#include "protocol/formats/opening_requests.h"

/* One request for thought, from the preparation of its search to its report. */
typedef struct {
    Game game;
    SearchRequest request;
    Display display;
} Task;

static void load_weights(Thinker *thinker, const char *path)
{
    EvaluatorSource source;
    thinker->weights_problem.message[0] = '\0';
    if (evaluators_load(*path != '\0' ? path : NULL, &source, &thinker->weights_problem))
        player_change_source(thinker->player, source);
}

void thinker_set(Thinker *thinker, const char *text, int64_t read_us)
{
    shown_database_set(&thinker->database, text);
    const char *path = words_after(text, "weights");
    if (path)
        load_weights(thinker, path);
    else if (settings_apply(&thinker->settings, text, read_us, &thinker->setting_problem) &&
             words_after(text, "seed"))
        thinker->random = (Random){thinker->settings.seed};
}

void thinker_forget(Thinker *thinker)
{
    if (thinker->has_learned)
        player_forget(thinker->player);
    thinker->has_learned = false;
    /* With nothing in it to keep, the table may shrink to suit the next limits. */
    thinker->plan.table_bytes = 0;
}

void thinker_ponder(Thinker *thinker, const Layout *layout, const atomic_bool *stop)
{
    /* A level is a number of nodes, and pondering would add to them. */
    const bool is_full_strength = thinker->plan.level == 0 || thinker->plan.level == MAX_LEVEL;
    if (!thinker->settings.pondering || !thinker->awaits_opponent || !is_full_strength ||
        atomic_load(stop))
        return;
    Game game;
    layout_game(layout, settings_rule(&thinker->settings), &game);
    const SearchRequest request = {.is_analysis = true, .stop = stop};
    SearchResult result;
    /* A search that ends by itself has nothing left to learn. */
    thinker->awaits_opponent =
        player_think(thinker->player, &game.position, &request, &result) && atomic_load(stop);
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

static bool begin(const Call *call, Task *task)
{
    Thinker *thinker = call->thinker;
    Layout *layout = call->layout;
    layout_give_turn(layout, OWNER_BRAIN);
    const Settings *settings = &thinker->settings;
    if (!layout_check_started(layout, call->error))
        return false;
    if (grid_count(&layout->owners, STONE_NONE) == 0)
        return error_set(call->error, "the board is full");
    if (!report_problems(thinker, call->error))
        return false;

    layout_game(layout, settings_rule(settings), &task->game);
    Limits limits = settings_limits(settings, call->read_us);
    if (atomic_load(thinker->stop))
        limits.turn_ms = 1;
    task->request =
        (SearchRequest){.limits = limits, .excluded = &thinker->blocked, .stop = thinker->stop};
    /* Other managers take the display's lines for moves. */
    const int details = settings->is_yixin ? settings->details & (DETAIL_MARKS | DETAIL_LABELS) : 0;
    display_attach(&task->display, thinker->output,
                   (Labels){settings->is_yixin, layout->owners.width}, details, &task->request);
    fit_player(thinker, &limits);
    thinker->has_learned = true;
    return true;
}

/* Call it before the reply, after which a manager may suspend the process with the clock running.
 */
static void task_end(const Task *task, Thinker *thinker, const SearchResult *result)
{
    reply_search(&thinker->output, result, task->display.labels);
    timekeeper_charge(&thinker->settings.time, &task->request.limits, clock_now_us());
}

bool place_stones(const Call *call, const MoveList *stones)
{
    for (int i = 0; i < stones->count; i++) {
        if (!layout_add(call->layout, stones->points[i], call->layout->to_move, call->error))
            return false;
    }
    layout_give_turn(call->layout, OWNER_OPPONENT);
    return true;
}

static bool play_stones(const Call *call, const MoveList *stones)
{
    if (!place_stones(call, stones))
        return false;
    reply_points(&call->thinker->output, "", stones->points, stones->count);
    return true;
}

static bool decide(const Call *call, Task *task, Decision *decision)
{
    Thinker *thinker = call->thinker;
    if (!player_decide(thinker->player, &task->game, &task->request, &thinker->random, decision))
        return error_set(call->error, "out of memory");
    task_end(task, thinker, &decision->result);
    return true;
}

static bool search_and_play(const Call *call, Task *task)
{
    Decision decision;
    if (!decide(call, task, &decision))
        return false;
    const Verdict verdict = position_judge(&task->game.position, decision.turn.stones.points[0]);
    call->thinker->awaits_opponent = !task->request.is_analysis && verdict == VERDICT_CONTINUES;
    return play_stones(call, &decision.turn.stones);
}

bool answer_move(const Call *call)
{
    Task task;
    return begin(call, &task) && search_and_play(call, &task);
}

bool answer_best_moves(const Call *call, int count)
{
    Task task;
    if (!begin(call, &task))
        return false;
    task.request.variation_count = count;
    task.request.considers_all =
        count == MAX_POINTS || (count > 1 && call->layout->stones.count == 0);
    task.request.is_analysis = true;
    return search_and_play(call, &task);
}

bool answer_balance(const Call *call, int stone_count, int score)
{
    if (stone_count == 2 && grid_count(&call->layout->owners, STONE_NONE) == 1)
        return error_set(call->error, "there is no room for two stones");
    Task task;
    if (!begin(call, &task))
        return false;
    const BalanceGoal goal = {.stone_count = stone_count, .score = score};
    Series series = series_start(call->thinker->player, &task.game.position, &task.request);
    if (!balance_search(&series, &task.game.position, goal))
        return error_set(call->error, "out of memory");
    const SearchResult result = series_result(&series, &series.answer);
    task_end(&task, call->thinker, &result);
    return play_stones(call, &series.answer.line);
}

bool decide_opening(const Call *call, Game *game, GameTurn *turn)
{
    Task task;
    Decision decision;
    if (!begin(call, &task) ||
        !opening_request_apply(call->command, call->number, call->offers, &task.game, call->error))
        return false;
    if (game_allows(&task.game, ACTION_KEEP) &&
        task.game.opening.now.offer_count < call->offers->count)
        reply(&call->thinker->output, "MESSAGE some offers are symmetric, which the rule forbids");
    if (!decide(call, &task, &decision))
        return false;
    *game = task.game;
    *turn = decision.turn;
    return true;
}

bool answer_opening(const Call *call)
{
    Game game;
    GameTurn turn;
    if (!decide_opening(call, &game, &turn))
        return false;
    const int known = game.position.moves.count;
    game_take_turn(&game, &turn, 0);
    MoveList placed = turn.stones;
    placed.count = game.position.moves.count - known; /* Offers are no stones yet. */
    if (!place_stones(call, &placed))
        return false;
    reply_turn(&call->thinker->output, &turn);
    return true;
}
