#include "protocol/formats/ascii.h"
#include "tournaments/arena/commands.h"
#include "tournaments/arena/game/transcript.h"
#include "tournaments/arena/record/exports.h"
#include "tournaments/arena/report/report.h"

#include <stdlib.h>

/* A game's text in `Merger.texts`. Those that the target already holds have no text. */
typedef struct {
    int number;
    int arrival;
    size_t offset, length;
} Entry;

typedef struct {
    Tournament tournament; /* With the longest schedule seen. */
    int64_t checksums[MAX_ENGINES];
    Entry *entries;
    int count, capacity;
    Buffer texts;
    bool is_reading_target;
    Folder folder;
    Standing *standing;
    Digest digest;
    Exports exports;
} Merger;

static bool collect(void *context, const PlayedGame *played, Error *error)
{
    Merger *merger = context;
    const Tournament *tournament = &played->tournament;
    const bool has_same_order =
        tournament->schedule.has_cli_order == merger->tournament.schedule.has_cli_order;
    if (played->slot != played->number)
        return error_set(error, "this tournament has grown by engines or games, so its folder can "
                                "go on but not be merged");
    if (merger->count > 0 && tournament->schedule.engines != merger->tournament.schedule.engines)
        return error_set(error,
                         "this game is of a different tournament, of %d engines, than those "
                         "before it, of %d; a folder that has grown cannot be merged",
                         tournament->schedule.engines, merger->tournament.schedule.engines);
    if (merger->count > 0 && !tournament_is_same(tournament, &merger->tournament))
        return error_set(error, "this game is of a different tournament than those before it%s",
                         has_same_order ? "" : "; only one of them has the order of -cliorder");
    if (!played_game_check_builds(played, merger->checksums, error))
        return false;
    if (merger->count == 0 ||
        schedule_length(&tournament->schedule) > schedule_length(&merger->tournament.schedule))
        merger->tournament = *tournament;

    Entry *entries = array_grow(merger->entries, merger->count, &merger->capacity, sizeof *entries);
    if (!entries)
        return error_set(error, "out of memory");
    merger->entries = entries;
    const size_t offset = merger->texts.length;
    if (!merger->is_reading_target)
        played_game_write(&merger->texts, played);
    entries[merger->count] =
        (Entry){played->number, merger->count, offset, merger->texts.length - offset};
    merger->count++;
    return !merger->texts.has_failed || error_set(error, "out of memory");
}

static bool collect_shard(Merger *merger, const char *shard, Error *error)
{
    Buffer path = {0};
    buffer_printf(&path, "%s%s", shard, file_kind(shard) == FILE_FOLDER ? "/" GAMES_FILE : "");
    const bool is_read = games_visit(buffer_text(&path), collect, merger, error);
    buffer_free(&path);
    return is_read;
}

/* Of the copies of a game, the target's comes first, and then the one that was read first. */
static int compare_entries(const void *a, const void *b)
{
    const Entry *first = a;
    const Entry *second = b;
    if (first->number != second->number)
        return first->number - second->number;
    if ((first->length == 0) != (second->length == 0))
        return first->length == 0 ? -1 : 1;
    return first->arrival - second->arrival;
}

static bool append_new_games(Merger *merger, Error *error)
{
    qsort(merger->entries, (size_t)merger->count, sizeof(Entry), compare_entries);
    for (int i = 0; i < merger->count; i++) {
        const Entry *entry = &merger->entries[i];
        if (entry->length == 0 || (i > 0 && entry->number == entry[-1].number))
            continue;
        const Buffer record = {.bytes = merger->texts.bytes + entry->offset,
                               .length = entry->length};
        if (!folder_add_game(&merger->folder, &record, error))
            return false;
    }
    buffer_free(&merger->texts);
    return true;
}

/* The target's own stay, since they go with its copy of the game. */
static bool copy_transcript(const char *path, const char *name, const char *target, Error *error)
{
    Buffer copy = {0};
    Buffer text = {0};
    buffer_printf(&copy, "%s/" FORFEITS_FOLDER "/%s", target, name);
    const OutputKind *kind = ascii_ends_with(name, ".in") ? &INPUT_KIND : &TRANSCRIPT_KIND;
    const bool is_there = file_kind(buffer_text(&copy)) != FILE_ABSENT ||
                          (transcript_load(path, &text, error) &&
                           folder_save(target, FORFEITS_FOLDER, name, kind, &text, error));
    buffer_free(&copy);
    buffer_free(&text);
    return is_there;
}

static bool copy_transcripts(const char *shard, const char *target, Error *error)
{
    Buffer folder = {0};
    PathList files = {0};
    bool is_copied = file_kind(path_in_folder(&folder, shard, FORFEITS_FOLDER)) != FILE_FOLDER ||
                     path_list_add_folder(&files, buffer_text(&folder), error);
    for (int i = 0; is_copied && i < files.count; i++) {
        const char *name = files.paths[i] + folder.length + 1;
        if (ascii_starts_with(name, "game-"))
            is_copied = copy_transcript(files.paths[i], name, target, error);
    }
    path_list_free(&files);
    buffer_free(&folder);
    return is_copied;
}

static bool count_game(void *context, const PlayedGame *played, Error *error)
{
    Merger *merger = context;
    return standing_add(merger->standing, played, error) &&
           digest_add(&merger->digest, played, error) &&
           exports_add(&merger->exports, played, GAME_EARLIER, error);
}

static bool merge(Merger *merger, const Invocation *invocation, OutputPaths *paths, Error *error)
{
    const char *target = paths->folder;
    for (int i = 0; i < invocation->count; i++)
        if (!collect_shard(merger, invocation->arguments[i], error))
            return false;
    if (merger->count == 0)
        return error_set(error, "the shards hold no game");
    merger->is_reading_target = true;
    if (!output_paths_check(paths, NULL, error) ||
        !folder_open(&merger->folder, target, collect, merger, error) ||
        !exports_open(&merger->exports, paths, error) || !append_new_games(merger, error))
        return false;
    for (int i = 0; i < invocation->count; i++)
        if (!copy_transcripts(invocation->arguments[i], target, error))
            return false;
    merger->standing = standing_create(&merger->tournament);
    if (!merger->standing)
        return error_set(error, "out of memory");
    return games_visit(merger->folder.games.path, count_game, merger, error) &&
           report_save_all(&merger->folder, merger->standing, &merger->digest, error);
}

ExitStatus command_merge(Invocation *invocation)
{
    OutputPaths paths = {0};
    bool prints_json = false;
    const Flag flags[] = {
        {"-out", "DIR", "the folder for the whole tournament", .text = &paths.folder},
        {"-sgf", "FILE", "append the games that it lacks, as SGF", .text = &paths.sgf},
        {"-pgn", "FILE", "append the results that it lacks, as PGN", .text = &paths.pgn},
        {"-psq", "DIR", "save all games for Piskvork", .text = &paths.psq},
        {"-json", NULL, "print the results as JSON", .is_given = &prints_json},
        {0}};
    ExitStatus status = STATUS_DONE;
    if (!invocation_parse(invocation, (const Flag *const[]){flags, NULL}, &status))
        return status;
    if (!paths.folder || invocation->count == 0)
        return invocation_misuse(invocation, "give -out DIR and the shards' folders");

    Merger merger = {0};
    Error error;
    if (merge(&merger, invocation, &paths, &error)) {
        const int64_t missing =
            schedule_length(&merger.tournament.schedule) - merger.standing->game_count;
        if (missing > 0 && merger.standing->verdict == SPRT_OPEN)
            fprintf(stderr, "warning: %d games of the schedule are missing\n", (int)missing);
        report_print(merger.standing, prints_json);
        status = standing_check_sprt(merger.standing, &error)
                     ? STATUS_DONE
                     : invocation_fail(invocation, "%s", error.message);
    } else {
        status = invocation_fail(invocation, "%s", error.message);
    }
    free(merger.entries);
    buffer_free(&merger.texts);
    folder_close(&merger.folder);
    standing_destroy(merger.standing);
    digest_free(&merger.digest);
    exports_close(&merger.exports);
    return status;
}
