/* The commands that train and tune our own engine. */
#ifndef TOURNAMENTS_TRAINER_COMMANDS_H
#define TOURNAMENTS_TRAINER_COMMANDS_H

#include "protocol/terminal/program.h"

ExitStatus command_fit(Invocation *invocation);
ExitStatus command_assess(Invocation *invocation);

/* `sente-arena` offers these two. */
ExitStatus command_selfplay(Invocation *invocation);
ExitStatus command_tune(Invocation *invocation);

#endif
