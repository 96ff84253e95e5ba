#include "protocol/console/output_kinds.h"

#include "protocol/formats/ascii.h"
#include "protocol/formats/html_report.h"
#include "protocol/formats/proof_sgf.h"

#include <string.h>

static bool has_variations(const SgfTree *tree)
{
    for (int node = SGF_ROOT; node < tree->node_count; node++)
        if (tree->nodes[node].next_sibling != SGF_NO_NODE)
            return true;
    return false;
}

static bool is_ours(const SgfTree *tree)
{
    const char *writer = sgf_find(tree, SGF_ROOT, "AP");
    return writer && ascii_starts_with(writer, "Sente:");
}

static bool is_our_proof(const SgfTree *tree)
{
    return is_ours(tree) && proof_sgf_is_proof(tree);
}

static bool is_our_review(const SgfTree *tree)
{
    return is_ours(tree) && sgf_find(tree, SGF_ROOT, SGF_REVIEW_PROPERTY);
}

static bool is_our_plain_game(const SgfTree *tree)
{
    return is_ours(tree) && !is_our_review(tree) && !proof_sgf_is_proof(tree) &&
           !has_variations(tree);
}

static bool is_proofs(const char *path, const Buffer *head)
{
    return sgf_count_if_all(path, head, is_our_proof) > 0;
}

static bool is_reviews(const char *path, const Buffer *head)
{
    return sgf_count_if_all(path, head, is_our_review) > 0;
}

static bool is_saved_sgf(const char *path, const Buffer *head)
{
    return sgf_count_if_all(path, head, is_our_plain_game) == 1;
}

static bool is_saved_psq(const char *path, const Buffer *head)
{
    static const char HEADER[] = "Piskvorky";
    (void)path;
    return ascii_starts_with(head->bytes, HEADER) && !strstr(head->bytes + 1, HEADER);
}

static bool is_review(const char *path, const Buffer *head)
{
    (void)path;
    return html_report_is_kind(head, HTML_REVIEW);
}

const OutputKind OUTPUT_PROOFS = {"a file of proofs", .recognises = is_proofs};
const OutputKind OUTPUT_REVIEW = {"a review's page", .recognises = is_review};
const OutputKind OUTPUT_REVIEWED_SGF = {"a file of reviewed games", .recognises = is_reviews};
const OutputKind OUTPUT_SAVED_SGF = {"a single game that Sente saved", .recognises = is_saved_sgf};
const OutputKind OUTPUT_SAVED_PSQ = {"a single .psq game", .recognises = is_saved_psq};
