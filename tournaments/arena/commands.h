/* The commands of sente-arena. */
#ifndef TOURNAMENTS_ARENA_COMMANDS_H
#define TOURNAMENTS_ARENA_COMMANDS_H

#include "protocol/terminal/program.h"

ExitStatus command_match(Invocation *invocation);
ExitStatus command_merge(Invocation *invocation);
ExitStatus command_check(Invocation *invocation);
ExitStatus command_replay(Invocation *invocation);
ExitStatus command_openings(Invocation *invocation);

#endif
