#include "protocol/terminal/live_text.h"

#include "engine/platform/streams.h"

#include <string.h>

#define WRAP_OFF "\033[?7l"
#define WRAP_ON "\033[?7h"

void live_text_draw(LiveText *live, const Buffer *text)
{
    const char *shown = buffer_text(text);
    int lines = 0;
    for (const char *letter = shown; *letter; letter++)
        lines += *letter == '\n';
    for (const int most = terminal_rows(stdout) - 1; lines > most; lines--)
        shown = strchr(shown, '\n') + 1;
    if (live->lines > 0)
        (void)printf("\033[%dA", live->lines);
    (void)printf("\r\033[J" WRAP_OFF "%s" WRAP_ON, shown);
    (void)fflush(stdout);
    live->lines = lines;
}

void live_text_clear(LiveText *live)
{
    if (live->lines > 0)
        live_text_draw(live, &(Buffer){0});
}
