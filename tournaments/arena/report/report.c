#include "tournaments/arena/report/report.h"

#include "protocol/terminal/terminal.h"

bool report_save_page(const Folder *folder, const Standing *standing, const Digest *digest,
                      Error *error)
{
    Buffer page = {0};
    report_write_html(&page, standing, digest);
    const bool is_saved = folder_save(folder->path, NULL, PAGE_FILE, &PAGE_KIND, &page, error);
    buffer_free(&page);
    return is_saved;
}

/* One file that cannot be written is no reason to go without the others. */
bool report_refresh(const Folder *folder, const Standing *standing, const Digest *digest,
                    Error *error)
{
    Buffer json = {0};
    report_write_json(&json, standing);
    const bool is_saved =
        folder_save(folder->path, NULL, RESULTS_FILE, &RESULTS_KIND, &json, error);
    buffer_free(&json);
    return report_save_page(folder, standing, digest, error) && is_saved;
}

bool report_save_all(Folder *folder, const Standing *standing, const Digest *digest, Error *error)
{
    bool is_saved = journal_sync(&folder->games, error);
    is_saved &= report_refresh(folder, standing, digest, error);
    is_saved &= folder_save(folder->path, NULL, PGN_FILE, &OWN_PGN_KIND, &digest->pgn, error);
    return is_saved;
}

void report_print(const Standing *standing, bool as_json)
{
    Buffer text = {0};
    (as_json ? report_write_json : report_write_text)(&text, standing);
    terminal_print(stdout, &text);
    buffer_free(&text);
}
