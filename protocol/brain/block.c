#include "protocol/brain/block.h"

#include "protocol/brain/words.h"

void block_open(Block *block, BlockKind kind, const Layout *layout, const char *arguments)
{
    block->kind = kind;
    block->layout = *layout;
    block->line_count = 0;
    layout_clear(&block->layout);
    block->is_broken = !layout_check_started(layout, &block->error);
    if (*arguments != '\0') {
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

void block_read(Block *block, const Line *line)
{
    if (block->is_broken)
        return;
    block->line_count++;
    block->is_broken = !add_stone(block, line);
    if (block->is_broken)
        error_prefix(&block->error, "line %d of the block", block->line_count);
}
