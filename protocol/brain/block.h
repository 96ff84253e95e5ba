/* The lines of stones between a command such as BOARD and its DONE. */
#ifndef PROTOCOL_BRAIN_BLOCK_H
#define PROTOCOL_BRAIN_BLOCK_H

#include "protocol/brain/layout.h"
#include "protocol/brain/line.h"

typedef enum {
    BLOCK_NONE,
    BLOCK_OWNED,       /* Lines of x,y,owner. */
    BLOCK_ALTERNATING, /* Lines of x,y. */
    BLOCK_CELLS        /* Lines of x,y that name cells, perhaps twice, and place no stones. */
} BlockKind;

typedef struct {
    BlockKind kind;
    Layout layout; /* The stones so far. */
    int line_count;
    bool is_broken; /* The rest is skipped, so that the block gets one ERROR. */
    Error error;
} Block;

/* Starts an empty board of the same size as `layout`. `arguments` follow the command's name. */
void block_open(Block *block, BlockKind kind, const Layout *layout, const char *arguments);

void block_read(Block *block, const Line *line);

#endif
