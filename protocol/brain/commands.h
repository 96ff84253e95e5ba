/* What each command does. */
#ifndef PROTOCOL_BRAIN_COMMANDS_H
#define PROTOCOL_BRAIN_COMMANDS_H

#include "protocol/brain/thinker.h"

typedef enum {
    BLOCK_NONE,
    BLOCK_OWNED,       /* Lines of x,y,owner. */
    BLOCK_ALTERNATING, /* Lines of x,y. */
    BLOCK_THEN_OFFERS, /* The same, and after DONE one line of cells. */
    BLOCK_CELLS        /* Lines of x,y that name cells, perhaps twice, and place no stones. */
} BlockKind;

typedef struct {
    const char *name;
    bool (*run)(const Call *call); /* Replies, or fails without a reply. */
    BlockKind block;               /* With a block, it runs at DONE. */
    bool takes_number;             /* One may follow its name, before the block. */
    bool is_aside;                 /* A GUI may send it at any moment, even inside a block. */
    bool allows_pondering;         /* All other commands end it. */
} Command;

/* Each ends with a command that has no name. */
extern const Command gomocup_commands[], yixin_commands[], yixin_opening_commands[];

#endif
