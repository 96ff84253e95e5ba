/* The commands that Yixin-Board adds to the protocol. */
#include "engine/platform/minmax.h"
#include "protocol/brain/commands.h"
#include "protocol/brain/line.h"

/* Yixin-Board's bound for its table setting, as a power of two in KiB. */
enum { MAX_HASH_EXPONENT = 25 };

/* In a list that alternates, Yixin-Board marks with 1 whoever is to move, even the person; and a
 * TURN that follows is that side's move. */
static bool run_yxboard(const Call *call)
{
    if (layout_alternates(call->layout))
        layout_give_turn(call->layout, OWNER_OPPONENT);
    else
        call->layout->to_move = OWNER_BRAIN;
    return true;
}

static bool run_yxshowinfo(const Call *call)
{
    call->thinker->settings.is_yixin = true;
    reply(&call->thinker->output, "MESSAGE INFO MAX_THREAD_NUM %d", MAX_SEARCH_THREADS);
    reply(&call->thinker->output, "MESSAGE INFO MAX_HASH_SIZE %d", MAX_HASH_EXPONENT);
    return true;
}

static bool run_yxshowforbid(const Call *call)
{
    if (!layout_check_started(call->layout, call->error))
        return false;
    Game game;
    layout_game(call->layout, settings_rule(&call->thinker->settings), &game);
    reply_forbidden(&call->thinker->output, &game.position);
    return true;
}

static bool run_yxhashclear(const Call *call)
{
    thinker_forget(call->thinker);
    return true;
}

static bool run_yxnbest(const Call *call)
{
    int count;
    if (words_integers(call->arguments, &count, 1) != 1 || count < 1)
        return error_set(call->error, "YXNBEST needs a number of moves from 1 up, not '%s'",
                         words_excerpt(call->arguments).text);
    return answer_best_moves(call, min_int(count, MAX_POINTS));
}

static bool run_yxsearchdefend(const Call *call)
{
    return answer_best_moves(call, MAX_POINTS);
}

static bool balance(const Call *call, int stone_count)
{
    int score = 0;
    if (*call->arguments != '\0' && words_integers(call->arguments, &score, 1) != 1)
        return error_set(call->error, "malformed score '%s': expected a whole number",
                         words_excerpt(call->arguments).text);
    return answer_balance(call, stone_count,
                          clamp_int(score, -SCORE_ESTIMATE_MAX, SCORE_ESTIMATE_MAX));
}

static bool run_yxbalanceone(const Call *call)
{
    return balance(call, 1);
}

static bool run_yxbalancetwo(const Call *call)
{
    return balance(call, 2);
}

static bool set_blocked(const Call *call, bool is_blocked)
{
    for (int i = 0; i < call->cells->stones.count; i++) {
        moves_remove(&call->thinker->blocked, call->cells->stones.points[i]);
        if (is_blocked)
            moves_add(&call->thinker->blocked, call->cells->stones.points[i]);
    }
    return true;
}

static bool run_yxblock(const Call *call)
{
    return set_blocked(call, true);
}

static bool run_yxblockundo(const Call *call)
{
    return set_blocked(call, false);
}

static bool run_yxblockreset(const Call *call)
{
    call->thinker->blocked.count = 0;
    return true;
}

static bool show_database(const Call *call, int tag_length)
{
    Game game;
    layout_game(call->cells, settings_rule(&call->thinker->settings), &game);
    shown_database_reply(&call->thinker->database, &call->thinker->output, &game.position,
                         tag_length);
    return true;
}

/* The original GUI draws two letters in a cell, and dhbloo's fork four. */
static bool run_yxquerydatabaseall(const Call *call)
{
    return show_database(call, 2);
}

static bool run_yxquerydatabaseallt(const Call *call)
{
    return show_database(call, 4);
}

/* Silence would let the user believe that the table was saved or loaded. */
static bool refuse_table_file(const Call *call)
{
    reply(&call->thinker->output, "MESSAGE Sente does not save or load its table");
    return true;
}

const Command yixin_commands[] = {
    {.name = "YXSHOWINFO", .run = run_yxshowinfo},
    {.name = "YXBOARD", .run = run_yxboard, .block = BLOCK_OWNED},
    {.name = "YXSHOWFORBID", .run = run_yxshowforbid, .allows_pondering = true},
    {.name = "YXHASHCLEAR", .run = run_yxhashclear},
    {.name = "YXNBEST", .run = run_yxnbest},
    {.name = "YXSEARCHDEFEND", .run = run_yxsearchdefend},
    {.name = "YXBALANCEONE", .run = run_yxbalanceone},
    {.name = "YXBALANCETWO", .run = run_yxbalancetwo},
    {.name = "YXBLOCK", .run = run_yxblock, .block = BLOCK_CELLS},
    {.name = "YXBLOCKUNDO", .run = run_yxblockundo, .block = BLOCK_CELLS},
    {.name = "YXBLOCKRESET", .run = run_yxblockreset, .allows_pondering = true},
    {.name = "YXQUERYDATABASEALL",
     .run = run_yxquerydatabaseall,
     .block = BLOCK_CELLS,
     .allows_pondering = true},
    {.name = "YXQUERYDATABASEALLT",
     .run = run_yxquerydatabaseallt,
     .block = BLOCK_CELLS,
     .allows_pondering = true},
    {.name = "YXHASHDUMP", .run = refuse_table_file},
    {.name = "YXHASHLOAD", .run = refuse_table_file},
    {0},
};
