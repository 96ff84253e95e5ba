/* sente-arena's flags have one dash, as c-gomoku-cli's do. Two are accepted as well. */
#ifndef TOURNAMENTS_ARENA_DASHES_H
#define TOURNAMENTS_ARENA_DASHES_H

#include "protocol/terminal/program.h"

#include <string.h>

static inline void drop_second_dashes(Invocation *invocation)
{
    for (int i = 0; i < invocation->count && strcmp(invocation->arguments[i], "--") != 0; i++) {
        const char *argument = invocation->arguments[i];
        if (strncmp(argument, "--", 2) == 0 && strcmp(argument, "--help") != 0 &&
            strcmp(argument, "--version") != 0)
            invocation->arguments[i]++;
    }
}

/* invocation_parse for one table. */
static inline bool parse_arena_flags(Invocation *invocation, const Flag *flags, ExitStatus *status)
{
    drop_second_dashes(invocation);
    return invocation_parse(invocation, (const Flag *const[]){flags, NULL}, status);
}

#endif
