/* Proofs as SGF with variations. */
#ifndef PROTOCOL_FORMATS_PROOF_SGF_H
#define PROTOCOL_FORMATS_PROOF_SGF_H

#include "engine/game/tree.h"
#include "protocol/formats/names.h"
#include "protocol/formats/sgf.h"

/* Adds one game tree, under this name. */
void proof_sgf_write(Buffer *out, const GameTree *proof, const char *name);

/* True when the tree is marked as a proof, of any version. */
bool proof_sgf_is_proof(const SgfTree *tree);

/* True for a comment that proof_sgf_write adds. */
bool proof_sgf_is_routine_comment(const char *text);

/* Reads the tree's moves and judges only that they alternate. Errors name the file and line. */
bool proof_sgf_read(const SgfTree *tree, const GameDefaults *defaults, GameTree *proof,
                    Error *error);

#endif
