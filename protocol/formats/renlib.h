/* RenLib's .lib: one tree of moves on 15x15, with comments and labels, and no rule. */
#ifndef PROTOCOL_FORMATS_RENLIB_H
#define PROTOCOL_FORMATS_RENLIB_H

#include "protocol/formats/reading.h"

enum { RENLIB_MAX_DEPTH = 1000, RENLIB_MAX_TEXT_BYTES = 1 << 20 };

/* The detail of a node that RenLib shows as marked. */
#define RENLIB_MARK "HO=1"

extern const GameFormat RENLIB_FORMAT;

#endif
