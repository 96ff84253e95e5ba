/* The commands of `sente`. Each has its own files and a row in main.c. */
#ifndef PROTOCOL_CONSOLE_COMMANDS_H
#define PROTOCOL_CONSOLE_COMMANDS_H

#include "protocol/terminal/program.h"

#endif
