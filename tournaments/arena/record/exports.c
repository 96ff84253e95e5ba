#include "tournaments/arena/record/exports.h"

#include "protocol/formats/pgn.h"
#include "protocol/formats/psq.h"
#include "tournaments/arena/record/folder.h"

#include <string.h>

bool exports_open(Exports *exports, const ExportPaths *paths, Error *error)
{
    *exports = (Exports){.psq = paths->psq};
    return (!paths->sgf || journal_open(&exports->sgf, paths->sgf, error)) &&
           (!paths->pgn || journal_open(&exports->pgn, paths->pgn, error)) &&
           (!paths->psq || folder_create(paths->psq, error));
}

void played_game_write_pgn(Buffer *out, const PlayedGame *played)
{
    const Fixture fixture = schedule_fixture(&played->tournament.schedule, played->number);
    char round[32];
    snprintf(round, sizeof round, "%d.%d", fixture.round + 1, fixture.game_in_round + 1);
    char date[sizeof played->date];
    memcpy(date, played->date, sizeof date);
    for (char *dash = date; (dash = strchr(dash, '-'));)
        *dash = '.';
    pgn_write_game(out, &played->game,
                   &(PgnTags){.event = "sente-arena", .date = date, .round = round});
}

bool exports_add(Exports *exports, const PlayedGame *played, Error *error)
{
    Buffer *text = &exports->text;
    buffer_clear(text);
    if (exports->sgf.file)
        played_game_write(text, played);
    if (!journal_append(&exports->sgf, text, error))
        return false;

    buffer_clear(text);
    if (exports->pgn.file)
        played_game_write_pgn(text, played);
    if (!journal_append(&exports->pgn, text, error))
        return false;

    buffer_clear(text);
    char name[32];
    snprintf(name, sizeof name, "game-%d.psq", played->number + 1);
    return !exports->psq || (psq_write(text, &played->game, error) &&
                             folder_save(exports->psq, NULL, name, text, error));
}

void exports_close(Exports *exports)
{
    journal_close(&exports->sgf);
    journal_close(&exports->pgn);
    buffer_free(&exports->text);
}
