/* Lines on a terminal that are drawn again in place. */
#ifndef PROTOCOL_TERMINAL_LIVE_TEXT_H
#define PROTOCOL_TERMINAL_LIVE_TEXT_H

#include "engine/platform/buffer.h"

/* Start with zeros. It needs an interactive stdout. */
typedef struct {
    int lines;
} LiveText;

/* Takes the place of the last text. What the window cannot hold is cut from the top and right. */
void live_text_draw(LiveText *live, const Buffer *text);
void live_text_clear(LiveText *live);

#endif
