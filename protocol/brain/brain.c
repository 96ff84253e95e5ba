#include "protocol/brain/brain.h"

#include "protocol/brain/commands.h"
#include "protocol/brain/words.h"

struct Brain {
    Thinker thinker;
    Layout layout;
    const Command *awaiting_done; /* The command whose block is being read, or NULL. */
    Block block;
};

Brain *brain_create(Output output, const atomic_bool *stop)
{
    Brain *brain = calloc(1, sizeof *brain);
    if (brain && thinker_open(&brain->thinker, output, stop))
        return brain;
    free(brain);
    return NULL;
}

void brain_destroy(Brain *brain)
{
    thinker_close(&brain->thinker);
    free(brain);
}

static void reply_error(const Brain *brain, const Error *error)
{
    reply(&brain->thinker.output, "ERROR %s", error->message);
}

static void run(Brain *brain, const Command *command, Layout layout, const char *arguments,
                int64_t read_us)
{
    Error error;
    const Call call = {&brain->thinker, &layout, &brain->block.layout, arguments, read_us, &error};
    if (command->run(&call))
        brain->layout = layout;
    else
        reply_error(brain, &error);
}

static void close_block(Brain *brain, int64_t read_us)
{
    const Block *block = &brain->block;
    if (block->is_broken)
        reply_error(brain, &block->error);
    else
        run(brain, brain->awaiting_done, block->kind == BLOCK_CELLS ? brain->layout : block->layout,
            "", read_us);
    brain->awaiting_done = NULL;
}

static void abandon_block(Brain *brain)
{
    if (brain->awaiting_done)
        reply(&brain->thinker.output, "ERROR the %s block has no DONE", brain->awaiting_done->name);
    brain->awaiting_done = NULL;
}

static void receive_command(Brain *brain, const Command *command, const char *arguments,
                            int64_t read_us)
{
    if (!command->allows_pondering)
        brain->thinker.awaits_opponent = false;
    if (!command->is_aside)
        abandon_block(brain);
    if (command->block == BLOCK_NONE) {
        run(brain, command, brain->layout, arguments, read_us);
        return;
    }
    brain->awaiting_done = command;
    block_open(&brain->block, command->block, &brain->layout, arguments);
}

static void receive_unknown(const Brain *brain, const Line *line)
{
    /* Yixin-Board sends many commands that we lack, some of them with lines of data. */
    if (brain->thinker.settings.is_yixin)
        return;
    reply(&brain->thinker.output, "UNKNOWN %s '%s'", line->is_cut ? "overlong line" : "command",
          words_excerpt(line->text).text);
}

void brain_receive(Brain *brain, const Line *line)
{
    /* Any answer to INFO loses the game under Piskvork. */
    if (line->is_cut && words_after(line->text, "INFO"))
        return;
    const char *arguments = NULL;
    const Command *command = line->is_cut ? NULL : command_find(line->text, &arguments);
    if (line_ends_session(line))
        brain->awaiting_done = NULL;

    if (command)
        receive_command(brain, command, arguments, line->read_us);
    else if (!brain->awaiting_done)
        receive_unknown(brain, line);
    else if (words_after(line->text, "DONE"))
        close_block(brain, line->read_us);
    else
        block_read(&brain->block, line);
}

void brain_ponder(Brain *brain, const atomic_bool *stop)
{
    thinker_ponder(&brain->thinker, &brain->layout, stop);
}

void brain_finish(Brain *brain)
{
    abandon_block(brain);
}
