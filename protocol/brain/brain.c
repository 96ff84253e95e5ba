#include "protocol/brain/brain.h"

#include "engine/platform/clock.h"
#include "protocol/brain/commands.h"
#include "protocol/formats/ascii.h"
#include "protocol/formats/evaluators.h"
#include "protocol/formats/opening_requests.h"

/* The lines of stones between a command such as BOARD and its DONE. */
typedef struct {
    BlockKind kind;
    Layout layout; /* The stones so far. */
    int number;    /* That follows the command, or 0. */
    int line_count;
    bool awaits_offers;
    MoveList offers;
    bool is_broken; /* The rest is skipped, so that the block gets one ERROR. */
    Error error;
} Block;

struct Brain {
    Thinker thinker;
    Layout layout;
    Command awaiting_done; /* The command whose block is being read; without one it has no name. */
    Block block;
};

Brain *brain_create(Output output, const atomic_bool *stop)
{
    Brain *brain = calloc(1, sizeof *brain);
    if (!brain)
        return NULL;
    brain->thinker =
        (Thinker){.output = output, .stop = stop, .random = {(uint64_t)clock_now_us()}};
    brain->thinker.player = player_create(&brain->thinker.plan, evaluators_built_in());
    if (brain->thinker.player)
        return brain;
    free(brain);
    return NULL;
}

void brain_destroy(Brain *brain)
{
    player_destroy(brain->thinker.player);
    shown_database_free(&brain->thinker.database);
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
    const Block *block = &brain->block;
    const Call call = {.thinker = &brain->thinker,
                       .command = command->name,
                       .layout = &layout,
                       .cells = &block->layout,
                       .number = block->number,
                       .offers = &block->offers,
                       .arguments = arguments,
                       .read_us = read_us,
                       .error = &error};
    if (command->run(&call))
        brain->layout = layout;
    else
        reply_error(brain, &error);
}

static void open_block(Block *block, const Command *command, const Layout *layout,
                       const char *arguments)
{
    *block = (Block){.kind = command->block, .layout = *layout};
    layout_clear(&block->layout);
    block->is_broken = !layout_check_started(layout, &block->error);
    if (*arguments != '\0' &&
        !(command->takes_number && words_integers(arguments, &block->number, 1) == 1)) {
        block->is_broken = true;
        error_set(&block->error, "'%s' must be on a line of its own",
                  words_excerpt(arguments).text);
    }
}

static bool add_stone(Block *block, const Line *line)
{
    int fields[3];
    const int count = line->is_cut ? 0 : words_integers(line->text, fields, 3);
    const bool is_owned = block->kind == BLOCK_OWNED;
    /* Runners written for Rapfi add a third field in Swap2, where the order already says it. */
    if (count < (is_owned ? 3 : 2))
        return error_set(&block->error, "malformed stone '%s': expected %s",
                         words_excerpt(line->text).text, is_owned ? "x,y,field" : "x,y");
    if (count == 3 && (fields[2] < OWNER_BRAIN || fields[2] > OWNER_NOBODY))
        return error_set(&block->error, "the field must be 1, 2 or 3, not %d", fields[2]);
    const Owner owner = is_owned ? (Owner)fields[2] : block->layout.to_move;
    const Point point = {fields[0], fields[1]};
    return (block->kind == BLOCK_CELLS && layout_has_stone(&block->layout, point)) ||
           layout_add(&block->layout, point, owner, &block->error);
}

static void read_block_line(Block *block, const Line *line)
{
    if (block->is_broken)
        return;
    block->line_count++;
    block->is_broken = !add_stone(block, line);
    if (block->is_broken)
        error_prefix(&block->error, "line %d of the block", block->line_count);
}

static void read_offers(Block *block, const Line *line)
{
    int fields[2 * MAX_OFFERS];
    const int count = line->is_cut ? 0 : words_integers(line->text, fields, 2 * MAX_OFFERS);
    for (int i = 0; i + 1 < count; i += 2)
        moves_add(&block->offers, (Point){fields[i], fields[i + 1]});
    if (!block->is_broken && (count == 0 || count % 2 == 1))
        block->is_broken = !error_set(&block->error, "malformed offers '%s': expected x,y x,y",
                                      words_excerpt(line->text).text);
}

static void close_block(Brain *brain, int64_t read_us)
{
    const Block *block = &brain->block;
    if (block->is_broken)
        reply_error(brain, &block->error);
    else
        run(brain, &brain->awaiting_done,
            block->kind == BLOCK_CELLS ? brain->layout : block->layout, "", read_us);
    brain->awaiting_done.name = NULL;
}

void brain_abandon_block(Brain *brain)
{
    if (brain->awaiting_done.name)
        reply(&brain->thinker.output, "ERROR the %s block has no %s", brain->awaiting_done.name,
              brain->block.awaits_offers ? "offers" : "DONE");
    brain->awaiting_done.name = NULL;
}

static void receive_command(Brain *brain, const Command *command, const char *arguments,
                            int64_t read_us)
{
    if (!command->allows_pondering)
        brain->thinker.awaits_opponent = false;
    if (!command->is_aside)
        brain_abandon_block(brain);
    if (command->block == BLOCK_NONE) {
        run(brain, command, brain->layout, arguments, read_us);
        return;
    }
    brain->awaiting_done = *command;
    open_block(&brain->block, command, &brain->layout, arguments);
}

static void receive_unknown(const Brain *brain, const Line *line)
{
    /* Yixin-Board sends many commands that we lack, some of them with lines of data. */
    if (brain->thinker.settings.is_yixin)
        return;
    reply(&brain->thinker.output, "UNKNOWN %s '%s'", line->is_cut ? "overlong line" : "command",
          words_excerpt(line->text).text);
}

static const Command *find_in(const Command *table, const char *text, const char **arguments)
{
    for (const Command *command = table; command->name; command++) {
        *arguments = words_after(text, command->name);
        if (*arguments)
            return command;
    }
    return NULL;
}

/* One without a name, if the text is none. */
static Command find_command(const char *text, const char **arguments)
{
    const Command *command = find_in(gomocup_commands, text, arguments);
    if (command || (command = find_in(yixin_commands, text, arguments)) ||
        (command = find_in(yixin_opening_commands, text, arguments)))
        return *command;
    for (const OpeningRequest *request = opening_requests; request->command; request++)
        if ((*arguments = words_after(text, request->command)))
            return (Command){.name = request->command,
                             .run = answer_opening,
                             .block = request->has_offers ? BLOCK_THEN_OFFERS : BLOCK_ALTERNATING,
                             .takes_number = request->number != NUMBER_NONE};
    return (Command){0};
}

static void continue_block(Brain *brain, const Line *line, bool is_done)
{
    Block *block = &brain->block;
    if (block->awaits_offers) {
        read_offers(block, line);
        close_block(brain, line->read_us);
    } else if (!is_done) {
        read_block_line(block, line);
    } else if (block->kind == BLOCK_THEN_OFFERS) {
        block->awaits_offers = true;
    } else {
        close_block(brain, line->read_us);
    }
}

void brain_receive(Brain *brain, const Line *line)
{
    /* Any answer to INFO loses the game under Piskvork. */
    if (line->is_cut && words_after(line->text, "INFO"))
        return;
    const char *arguments = NULL;
    const Command command = line->is_cut ? (Command){0} : find_command(line->text, &arguments);
    /* AlphaGomoku's text has PLAY for the DONE before Yamaguchi's offers. */
    const bool is_play_for_done = brain->awaiting_done.name &&
                                  brain->block.kind == BLOCK_THEN_OFFERS &&
                                  ascii_equals(line->text, "PLAY");
    if (line_ends_session(line))
        brain->awaiting_done.name = NULL;

    if (command.name && !is_play_for_done)
        receive_command(brain, &command, arguments, line->read_us);
    else if (!brain->awaiting_done.name)
        receive_unknown(brain, line);
    else
        continue_block(brain, line, is_play_for_done || words_after(line->text, "DONE"));
}

void brain_ponder(Brain *brain, const atomic_bool *stop)
{
    thinker_ponder(&brain->thinker, &brain->layout, stop);
}
