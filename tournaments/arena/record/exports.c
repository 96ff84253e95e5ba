#include "tournaments/arena/record/exports.h"

#include "protocol/formats/ascii.h"
#include "protocol/formats/pgn.h"
#include "protocol/formats/psq.h"
#include "tournaments/arena/game/checksum.h"

#include <string.h>

/* The times tell it from the same game in another run of the tournament. */
static uint64_t sgf_key(const PlayedGame *played)
{
    uint64_t key = hash_number(played_game_key(played), played->tournament.id);
    for (int colour = BLACK; colour <= WHITE; colour++)
        key = hash_number(key, played->sides[colour].thinking_us);
    return hash_number(key, played->number);
}

static bool note_held(Collection *collection, uint64_t key, Error *error)
{
    if (!key_map_reserve(&collection->held))
        return error_set(error, "out of memory");
    *key_map_at(&collection->held, key) = 1;
    return true;
}

static bool is_held(Collection *collection, uint64_t key)
{
    return key_map_reserve(&collection->held) && *key_map_at(&collection->held, key);
}

/* A game that is added after half of another could not be read. */
static bool scan_sgf(Collection *collection, TextReader *reader, Error *error)
{
    SgfTree tree = {0};
    PlayedGame played;
    ReadStatus status;
    while ((status = sgf_read_tree(reader, &tree, error)) == READ_OK || status == READ_BAD)
        if (status == READ_OK && played_game_read(&tree, &played, error) &&
            !note_held(collection, sgf_key(&played), error))
            break;
    sgf_tree_free(&tree);
    return status == READ_END || error_prefix(error, "will not add to %s", text_name(reader));
}

/* A game is known by its tags, without their spaces. */
typedef struct {
    uint64_t key;
    bool is_in_tag;
} PgnKey;

/* True when the moves begin, so that the key is whole. */
static bool pgn_key_add(PgnKey *pgn, int letter)
{
    pgn->is_in_tag = letter != '\n' && (pgn->is_in_tag || letter == '[');
    if (ascii_is_space(letter))
        return false;
    if (pgn->is_in_tag)
        pgn->key = hash_number(pgn->key, letter);
    return !pgn->is_in_tag && pgn->key != 0;
}

static uint64_t pgn_key(const Buffer *game)
{
    PgnKey pgn = {0};
    for (size_t i = 0; i < game->length && !pgn_key_add(&pgn, (unsigned char)game->bytes[i]); i++) {
    }
    return pgn.key;
}

static bool scan_pgn(Collection *collection, TextReader *reader, Error *error)
{
    PgnKey pgn = {0};
    for (int letter; (letter = text_next(reader)) != TEXT_END;) {
        if (!pgn_key_add(&pgn, letter))
            continue;
        if (!note_held(collection, pgn.key, error))
            return false;
        pgn.key = 0;
    }
    return text_check(reader, error);
}

typedef bool (*Scanner)(Collection *collection, TextReader *reader, Error *error);

static bool collection_open(Collection *collection, const char *path, Scanner scan, Error *error)
{
    if (path && file_kind(path) == FILE_PLAIN) {
        TextReader *reader = text_open_file(path, error);
        if (!reader)
            return false;
        const bool is_read = scan(collection, reader, error);
        text_close(reader);
        if (!is_read)
            return false;
    }
    return !path || journal_open(&collection->journal, path, error);
}

bool exports_open(Exports *exports, const OutputPaths *paths, Error *error)
{
    *exports = (Exports){.psq = paths->psq};
    return collection_open(&exports->sgf, paths->sgf, scan_sgf, error) &&
           collection_open(&exports->pgn, paths->pgn, scan_pgn, error);
}

void played_game_write_pgn(Buffer *out, const PlayedGame *played)
{
    const Fixture fixture = played_game_fixture(played);
    char round[32];
    snprintf(round, sizeof round, "%d.%d", fixture.round + 1, fixture.game_in_round + 1);
    char date[sizeof played->date];
    memcpy(date, played->date, sizeof date);
    for (char *dash = date; (dash = strchr(dash, '-'));)
        *dash = '.';
    pgn_write_game(out, &played->game,
                   &(PgnTags){.event = "sente-arena", .date = date, .round = round});
}

static const char *psq_path(Buffer *path, const char *folder, int number)
{
    buffer_clear(path);
    buffer_printf(path, "%s/game-%d.psq", folder, number + 1);
    return buffer_text(path);
}

static bool refuse_psq(const char *path, Error *error)
{
    return error_set(error, "will not replace %s: it is not this tournament's; choose another -psq",
                     path);
}

bool exports_check_psq(const char *folder, const Standing *standing, Shard shard, Error *error)
{
    const Schedule *schedule = &standing->tournament.schedule;
    PathList files = {0};
    Buffer path = {0};
    bool is_free = !folder || (path_list_add_folder(&files, folder, error) &&
                               file_can_save(psq_path(&path, folder, -1), error));
    for (int i = 0; is_free && i < files.count; i++) {
        const char *dash = strrchr(files.paths[i], '-');
        const char *digits = dash ? dash + 1 : "";
        int64_t number;
        if (ascii_scan_integer(&digits, &number) && --number >= 0 &&
            number < schedule_length(schedule) && shard_has_game(shard, schedule, (int)number) &&
            !standing_has_number(standing, (int)number) &&
            file_kind(psq_path(&path, folder, (int)number)) != FILE_ABSENT)
            is_free = refuse_psq(buffer_text(&path), error);
    }
    buffer_free(&path);
    path_list_free(&files);
    return is_free;
}

static bool psq_holds(const char *path, const Game *game)
{
    Error unused;
    TextReader *reader = file_kind(path) == FILE_PLAIN ? text_open(path, &unused) : NULL;
    if (!reader)
        return false;
    const GameDefaults defaults = game_defaults();
    Game saved;
    bool is_same = psq_read(reader, &defaults, &saved, &unused) &&
                   saved.position.moves.count == game->position.moves.count;
    for (int i = 0; is_same && i < game->position.moves.count; i++)
        is_same = point_equals(saved.position.moves.points[i], game->position.moves.points[i]);
    text_close(reader);
    return is_same;
}

/* No file is ever replaced: it has this game already, or it is someone else's. */
static bool add_psq(Exports *exports, const PlayedGame *played, Error *error)
{
    if (!exports->psq)
        return true;
    Buffer name = {0};
    const char *path = psq_path(&name, exports->psq, played->number);
    buffer_clear(&exports->text);
    const bool is_saved = file_kind(path) == FILE_ABSENT
                              ? psq_write(&exports->text, &played->game, error) &&
                                    file_save(path, &exports->text, error)
                              : psq_holds(path, &played->game) || refuse_psq(path, error);
    buffer_free(&name);
    return is_saved;
}

static bool add_sgf(Exports *exports, const PlayedGame *played, bool may_be_held, Error *error)
{
    if (!exports->sgf.journal.file || (may_be_held && is_held(&exports->sgf, sgf_key(played))))
        return true;
    buffer_clear(&exports->text);
    played_game_write(&exports->text, played);
    return journal_append(&exports->sgf.journal, &exports->text, error);
}

static bool add_pgn(Exports *exports, const PlayedGame *played, bool may_be_held, Error *error)
{
    if (!exports->pgn.journal.file)
        return true;
    buffer_clear(&exports->text);
    played_game_write_pgn(&exports->text, played);
    return (may_be_held && is_held(&exports->pgn, pgn_key(&exports->text))) ||
           journal_append(&exports->pgn.journal, &exports->text, error);
}

bool exports_add(Exports *exports, const PlayedGame *played, GameAge age, Error *error)
{
    return add_psq(exports, played, error) &&
           add_sgf(exports, played, age == GAME_EARLIER, error) &&
           add_pgn(exports, played, age == GAME_EARLIER, error);
}

static void collection_close(Collection *collection)
{
    journal_close(&collection->journal);
    key_map_free(&collection->held);
}

void exports_close(Exports *exports)
{
    collection_close(&exports->sgf);
    collection_close(&exports->pgn);
    buffer_free(&exports->text);
}
