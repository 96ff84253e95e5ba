#include "protocol/console/output_kinds.h"

#include "protocol/formats/ascii.h"
#include "protocol/formats/html_report.h"
#include "protocol/formats/proof_sgf.h"
#include "protocol/formats/psq.h"
#include "protocol/formats/sgf_seal.h"
#include "protocol/formats/sgf_write.h"

#include <string.h>

static bool has_variations(const SgfTree *tree)
{
    for (int node = SGF_ROOT; node < tree->node_count; node++)
        if (tree->nodes[node].next_sibling != SGF_NO_NODE)
            return true;
    return false;
}

/* Version 0.1 sealed nothing, and an editor may drop a seal. Whatever else such a tree holds is
 * somebody's work, which writing the file anew would lose. */
static bool is_all_ours(const SgfTree *tree, const char *own_names,
                        bool (*is_routine_comment)(const char *text))
{
    for (int i = 0; i < tree->value_count; i++) {
        const char *const name = tree->values[i].name;
        const bool is_comment = strcmp(name, "C") == 0;
        if (is_comment && !is_routine_comment(sgf_value_text(tree, i)))
            return false;
        if (!sgf_name_is_among(name, " FF GM CA AP XD SZ RU AB AW PL B W C ") &&
            !sgf_name_is_among(name, own_names))
            return false;
    }
    const char *writer = sgf_find(tree, SGF_ROOT, "AP");
    return writer && ascii_starts_with(writer, "Sente:");
}

static bool is_our_proof(const SgfTree *tree)
{
    return proof_sgf_is_proof(tree) &&
           is_all_ours(tree, " GN " SGF_PROOF_PROPERTY " ", proof_sgf_is_routine_comment);
}

static bool is_our_plain_game(const SgfTree *tree)
{
    return !has_variations(tree) &&
           is_all_ours(tree, " PB PW RE TE XC OR SW FN FA ", sgf_is_routine_comment);
}

static bool is_reviewed(const SgfTree *tree)
{
    return sgf_find(tree, SGF_ROOT, SGF_REVIEW_PROPERTY);
}

static bool is_proofs(const char *path, const Buffer *head)
{
    return sgf_seal_state(path, head) != SEAL_BROKEN &&
           sgf_count_if_all(path, head, is_our_proof) > 0;
}

static bool is_reviews(const char *path, const Buffer *head)
{
    return sgf_seal_state(path, head) == SEAL_WHOLE &&
           sgf_count_if_all(path, head, is_reviewed) > 0;
}

static bool is_saved_sgf(const char *path, const Buffer *head)
{
    return sgf_seal_state(path, head) != SEAL_BROKEN &&
           sgf_count_if_all(path, head, is_our_plain_game) == 1;
}

static int count_hashes(const char *text)
{
    int count = 0;
    for (; *text; text++)
        count += *text == '#';
    return count;
}

/* The format has no room for a seal. A note is text that a game does not keep, or a comment. */
static bool is_saved_psq(const char *path, const Buffer *head)
{
    Error ignored;
    TextReader *const reader = text_open_file(path, &ignored);
    Game game;
    const bool is_game = reader && psq_read_plain(reader, &game);
    text_close(reader);
    return is_game && strlen(head->bytes) == head->length &&
           count_hashes(head->bytes) ==
               count_hashes(game.names[BLACK]) + count_hashes(game.names[WHITE]);
}

static bool is_review(const char *path, const Buffer *head)
{
    (void)path;
    return html_report_is_kind(head, HTML_REVIEW);
}

const OutputKind OUTPUT_PROOFS = {"a file of proofs, unedited since", .recognises = is_proofs};
const OutputKind OUTPUT_REVIEW = {"a review's page", .recognises = is_review};
const OutputKind OUTPUT_REVIEWED_SGF = {"a file of reviewed games, unedited since",
                                        .recognises = is_reviews};
const OutputKind OUTPUT_SAVED_SGF = {"a single game that Sente saved, unedited since",
                                     .recognises = is_saved_sgf};
const OutputKind OUTPUT_SAVED_PSQ = {"a single .psq game without notes",
                                     .recognises = is_saved_psq};
