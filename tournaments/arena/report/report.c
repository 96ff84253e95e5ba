#include "tournaments/arena/report/report.h"

#include "protocol/terminal/terminal.h"
#include "tournaments/arena/record/exports.h"

#include <stdlib.h>

typedef struct {
    PlayedGame *games[REPORT_GAMES + REPORT_FORFEITS];
    int count;
    Buffer pgn;
} Selection;

static bool select_game(void *context, const PlayedGame *played, Error *error)
{
    Selection *selection = context;
    played_game_write_pgn(&selection->pgn, played);
    if (selection->count >= REPORT_GAMES + (played->forfeit != FORFEIT_NONE ? REPORT_FORFEITS : 0))
        return true;
    PlayedGame *copy = malloc(sizeof *copy);
    if (!copy)
        return error_set(error, "out of memory");
    *copy = *played;
    selection->games[selection->count++] = copy;
    return true;
}

static int compare_numbers(const void *a, const void *b)
{
    return (*(PlayedGame *const *)a)->number - (*(PlayedGame *const *)b)->number;
}

bool report_save_results(const Folder *folder, const Standing *standing, Error *error)
{
    Buffer json = {0};
    report_write_json(&json, standing);
    const bool is_saved =
        folder_save(folder->path, NULL, RESULTS_FILE, &RESULTS_KIND, &json, error);
    buffer_free(&json);
    return is_saved;
}

bool report_save_all(Folder *folder, const Standing *standing, Error *error)
{
    Selection selection = {0};
    Buffer page = {0};
    const bool is_read = journal_sync(&folder->games, error) &&
                         games_visit(folder->games.path, select_game, &selection, error);
    /* One file that cannot be written is no reason to go without the others. */
    bool is_saved = report_save_results(folder, standing, error) && is_read;
    if (is_read) {
        is_saved &= folder_save(folder->path, NULL, PGN_FILE, &OWN_PGN_KIND, &selection.pgn, error);
        buffer_free(&selection.pgn);
        qsort(selection.games, (size_t)selection.count, sizeof(PlayedGame *), compare_numbers);
        report_write_html(&page, standing, (const PlayedGame *const *)selection.games,
                          selection.count);
        is_saved &= folder_save(folder->path, NULL, PAGE_FILE, &PAGE_KIND, &page, error);
    }
    for (int i = 0; i < selection.count; i++)
        free(selection.games[i]);
    buffer_free(&selection.pgn);
    buffer_free(&page);
    return is_saved;
}

void report_print(const Standing *standing, bool as_json)
{
    Buffer text = {0};
    (as_json ? report_write_json : report_write_text)(&text, standing);
    terminal_print(stdout, &text);
    buffer_free(&text);
}
