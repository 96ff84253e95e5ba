#include "protocol/console/output_kinds.h"

#include "protocol/console/proof_sgf.h"
#include "protocol/formats/ascii.h"
#include "protocol/formats/html.h"

#include <string.h>

typedef struct {
    int64_t trees;
    int64_t proofs, plain_games; /* Of Sente's writing; the games have no variations. */
} SgfContents;

static bool has_variations(const SgfTree *tree)
{
    for (int node = SGF_ROOT; node < tree->node_count; node++)
        if (tree->nodes[node].next_sibling != SGF_NO_NODE)
            return true;
    return false;
}

/* False unless the file is SGF, and whole. UTF-16 holds zeros, and we could not add to it. */
static bool survey(const char *path, const Buffer *head, SgfContents *contents)
{
    *contents = (SgfContents){0};
    Error ignored;
    const bool is_bytes = strlen(head->bytes) == head->length;
    TextReader *reader =
        is_bytes ? text_open(strcmp(path, "-") == 0 ? "./-" : path, &ignored) : NULL;
    if (!reader)
        return false;
    SgfTree tree = {0};
    ReadStatus status;
    while ((status = sgf_read_tree(reader, &tree, &ignored)) == READ_OK) {
        const char *writer = sgf_find(&tree, SGF_ROOT, "AP");
        contents->trees++;
        if (!writer || !ascii_starts_with(writer, "Sente:"))
            continue;
        if (proof_sgf_is_proof(&tree))
            contents->proofs++;
        else
            contents->plain_games += !has_variations(&tree);
    }
    sgf_tree_free(&tree);
    text_close(reader);
    return status == READ_END && contents->trees > 0;
}

static bool is_proofs(const char *path, const Buffer *head)
{
    SgfContents contents;
    return survey(path, head, &contents) && contents.proofs == contents.trees;
}

static bool is_record(const char *path, const Buffer *head)
{
    SgfContents contents;
    return survey(path, head, &contents) && contents.proofs == 0;
}

static bool is_saved_sgf(const char *path, const Buffer *head)
{
    SgfContents contents;
    return survey(path, head, &contents) && contents.trees == 1 && contents.plain_games == 1;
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
    return html_is_page(head->bytes, REVIEW_TITLE);
}

const OutputKind OUTPUT_PROOFS = {"a file of proofs", is_proofs};
const OutputKind OUTPUT_REVIEW = {"a review's page", is_review};
const OutputKind OUTPUT_RECORD = {"an SGF file of whole games", is_record};
const OutputKind OUTPUT_SAVED_SGF = {"a single game that Sente saved", is_saved_sgf};
const OutputKind OUTPUT_SAVED_PSQ = {"a single .psq game", is_saved_psq};
