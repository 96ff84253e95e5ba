/* Formats that are only recognised, so that the error can name them. */
#ifndef PROTOCOL_FORMATS_UNREAD_FORMATS_H
#define PROTOCOL_FORMATS_UNREAD_FORMATS_H

#include "protocol/formats/reading.h"

extern const GameFormat CCGC_FORMAT, GOMOTUR_FORMAT;

#endif
