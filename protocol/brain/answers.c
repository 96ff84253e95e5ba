#include "protocol/brain/answers.h"

#include "engine/platform/clock.h"
#include "engine/search/balance.h"
#include "engine/search/swap2.h"
#include "protocol/brain/task.h"

static bool begin(const Call *call, Task *task)
{
    layout_give_turn(call->layout, OWNER_BRAIN);
    return task_begin(task, call->thinker, call->layout, call->read_us, call->error);
}

static bool place_stones(const Call *call, const Point *stones, int count)
{
    for (int i = 0; i < count; i++) {
        if (!layout_add(call->layout, stones[i], call->layout->to_move, call->error))
            return false;
    }
    layout_give_turn(call->layout, OWNER_OPPONENT);
    return true;
}

static bool play_stones(const Call *call, const Point *stones, int count)
{
    if (!place_stones(call, stones, count))
        return false;
    if (count > 0)
        reply_points(&call->thinker->output, "", stones, count);
    else
        reply(&call->thinker->output, "SWAP");
    return true;
}

static bool search_and_play(const Call *call, Task *task)
{
    SearchResult result;
    if (!player_think(call->thinker->player, &task->position, &task->request, &result))
        return error_set(call->error, "out of memory");
    task_end(task, call->thinker, &result);
    const Point move = result.variations[0].moves[0];
    call->thinker->awaits_opponent =
        !task->request.is_analysis && position_judge(&task->position, move) == VERDICT_CONTINUES;
    return play_stones(call, &move, 1);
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
    task.request.considers_all = count == MAX_POINTS || (count > 1 && call->layout->count == 0);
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
    Inquiry inquiry = inquiry_start(&task.judge, &task.position, &task.request);
    const BalanceGoal goal = {.stone_count = stone_count, .score = score};
    Balance balance;
    if (!balance_search(&inquiry, &task.position, goal, &balance))
        return error_set(call->error, "out of memory");
    const SearchResult result = inquiry_result(&inquiry, &balance.stones, balance.depth);
    task_end(&task, call->thinker, &result);
    return play_stones(call, balance.stones.moves, stone_count);
}

static bool choose_in_swap2(const Call *call, Swap2Choice *choice)
{
    Task task;
    if (!begin(call, &task))
        return false;
    if (!swap2_choose(&task.judge, &task.position, &task.request, &call->thinker->random, choice))
        return error_set(call->error, "out of memory");
    const SearchResult result = {.depth = choice->depth,
                                 .nodes = choice->nodes,
                                 .elapsed_us = clock_now_us() - task.request.limits.started_us,
                                 .count = 1,
                                 .variations = &choice->variation};
    task_end(&task, call->thinker, &result);
    return true;
}

bool answer_swap2(const Call *call)
{
    Swap2Choice choice = {0};
    return choose_in_swap2(call, &choice) && play_stones(call, choice.stones, choice.stone_count);
}

bool answer_swap2_step(const Call *call)
{
    const Output *output = &call->thinker->output;
    const int stones_before = call->layout->count;
    Swap2Choice choice = {0};
    if (!choose_in_swap2(call, &choice))
        return false;
    /* White's move is not part of the answer: the GUI asks for it with a board. */
    if (choice.stone_count <= 1) {
        reply(output, "MESSAGE SWAP2 SWAP%d %s", stones_before == SWAP2_FIRST_STONES ? 1 : 2,
              choice.stone_count == 0 ? "YES" : "NO");
        return place_stones(call, NULL, 0);
    }
    for (int i = 0; i < choice.stone_count; i++)
        reply(output, "MESSAGE SWAP2 MOVE%d %d %d", stones_before + i + 1, choice.stones[i].x,
              choice.stones[i].y);
    return place_stones(call, choice.stones, choice.stone_count);
}
