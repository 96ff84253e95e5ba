/* Knows an engine by the contents of its files. */
#ifndef TOURNAMENTS_ARENA_GAME_CHECKSUM_H
#define TOURNAMENTS_ARENA_GAME_CHECKSUM_H

#include "tournaments/arena/game/engine.h"

/* Covers the program, those among its arguments, such as a script, and the file of
 * `option.weights=`. Other files that it names may be its own output. 0 when none can be read. */
int64_t engine_checksum(const EngineSpec *engine);

#endif
