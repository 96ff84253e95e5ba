#include "protocol/brain/commands.h"

#include "protocol/brain/words.h"

/* Yixin-Board's bound for its table setting, as a power of two in KiB. */
enum { MAX_HASH_EXPONENT = 25 };

static const Output *output_of(const Call *call)
{
    return &call->thinker->output;
}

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
    if (!thinker->settings.is_yixin)
        thinker_forget(thinker);
    reply(output_of(call), "OK");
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
           start_game(call, call->layout->width, call->layout->height);
}

static bool run_begin(const Call *call)
{
    layout_give_turn(call->layout, OWNER_BRAIN);
    return thinker_move(call->thinker, call->layout, call->read_us, call->error);
}

static bool run_turn(const Call *call)
{
    Point point;
    return read_point(call, &point) &&
           layout_add(call->layout, point, OWNER_OPPONENT, call->error) && run_begin(call);
}

static bool run_board(const Call *call)
{
    call->layout->to_move = OWNER_BRAIN;
    return run_begin(call);
}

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

static bool run_swap2board(const Call *call)
{
    layout_give_turn(call->layout, OWNER_BRAIN);
    return thinker_swap2(call->thinker, call->layout, call->read_us, call->error);
}

static bool run_takeback(const Call *call)
{
    Point point;
    if (!read_point(call, &point) || !layout_remove(call->layout, point, call->error))
        return false;
    reply(output_of(call), "OK");
    return true;
}

static bool run_play(const Call *call)
{
    Point point;
    if (!read_point(call, &point) || !layout_add(call->layout, point, OWNER_BRAIN, call->error))
        return false;
    reply_points(output_of(call), &point, 1);
    return true;
}

static bool run_info(const Call *call)
{
    thinker_set(call->thinker, call->arguments);
    return true;
}

static bool run_about(const Call *call)
{
    reply(output_of(call), "name=\"Sente\", version=\"%s\", author=\"The Sente developers\"",
          SENTE_VERSION);
    return true;
}

/* The inbox acted on it when it arrived. */
static bool run_interruption(const Call *call)
{
    (void)call;
    return true;
}

static bool run_yxshowinfo(const Call *call)
{
    call->thinker->settings.is_yixin = true;
    reply(output_of(call), "MESSAGE INFO MAX_THREAD_NUM %d", MAX_SEARCH_THREADS);
    reply(output_of(call), "MESSAGE INFO MAX_HASH_SIZE %d", MAX_HASH_EXPONENT);
    return true;
}

static bool run_yxshowforbid(const Call *call)
{
    if (!layout_check_started(call->layout, call->error))
        return false;
    Position position;
    layout_position(call->layout, settings_rule(&call->thinker->settings), &position);
    reply_forbidden(output_of(call), &position);
    return true;
}

static bool run_yxhashclear(const Call *call)
{
    thinker_forget(call->thinker);
    return true;
}

static const Command commands[] = {
    {.name = "START", .run = run_start},
    {.name = "RECTSTART", .run = run_rectstart},
    {.name = "RESTART", .run = run_restart},
    {.name = "BEGIN", .run = run_begin},
    {.name = "TURN", .run = run_turn},
    {.name = "BOARD", .run = run_board, .block = BLOCK_OWNED},
    {.name = "SWAP2BOARD", .run = run_swap2board, .block = BLOCK_ALTERNATING},
    {.name = "TAKEBACK", .run = run_takeback},
    {.name = "PLAY", .run = run_play},
    {.name = "INFO", .run = run_info, .is_aside = true},
    {.name = "ABOUT", .run = run_about},
    {.name = "END", .run = run_interruption, .is_aside = true},
    {.name = "YXSTOP", .run = run_interruption, .is_aside = true},
    {.name = "YXSHOWINFO", .run = run_yxshowinfo},
    {.name = "YXBOARD", .run = run_yxboard, .block = BLOCK_OWNED},
    {.name = "YXSHOWFORBID", .run = run_yxshowforbid},
    {.name = "YXHASHCLEAR", .run = run_yxhashclear},
};

const Command *command_find(const char *text, const char **arguments)
{
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        *arguments = words_after(text, commands[i].name);
        if (*arguments)
            return &commands[i];
    }
    return NULL;
}
