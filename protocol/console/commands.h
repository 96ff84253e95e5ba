/* The commands of `sente`. Each has its own files and a row in main.c. */
#ifndef PROTOCOL_CONSOLE_COMMANDS_H
#define PROTOCOL_CONSOLE_COMMANDS_H

#include "protocol/terminal/program.h"

ExitStatus command_analyze(Invocation *invocation);
ExitStatus command_review(Invocation *invocation);
ExitStatus command_defend(Invocation *invocation);
ExitStatus command_book(Invocation *invocation);
ExitStatus command_solve(Invocation *invocation);
ExitStatus command_verify(Invocation *invocation);
ExitStatus command_convert(Invocation *invocation);
ExitStatus command_bench(Invocation *invocation);
ExitStatus command_play(Invocation *invocation);

#endif
