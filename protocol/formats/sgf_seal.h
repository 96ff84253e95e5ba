/* A digest of an SGF file, in its first node, which shows whether anybody has edited it since. */
#ifndef PROTOCOL_FORMATS_SGF_SEAL_H
#define PROTOCOL_FORMATS_SGF_SEAL_H

#include "engine/platform/buffer.h"

#include <stdint.h>

typedef enum { SEAL_ABSENT, SEAL_WHOLE, SEAL_BROKEN } SealState;

/* Passes over carriage returns, which a copy between systems may add. */
uint32_t sgf_digest(const Buffer *text);

/* Takes one or more games, as sgf_write.h makes them. */
void sgf_seal(Buffer *text);

/* For a recogniser. A file that cannot be read counts as broken. */
SealState sgf_seal_state(const char *path, const Buffer *head);

#endif
