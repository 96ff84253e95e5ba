/* The commands of `sente-train`. */
#ifndef TOURNAMENTS_TRAINER_COMMANDS_H
#define TOURNAMENTS_TRAINER_COMMANDS_H

#include "protocol/terminal/program.h"

ExitStatus command_fit(Invocation *invocation);
ExitStatus command_assess(Invocation *invocation);

#endif
