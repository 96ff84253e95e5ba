/* What each command does. */
#ifndef PROTOCOL_BRAIN_COMMANDS_H
#define PROTOCOL_BRAIN_COMMANDS_H

#include "protocol/brain/block.h"
#include "protocol/brain/thinker.h"

typedef struct {
    Thinker *thinker;
    Layout *layout; /* A copy, kept only if the command succeeds; or the stones of its block. */
    const Layout *cells; /* What a block of cells lists. */
    const char *arguments;
    int64_t read_us;
    Error *error;
} Call;

typedef struct {
    const char *name;
    bool (*run)(const Call *call); /* Replies, or fails without a reply. */
    BlockKind block;               /* With a block, it runs at DONE. */
    bool is_aside;                 /* A GUI may send it at any moment, even inside a block. */
    bool allows_pondering;         /* All other commands end it. */
} Command;

/* The command that the text starts with, and what follows its name; or NULL. */
const Command *command_find(const char *text, const char **arguments);

#endif
