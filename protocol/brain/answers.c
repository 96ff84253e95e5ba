#include "protocol/brain/answers.h"

#include "engine/player/balance.h"
#include "engine/player/decision.h"
#include "protocol/brain/task.h"
#include "protocol/formats/game.h"

static bool begin(const Call *call, Task *task)
{
    layout_give_turn(call->layout, OWNER_BRAIN);
    return task_begin(task, call->thinker, call->layout, call->read_us, call->error);
}

static bool place_stones(const Call *call, const MoveList *stones)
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
    if (stones->count > 0)
        reply_points(&call->thinker->output, "", stones->points, stones->count);
    else
        reply(&call->thinker->output, "SWAP");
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
    const Verdict verdict = position_judge(&task->game.position, decision.stones.points[0]);
    call->thinker->awaits_opponent = !task->request.is_analysis && verdict == VERDICT_CONTINUES;
    return play_stones(call, &decision.stones);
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
    if (stone_count == 2 && layout_empty_cells(call->layout) == 1)
        return error_set(call->error, "there is no room for two stones");
    Task task;
    if (!begin(call, &task))
        return false;
    Series series = series_start(call->thinker->player, &task.game.position, &task.request);
    const BalanceGoal goal = {.stone_count = stone_count, .score = score};
    Balance balance;
    if (!balance_search(&series, &task.game.position, goal, &balance))
        return error_set(call->error, "out of memory");
    const SearchResult result = series_result(&series, &balance.stones, balance.depth);
    task_end(&task, call->thinker, &result);
    return play_stones(call, &balance.stones.line);
}

static bool decide_in_swap2(const Call *call, Task *task, Decision *decision)
{
    return begin(call, task) && game_enter_opening(&task->game, OPENING_SWAP2) &&
           decide(call, task, decision);
}

bool answer_swap2(const Call *call)
{
    Task task;
    Decision decision;
    return decide_in_swap2(call, &task, &decision) && play_stones(call, &decision.stones);
}

bool answer_swap2_step(const Call *call)
{
    const Output *output = &call->thinker->output;
    Task task;
    Decision decision;
    if (!decide_in_swap2(call, &task, &decision))
        return false;
    MoveList *stones = &decision.stones;
    if (decision.action == ACTION_TAKE_BLACK || decision.action == ACTION_TAKE_WHITE) {
        reply(output, "MESSAGE SWAP2 SWAP%d %s", game_open_choice(&task.game),
              decision.action == ACTION_TAKE_BLACK ? "YES" : "NO");
        stones->count = 0; /* The GUI asks for White's move with a board. */
    }
    for (int i = 0; i < stones->count; i++)
        reply(output, "MESSAGE SWAP2 MOVE%d %d %d", call->layout->stones.count + i + 1,
              stones->points[i].x, stones->points[i].y);
    return place_stones(call, stones);
}
