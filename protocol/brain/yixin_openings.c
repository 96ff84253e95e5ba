/* Yixin-Board's steps of Swap2 and Soosyrv-8. They ask what the usual commands do, but a choice of
 * colours is answered alone, and the window then asks again for the move that goes with it. */
#include "protocol/brain/commands.h"

#include <stdio.h>
#include <string.h>

static bool is_choice(const GameTurn *turn)
{
    return turn->action == ACTION_TAKE_BLACK || turn->action == ACTION_TAKE_WHITE;
}

static bool say_stones(const Call *call, const char *rule, const GameTurn *turn)
{
    for (int i = 0; i < turn->stones.count; i++) {
        char number[16] = "";
        if (turn->declared > 0)
            snprintf(number, sizeof number, " %d", turn->declared);
        reply(&call->thinker->output, "MESSAGE %s MOVE%d %d %d%s", rule,
              call->layout->stones.count + i + 1, turn->stones.points[i].x,
              turn->stones.points[i].y, number);
    }
    return place_stones(call, &turn->stones);
}

static bool answer_swap2(const Call *call, int stone_count)
{
    if (call->layout->stones.count != stone_count || !layout_alternates(call->layout))
        return error_set(call->error, "this step of Swap2 follows a board of %d alternating stones",
                         stone_count);
    Call usual = *call;
    usual.command = "SWAP2BOARD";
    Game game;
    GameTurn turn;
    if (!decide_opening(&usual, &game, &turn))
        return false;
    if (is_choice(&turn)) {
        reply(&call->thinker->output, "MESSAGE SWAP2 SWAP%d %s", game_open_choice(&game),
              turn.action == ACTION_TAKE_BLACK ? "YES" : "NO");
        turn.stones.count = 0;
    }
    return say_stones(call, "SWAP2", &turn);
}

static bool run_swap2_step1(const Call *call)
{
    layout_clear(call->layout);
    return answer_swap2(call, 0);
}

static bool run_swap2_step2(const Call *call)
{
    return answer_swap2(call, 3);
}

static bool run_swap2_step3(const Call *call)
{
    return answer_swap2(call, 5);
}

static bool say_offers(const Call *call, MoveList *offers)
{
    const Output *output = &call->thinker->output;
    reply(output, "MESSAGE SOOSORV MOVE5 REFRESH");
    for (int i = 0; i < offers->count; i++)
        reply(output, "MESSAGE SOOSORV MOVE5 %d %d", offers->points[i].x, offers->points[i].y);
    reply(output, "MESSAGE SOOSORV MOVE5 DONE");
    /* The window takes a single offer as played, and may go on with TURN. */
    offers->count = offers->count == 1;
    return place_stones(call, offers);
}

/* The steps are numbered as the usual ones are. */
static bool answer_soosyrv(const Call *call)
{
    char command[] = "SOOSYRVSTEP?";
    command[strlen(command) - 1] = call->command[strlen(call->command) - 1];
    Call usual = *call;
    usual.command = command;
    Game game;
    GameTurn turn;
    if (!decide_opening(&usual, &game, &turn))
        return false;

    const Output *output = &call->thinker->output;
    if (turn.action == ACTION_STONE)
        return say_stones(call, "SOOSORV", &turn);
    if (turn.action == ACTION_OFFER)
        return say_offers(call, &turn.stones);
    if (turn.action == ACTION_KEEP)
        reply(output, "MESSAGE SOOSORV MOVE5C %d %d", turn.stones.points[0].x,
              turn.stones.points[0].y);
    else
        reply(output, "MESSAGE SOOSORV SWAP%d %s", game.opening.now.declared > 0 ? 2 : 1,
              turn.stones.count == 0 ? "Y" : "N");
    return true;
}

static bool run_soosyrv_step1(const Call *call)
{
    Call afresh = *call;
    afresh.number = 0;
    layout_clear(call->layout);
    return answer_soosyrv(&afresh);
}

/* The offers are listed after the four stones, as if they had been played. */
static bool run_soosyrv_step6(const Call *call)
{
    const MoveList listed = call->layout->stones;
    MoveList offers = {0};
    for (int i = STONES_BEFORE_OFFERS; i < listed.count; i++)
        moves_add(&offers, listed.points[i]);
    for (int i = offers.count; i-- > 0;)
        layout_remove(call->layout, offers.points[i], call->error);
    Call split = *call;
    split.offers = &offers;
    return answer_soosyrv(&split);
}

const Command yixin_opening_commands[] = {
    {.name = "YXSWAP2STEP1", .run = run_swap2_step1},
    {.name = "YXSWAP2STEP2", .run = run_swap2_step2},
    {.name = "YXSWAP2STEP3", .run = run_swap2_step3},
    {.name = "YXSOOSORVSTEP1", .run = run_soosyrv_step1},
    {.name = "YXSOOSORVSTEP2", .run = answer_soosyrv, .block = BLOCK_ALTERNATING},
    {.name = "YXSOOSORVSTEP3", .run = answer_soosyrv, .block = BLOCK_ALTERNATING},
    {.name = "YXSOOSORVSTEP4",
     .run = answer_soosyrv,
     .block = BLOCK_ALTERNATING,
     .takes_number = true},
    {.name = "YXSOOSORVSTEP5",
     .run = answer_soosyrv,
     .block = BLOCK_ALTERNATING,
     .takes_number = true},
    {.name = "YXSOOSORVSTEP6", .run = run_soosyrv_step6, .block = BLOCK_ALTERNATING},
    {0},
};
