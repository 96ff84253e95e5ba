/* The commands of sente-arena. */
#ifndef TOURNAMENTS_ARENA_COMMANDS_H
#define TOURNAMENTS_ARENA_COMMANDS_H

#include "protocol/terminal/program.h"

ExitStatus run_match(Invocation *invocation);
ExitStatus run_merge(Invocation *invocation);
ExitStatus run_check(Invocation *invocation);
ExitStatus run_replay(Invocation *invocation);
ExitStatus run_openings(Invocation *invocation);
ExitStatus run_selfplay(Invocation *invocation);
ExitStatus run_tune(Invocation *invocation);

#endif
