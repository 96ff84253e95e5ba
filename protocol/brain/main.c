/* pbrain-sente: the brain on standard input and output. */
#include "protocol/brain/brain.h"
#include "protocol/brain/inbox.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

/* Not fread, which would wait until its buffer is full. */
static size_t read_input(char *bytes, size_t capacity)
{
    for (;;) {
        const long count = read(STDIN_FILENO, bytes, (unsigned)capacity);
        if (count >= 0)
            return (size_t)count;
        if (errno != EINTR)
            return 0;
    }
}

static void write_line(void *stream, const char *line)
{
    fputs(line, stream);
    fflush(stream);
}

int main(void)
{
#ifdef _WIN32
    /* Text mode ends the input at Ctrl-Z, and waits for the byte after a CR. */
    _setmode(STDIN_FILENO, _O_BINARY);
#endif
    /* qpiskvork needs each line in one write, so the buffer must hold the longest. */
    setvbuf(stdout, NULL, _IOFBF, 4096);

    const Output output = {write_line, stdout};
    Inbox *inbox = inbox_open(read_input);
    Brain *brain = inbox ? brain_create(output, inbox_stop_flag(inbox)) : NULL;
    if (!brain) {
        reply(&output, "ERROR out of memory");
        return EXIT_FAILURE;
    }
    for (const Line *line = inbox_next(inbox); line; line = inbox_next(inbox)) {
        brain_receive(brain, line);
        brain_ponder(brain, inbox_news_flag(inbox));
    }
    brain_finish(brain);
    brain_destroy(brain);
    inbox_close(inbox);
    return EXIT_SUCCESS;
}
