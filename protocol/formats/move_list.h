/* Lists of moves as people type and paste them, and lines of offsets. */
#ifndef PROTOCOL_FORMATS_MOVE_LIST_H
#define PROTOCOL_FORMATS_MOVE_LIST_H

#include "protocol/formats/reading.h"

extern const GameFormat MOVE_LIST_FORMAT;

#endif
