/* SGF as whole trees: variations, passes, set-up stones, comments, labels and other properties. */
#ifndef PROTOCOL_FORMATS_SGF_FORMAT_H
#define PROTOCOL_FORMATS_SGF_FORMAT_H

#include "protocol/formats/reading.h"

extern const GameFormat SGF_FORMAT;

#endif
