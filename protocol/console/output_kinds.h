/* The files that `sente` writes, and so the only ones that it replaces or adds to. */
#ifndef PROTOCOL_CONSOLE_OUTPUT_KINDS_H
#define PROTOCOL_CONSOLE_OUTPUT_KINDS_H

#include "protocol/formats/sgf_kind.h"

extern const OutputKind OUTPUT_PROOFS, OUTPUT_REVIEW, OUTPUT_REVIEWED_SGF, OUTPUT_SAVED_SGF,
    OUTPUT_SAVED_PSQ;

#endif
