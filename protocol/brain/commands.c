#include "protocol/brain/commands.h"

#include "protocol/brain/line.h"

static bool read_point(const Call *call, Point *point)
{
    int fields[2] = {0};
    const int count = words_integers(call->arguments, fields, 2);
    *point = (Point){fields[0], fields[1]};
    return count == 2 || error_set(call->error, "malformed cell '%s': expected x,y",
                                   words_excerpt(call->arguments).text);
}

static bool start_game(const Call *call, int width, int height)
{
    Thinker *thinker = call->thinker;
    if (!layout_start(call->layout, width, height, call->error))
        return false;
    timekeeper_start_game(&thinker->settings.time);
    /* Yixin-Board sends START before every position of one game. */
    if (!thinker->settings.is_yixin) {
        thinker_forget(thinker);
        thinker->blocked.count = 0;
    }
    reply(&call->thinker->output, "OK");
    return true;
}

static bool run_start(const Call *call)
{
    int sides[2];
    const int count = words_integers(call->arguments, sides, 2);
    if (count == 0)
        return error_set(call->error, "malformed board size '%s': expected a number",
                         words_excerpt(call->arguments).text);
    const int width = sides[0];
    const int height = sides[count - 1];
    /* Yixin-Board gives the row first, so its board is ours turned over its diagonal. */
    const bool is_turned = call->thinker->settings.is_yixin;
    return start_game(call, is_turned ? height : width, is_turned ? width : height);
}

static bool run_rectstart(const Call *call)
{
    int sides[2];
    if (words_integers(call->arguments, sides, 2) != 2)
        return error_set(call->error, "malformed board size '%s': expected width,height",
                         words_excerpt(call->arguments).text);
    return start_game(call, sides[0], sides[1]);
}

static bool run_restart(const Call *call)
{
    return layout_check_started(call->layout, call->error) &&
           start_game(call, call->layout->owners.width, call->layout->owners.height);
}

static bool run_turn(const Call *call)
{
    Point point;
    return read_point(call, &point) &&
           layout_add(call->layout, point, OWNER_OPPONENT, call->error) && answer_move(call);
}

static bool run_board(const Call *call)
{
    call->layout->to_move = OWNER_BRAIN;
    return answer_move(call);
}

static bool run_takeback(const Call *call)
{
    Point point;
    if (!read_point(call, &point) || !layout_remove(call->layout, point, call->error))
        return false;
    reply(&call->thinker->output, "OK");
    return true;
}

static bool run_play(const Call *call)
{
    Point point;
    if (!read_point(call, &point) || !layout_add(call->layout, point, OWNER_BRAIN, call->error))
        return false;
    reply_points(&call->thinker->output, "", &point, 1);
    return true;
}

static bool run_info(const Call *call)
{
    thinker_set(call->thinker, call->arguments, call->read_us);
    return true;
}

static bool run_about(const Call *call)
{
    reply(&call->thinker->output, "name=\"Sente\", version=\"%s\", author=\"The Sente developers\"",
          SENTE_VERSION);
    return true;
}

/* The inbox acted on it when it arrived. */
static bool run_interruption(const Call *call)
{
    (void)call;
    return true;
}

const Command gomocup_commands[] = {
    {.name = "START", .run = run_start},
    {.name = "RECTSTART", .run = run_rectstart},
    {.name = "RESTART", .run = run_restart},
    {.name = "BEGIN", .run = answer_move},
    {.name = "TURN", .run = run_turn},
    {.name = "BOARD", .run = run_board, .block = BLOCK_OWNED},
    {.name = "TAKEBACK", .run = run_takeback},
    {.name = "PLAY", .run = run_play},
    {.name = "INFO", .run = run_info, .is_aside = true, .allows_pondering = true},
    {.name = "ABOUT", .run = run_about},
    {.name = "END", .run = run_interruption, .is_aside = true},
    {.name = "YXSTOP", .run = run_interruption, .is_aside = true},
    {0},
};
