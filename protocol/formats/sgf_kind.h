/* Knows an SGF file by all its games, before it is replaced or added to. */
#ifndef PROTOCOL_FORMATS_SGF_KIND_H
#define PROTOCOL_FORMATS_SGF_KIND_H

#include "protocol/formats/output.h"
#include "protocol/formats/sgf.h"

#define SGF_PROOF_PROPERTY "PV"
#define SGF_REVIEW_PROPERTY "XV"

/* A tournament's own file of games, and the one that is always beside it. */
#define GAMES_FILE "games.sgf"
#define RESULTS_FILE "results.json"

/* What any program's games may be appended to. */
extern const OutputKind SGF_COLLECTION_KIND;

/* For a recogniser: how many games the file has if all are whole and accepted, and otherwise 0. */
int64_t sgf_count_if_all(const char *path, const Buffer *head,
                         bool (*accepts)(const SgfTree *tree));

/* True when the path ends in this name and lies in a tournament's folder, which other games would
 * spoil. */
bool is_tournament_file(const char *path, const char *name);

#endif
