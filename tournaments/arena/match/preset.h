/* The conditions of Gomocup's leagues. */
#ifndef TOURNAMENTS_ARENA_MATCH_PRESET_H
#define TOURNAMENTS_ARENA_MATCH_PRESET_H

#include "tournaments/arena/game/referee.h"

/* Sets the league's rule, size and draw, and the limits of an engine. */
bool preset_apply(const char *league, Conditions *conditions, EngineSpec *engine, Error *error);

#endif
