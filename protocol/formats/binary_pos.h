/* RenLib's binary .pos: a count, then a byte for each move on 15x15. */
#ifndef PROTOCOL_FORMATS_BINARY_POS_H
#define PROTOCOL_FORMATS_BINARY_POS_H

#include "protocol/formats/reading.h"

extern const GameFormat BINARY_POS_FORMAT;

#endif
