/* The comment that gives a move's time, "153ms", or says that it is an "opening move". */
#ifndef PROTOCOL_FORMATS_TIMING_H
#define PROTOCOL_FORMATS_TIMING_H

#include "engine/game/game.h"

typedef struct {
    char text[16];
} TimingComment;

/* A file may give a time to a stone of an opening rule. The time is then kept, since the rule
 * tells where the opening ends. */
TimingComment timing_comment(const Game *game, int move);

/* Takes from the start of a comment what it says of the game's last move. */
void timing_read(const char *comment, Game *game);

/* True for a comment that says nothing else. */
bool comment_is_timing(const char *text);

#endif
