/* Feeds any bytes to the brain, and checks that it says only what the protocol allows. */
#include "protocol/brain/brain.h"
#include "protocol/formats/ascii.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const Line FEW_NODES = {.text = "INFO max_node 100"};

static void check_reply(void *context, const char *line)
{
    static const char *const words[] = {"OK",   "ERROR",  "UNKNOWN", "MESSAGE",
                                        "SWAP", "FORBID", "INFO",    "name=\"Sente\","};
    (void)context;
    bool is_allowed = ascii_is_digit(line[0]);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        is_allowed = is_allowed || words_after(line, words[i]);
    if (!is_allowed || strcspn(line, "\r\n") != strlen(line) - 1)
        abort();
}

static bool receive(void *brain, const Line *line)
{
    /* The fuzzer must not choose files to open, nor ask for threads by the dozen. */
    const char *setting = words_after(line->text, "INFO");
    if (setting && (words_after(setting, "weights") || words_after(setting, "usedatabase") ||
                    words_after(setting, "thread_num")))
        return true;
    line_stops_thinking(line); /* The inbox asks this of every line. */
    brain_receive(brain, line);
    if (setting && words_after(setting, "max_node"))
        brain_receive(brain, &FEW_NODES);
    return !line_ends_session(line);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* Most inputs get their moves at once, and the rest take their odd positions to a search. */
    const atomic_bool stop = size % 4 != 0;
    Brain *brain = brain_create((Output){.write = check_reply}, &stop);
    if (!brain)
        abort();
    brain_receive(brain, &FEW_NODES);
    LineFilter filter = {.handle = receive, .context = brain};
    if (line_filter_feed(&filter, (const char *)data, size))
        line_filter_finish(&filter);
    brain_abandon_block(brain);
    brain_destroy(brain);
    return 0;
}
