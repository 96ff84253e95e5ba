/* pbrain-sente: the brain on standard input and output. */
#include "protocol/brain/brain.h"
#include "protocol/brain/inbox.h"

#include <stdio.h>

static void write_line(void *stream, const char *line)
{
    fputs(line, stream);
    fflush(stream);
}

int main(void)
{
    /* qpiskvork needs each line in one write, so the buffer must hold the longest. */
    setvbuf(stdout, NULL, _IOFBF, 4096);

    const Output output = {write_line, stdout};
    Inbox *inbox = inbox_open();
    Brain *brain = inbox ? brain_create(output, inbox_stop_flag(inbox)) : NULL;
    if (!brain) {
        reply(&output, "ERROR out of memory");
        return EXIT_FAILURE;
    }
    for (const Line *line = inbox_next(inbox); line; line = inbox_next(inbox)) {
        brain_receive(brain, line);
        brain_ponder(brain, inbox_news_flag(inbox));
    }
    brain_abandon_block(brain);
    brain_destroy(brain);
    inbox_close(inbox);
    return EXIT_SUCCESS;
}
