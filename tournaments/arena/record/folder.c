#include "tournaments/arena/record/folder.h"

#include "engine/platform/clock.h"
#include "protocol/formats/ascii.h"

enum { SYNC_PERIOD_US = 5000000, NOT_CUT = -1 };

static bool read_games(const char *path, GameVisitor visit, void *context, int64_t *cut_offset,
                       Error *error)
{
    TextReader *reader = text_open(path, error);
    if (!reader)
        return false;
    SgfTree tree = {0};
    PlayedGame played;
    ReadStatus status;
    while ((status = sgf_read_tree(reader, &tree, error)) == READ_OK)
        if (!played_game_read(&tree, &played, error) ||
            (!visit(context, &played, error) && !sgf_blame(&tree, SGF_ROOT, error)))
            break;
    *cut_offset = status == READ_CUT ? tree.start_offset : NOT_CUT;
    sgf_tree_free(&tree);
    text_close(reader);
    return status == READ_END || status == READ_CUT;
}

bool games_visit(const char *path, GameVisitor visit, void *context, Error *error)
{
    int64_t cut_offset;
    return read_games(path, visit, context, &cut_offset, error);
}

/* An editor may have saved it as UTF-16, which can be read but not added to. */
static bool check_encoding(const char *path, Error *error)
{
    Buffer start = {0};
    const bool is_read = file_read_start(path, 1, &start, error);
    const bool is_utf16 = (unsigned char)*buffer_text(&start) >= 0xFE;
    buffer_free(&start);
    return is_read &&
           (!is_utf16 || error_set(error, "%s is in UTF-16; save it as UTF-8 to go on", path));
}

/* A game is written in one piece that ends its line, so only an edit leaves such a one unclosed. */
static bool check_cut_by_kill(const char *path, Error *error)
{
    Buffer text = {0};
    const bool is_cut =
        file_read_start(path, SIZE_MAX, &text, error) &&
        (!(ascii_ends_with(buffer_text(&text), ")\n") ||
           ascii_ends_with(buffer_text(&text), ")\r\n")) ||
         error_set(error, "%s: the last game has a bracket that is not closed", path));
    buffer_free(&text);
    return is_cut;
}

static bool take_games(Folder *folder, const char *path, GameVisitor visit, void *context,
                       Error *error)
{
    if (!journal_open(&folder->games, path, error))
        return false;
    if (!journal_claim(&folder->games))
        return error_set(error, "%s is in use by another sente-arena", folder->path);
    if (file_kind(path) != FILE_PLAIN)
        return error_set(error, "cannot write %s: it is no plain file", path);
    int64_t cut_offset;
    return check_encoding(path, error) && read_games(path, visit, context, &cut_offset, error) &&
           (cut_offset == NOT_CUT || (check_cut_by_kill(path, error) &&
                                      journal_truncate(&folder->games, cut_offset, error)));
}

bool folder_open(Folder *folder, const char *path, GameVisitor visit, void *context, Error *error)
{
    *folder = (Folder){.path = path, .synced_us = clock_now_us()};
    Buffer games_path = {0};
    const bool is_open =
        take_games(folder, path_in_folder(&games_path, path, GAMES_FILE), visit, context, error);
    buffer_free(&games_path);
    return is_open;
}

void folder_close(Folder *folder)
{
    journal_close(&folder->games);
}

/* A kill loses nothing that was written. Syncing only bounds what a power cut can take. */
bool folder_add_game(Folder *folder, const Buffer *record, Error *error)
{
    if (!journal_append(&folder->games, record, error))
        return false;
    if (clock_now_us() - folder->synced_us < SYNC_PERIOD_US)
        return true;
    folder->synced_us = clock_now_us();
    return journal_sync(&folder->games, error);
}

bool folder_save(const char *folder, const char *sub_folder, const char *name,
                 const OutputKind *kind, const Buffer *content, Error *error)
{
    Buffer path = {0};
    buffer_add(&path, folder);
    if (sub_folder)
        buffer_printf(&path, "/%s", sub_folder);
    bool is_saved = !sub_folder || folder_create(buffer_text(&path), error);
    buffer_printf(&path, "/%s", name);
    is_saved =
        is_saved && output_save(&(OutputFile){buffer_text(&path), kind, false}, content, error);
    buffer_free(&path);
    return is_saved;
}
