/* PGN for the rating tools Ordo and BayesElo, which read only names and results. */
#ifndef PROTOCOL_FORMATS_PGN_H
#define PROTOCOL_FORMATS_PGN_H

#include "engine/platform/buffer.h"
#include "protocol/formats/names.h"

/* NULL is written as unknown. */
typedef struct {
    const char *event, *date, *round; /* A date is "2026.01.31". */
} PgnTags;

/* The White tag is the real White, so a win for Black is 0-1. */
void pgn_write_game(Buffer *out, const Game *game, const PgnTags *tags);

#endif
