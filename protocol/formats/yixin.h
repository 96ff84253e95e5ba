/* Yixin-Board's .sav: the height, the width, a count, then "row column" for each move. */
#ifndef PROTOCOL_FORMATS_YIXIN_H
#define PROTOCOL_FORMATS_YIXIN_H

#include "protocol/formats/reading.h"

extern const GameFormat YIXIN_FORMAT;

#endif
