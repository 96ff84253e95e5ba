/* PlayOK's games: tags as in PGN, then the turns of the two seats. */
#ifndef PROTOCOL_FORMATS_PLAYOK_H
#define PROTOCOL_FORMATS_PLAYOK_H

#include "protocol/formats/reading.h"

extern const GameFormat PLAYOK_FORMAT;

#endif
