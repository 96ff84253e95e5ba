#include "protocol/formats/sgf_kind.h"

#include "protocol/formats/ascii.h"

#include <string.h>

int64_t sgf_count_if_all(const char *path, const Buffer *head, bool (*accepts)(const SgfTree *tree))
{
    /* UTF-16 holds zeros, and we could not add to it. */
    Error ignored;
    TextReader *reader =
        strlen(head->bytes) == head->length ? text_open_file(path, &ignored) : NULL;
    if (!reader)
        return 0;
    SgfTree tree = {0};
    int64_t count = 0;
    ReadStatus status;
    while ((status = sgf_read_tree(reader, &tree, &ignored)) == READ_OK && accepts(&tree))
        count++;
    sgf_tree_free(&tree);
    text_close(reader);
    return status == READ_END ? count : 0;
}

bool is_tournament_file(const char *path, const char *name)
{
    if (!ascii_ends_with(path, name))
        return false;
    Buffer results = {0};
    buffer_printf(&results, "%.*s" RESULTS_FILE, (int)(strlen(path) - strlen(name)), path);
    const bool exists = file_kind(buffer_text(&results)) == FILE_PLAIN;
    buffer_free(&results);
    return exists;
}

static bool is_gomoku_game(const SgfTree *tree)
{
    const char *game_type = sgf_find(tree, SGF_ROOT, "GM");
    return (!game_type || strcmp(game_type, "4") == 0) &&
           !sgf_find(tree, SGF_ROOT, SGF_PROOF_PROPERTY);
}

static bool is_collection(const char *path, const Buffer *head)
{
    return !is_tournament_file(path, GAMES_FILE) &&
           sgf_count_if_all(path, head, is_gomoku_game) > 0;
}

const OutputKind SGF_COLLECTION_KIND = {
    "an SGF file of whole games of gomoku, outside a tournament's folder",
    .recognises = is_collection};
