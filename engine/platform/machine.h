/* What kind of computer this is, for the record of a measurement. */
#ifndef ENGINE_PLATFORM_MACHINE_H
#define ENGINE_PLATFORM_MACHINE_H

#include "engine/platform/buffer.h"

/* "Linux, 16 logical CPUs, AMD Ryzen 7 5800X". Results get published, so it has no host name. */
void machine_describe(Buffer *out);

#endif
