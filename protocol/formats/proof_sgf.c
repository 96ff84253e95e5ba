#include "protocol/formats/proof_sgf.h"

#include "protocol/formats/sgf_game.h"
#include "protocol/formats/sgf_kind.h"
#include "protocol/formats/sgf_write.h"

#include <stdlib.h>
#include <string.h>

static const char VERSION[] = "1";
static const char CLAIM[] = " wins. Each defence that is not shown loses to a run of fours.";

void proof_sgf_write(Buffer *out, const GameTree *proof, const char *name)
{
    const Position *start = &proof->start;
    sgf_write_start(out, start);
    sgf_write_property(out, SGF_PROOF_PROPERTY, VERSION);
    sgf_write_property(out, "GN", name);
    buffer_printf(out, "C[%s%s]\n", colour_name(start->to_move), CLAIM);
    sgf_write_variations(out, proof);
}

bool proof_sgf_is_routine_comment(const char *text)
{
    return strcmp(text + strcspn(text, " \n"), CLAIM) == 0 || sgf_is_routine_comment(text);
}

/* `place` is the node of the proof that this one goes on from, and then the one where it leaves it.
 */
static bool read_node(const SgfTree *tree, int node, GameTree *proof, int *place, Error *error)
{
    TreeNode move;
    if (!sgf_read_move(tree, node, &proof->start, &move, error))
        return false;
    if (node != SGF_ROOT && sgf_has_setup(tree, node))
        error_set(error, "a proof may set up stones only in its first node");
    else if (!move.stone)
        return true;
    else if (move.kind == TREE_PASS)
        error_set(error, "a proof may hold no pass");
    else if (move.stone == proof->nodes[*place].stone)
        error_set(error, "%s moves out of turn", colour_name(colour_of(move.stone)));
    else {
        *place = tree_add_move(proof, *place, move.point);
        return *place != TREE_NO_NODE || error_set(error, "out of memory");
    }
    return sgf_blame(tree, node, error);
}

bool proof_sgf_is_proof(const SgfTree *tree)
{
    return sgf_find(tree, SGF_ROOT, SGF_PROOF_PROPERTY) != NULL;
}

bool proof_sgf_read(const SgfTree *tree, const GameDefaults *defaults, GameTree *proof,
                    Error *error)
{
    const char *version = sgf_find(tree, SGF_ROOT, SGF_PROOF_PROPERTY);
    if (version && strcmp(version, VERSION) != 0) {
        error_set(error, "the proof has version '%.20s', and this program reads version %s",
                  version, VERSION);
        return sgf_blame(tree, SGF_ROOT, error);
    }
    Position start;
    if (!sgf_read_start(tree, defaults, &start, error))
        return false;
    int *places = malloc((size_t)tree->node_count * sizeof *places);
    bool is_read = places && tree_start(proof, &start);
    if (!is_read)
        error_set(error, "out of memory");
    /* Nodes are numbered in the file's order, so a parent comes before its children. */
    for (int node = SGF_ROOT; is_read && node < tree->node_count; node++) {
        places[node] = node == SGF_ROOT ? TREE_ROOT : places[tree->nodes[node].parent];
        is_read = read_node(tree, node, proof, &places[node], error);
    }
    free(places);
    return is_read;
}
