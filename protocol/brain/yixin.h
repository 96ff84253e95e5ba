/* The commands that Yixin-Board adds to the protocol. */
#ifndef PROTOCOL_BRAIN_YIXIN_H
#define PROTOCOL_BRAIN_YIXIN_H

#include "protocol/brain/commands.h"

/* Ends with a command that has no name. */
extern const Command yixin_commands[];

#endif
