/* The evaluators that the programs hand to a player: built in, or from a weights file. */
#ifndef PROTOCOL_FORMATS_EVALUATORS_H
#define PROTOCOL_FORMATS_EVALUATORS_H

#include "engine/platform/error.h"
#include "engine/player/player.h"

EvaluatorSource evaluators_built_in(void);

/* The file's network then plays every rule; a NULL path gives the built-in ones. */
bool evaluators_load(const char *path, EvaluatorSource *source, Error *error);

/* A player with the evaluators of that path, or NULL. */
Player *player_open(const PlayerSettings *settings, const char *path, Error *error);

#endif
