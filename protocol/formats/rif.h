/* RenjuNet's .rif: a database in XML, read one game at a time. */
#ifndef PROTOCOL_FORMATS_RIF_H
#define PROTOCOL_FORMATS_RIF_H

#include "protocol/formats/reading.h"

/* Of players, tournaments or rules; and the bytes of all their names. */
enum { RIF_MAX_NAMES = 1 << 20, RIF_MAX_NAME_BYTES = 1 << 26 };

extern const GameFormat RIF_FORMAT;

#endif
