#include "protocol/formats/timing.h"

#include "protocol/formats/ascii.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

static const TimingComment OPENING_MOVE = {"opening move"};

TimingComment timing_comment(const Game *game, int move)
{
    if (move < game->opening_length && game->ms[move] == 0)
        return OPENING_MOVE;
    TimingComment time;
    (void)snprintf(time.text, sizeof time.text, "%dms", game->ms[move]);
    return time;
}

void timing_read(const char *comment, Game *game)
{
    const int move = game->position.moves.count - 1;
    int64_t ms = 0;
    if (ascii_starts_with(comment, OPENING_MOVE.text) && game->opening_length == move)
        game->opening_length++;
    else if (ascii_scan_integer(&comment, &ms) && ascii_starts_with(comment, "ms") && ms >= 0 &&
             ms <= INT_MAX)
        game->ms[move] = (int)ms;
}

bool comment_is_timing(const char *text)
{
    int64_t ms = 0;
    return strcmp(text, OPENING_MOVE.text) == 0 ||
           (ascii_scan_integer(&text, &ms) && strcmp(text, "ms") == 0);
}
