#include "engine/platform/clock.h"
#include "engine/platform/utf8.h"
#include "tournaments/arena/game/checksum.h"
#include "tournaments/arena/match/recorder.h"

#include <string.h>
#include <time.h>

static bool is_name_taken(const EngineSpec *engines, int engine)
{
    for (int i = 0; i < engine; i++)
        if (strcmp(engines[i].name, engines[engine].name) == 0)
            return true;
    return false;
}

/* Rating tools tell players apart by name alone. */
static bool introduce_engines(MatchOptions *options, Error *error)
{
    for (int i = 0; i < options->schedule.engines; i++) {
        EngineSpec *engine = &options->engines[i];
        if (!contestant_introduce(engine, error))
            return false;
        char stem[GAME_TEXT_SIZE - 16];
        utf8_copy_line(stem, sizeof stem, engine->name);
        for (int copy = 2; is_name_taken(options->engines, i); copy++)
            snprintf(engine->name, sizeof engine->name, "%s (%d)", stem, copy);
    }
    return true;
}

static bool start_standing(Match *match, Error *error)
{
    const MatchOptions *options = &match->options;
    int64_t seed = options->is_shuffled ? options->seed : 0;
    if (options->is_shuffled && seed == 0)
        seed = hash_shorten(hash_number((uint64_t)time(NULL), clock_now_us()));
    match->tournament = (Tournament){0, seed, options->schedule, options->sprt, options->anchor};
    if (!identity_start(&match->identity, options, &match->book.list))
        return error_set(error, "out of memory");
    match->tournament.id = identity_id(&match->identity, &options->schedule);
    match->monitor = monitor_create();
    match->standing = standing_create(&match->tournament);
    if (!match->monitor || !match->standing)
        return error_set(error, "out of memory");
    match->standing->rule = options->conditions.rule;
    match->standing->size = options->conditions.size;
    for (int i = 0; i < options->schedule.engines; i++) {
        memcpy(match->standing->entrants[i].name, options->engines[i].name, GAME_TEXT_SIZE);
        match->checksums[i] = options->engines[i].checksum;
    }
    return true;
}

/* A started tournament goes on in its own order of games and openings. */
static void adopt_order(Match *match, const Tournament *started)
{
    Schedule *schedule = &match->options.schedule;
    if (started->schedule.has_cli_order)
        *schedule = schedule_with_order(*schedule, true);
    match->tournament.schedule = *schedule;
    match->tournament.id = identity_id(&match->identity, schedule);
    match->tournament.seed = started->seed;
    match->standing->tournament = match->tournament;
}

typedef struct {
    Match *match;
    bool is_foreign;
} Takeover;

static bool take_up_game(void *context, const PlayedGame *played, Error *error)
{
    Takeover *takeover = context;
    Match *match = takeover->match;
    const Tournament *then = &played->tournament;
    if (match->standing->game_count == 0)
        adopt_order(match, then);
    if (!identity_owns(&match->identity, played) || then->seed != match->tournament.seed) {
        takeover->is_foreign = true;
        return error_set(error, "a command, a tolerance, the openings or another setting that its "
                                "games do not name has changed");
    }
    /* Shards would share the games out anew, and give the same number to different ones. */
    if (match->options.shard.count > 1 && then->id != match->tournament.id)
        return error_set(error, "a shard cannot get more engines, or more -games among over two; "
                                "add -rounds, or go on in the merged folder without -shard");
    return played_game_check_builds(played, match->checksums, error) &&
           standing_add(match->standing, played, error) &&
           digest_add(&match->digest, played, error);
}

static bool compare_game(void *identity, const PlayedGame *played, Error *error)
{
    return identity_compare(identity, played, error);
}

static bool open_folder(Match *match, Error *error)
{
    Takeover takeover = {.match = match};
    if (folder_open(&match->folder, match->options.outputs.folder, take_up_game, &takeover, error))
        return true;
    if (!takeover.is_foreign)
        return false;
    /* The engine that differs may first play in a later game. */
    Error cause;
    if (games_visit(match->folder.games.path, compare_game, &match->identity, &cause))
        cause = *error;
    return error_set(error, "the folder holds a different tournament: %s; choose another -out",
                     cause.message);
}

static bool export_earlier_game(void *context, const PlayedGame *played, Error *error)
{
    Match *match = context;
    return !match_exports_game(match, played) ||
           exports_add(&match->exports, played, GAME_EARLIER, error);
}

static bool open_outputs(Match *match, Error *error)
{
    MatchOptions *options = &match->options;
    OutputPaths *paths = &options->outputs;
    if (!output_paths_check(paths, options->openings_path, error) ||
        (paths->folder && !open_folder(match, error)) ||
        !exports_check_psq(paths->psq, match->standing, options->shard, error) ||
        !exports_open(&match->exports, paths, error))
        return false;
    if (match->standing->game_count > 0 && (paths->sgf || paths->pgn || paths->psq) &&
        !games_visit(match->folder.games.path, export_earlier_game, match, error))
        return false;
    match->sampler = (Sampler){.format = paths->sample_format, .share = options->sample_share};
    return (!paths->samples || journal_open(&match->samples, paths->samples, error)) &&
           (!paths->messages || journal_open(&match->messages, paths->messages, error)) &&
           (!paths->logs ||
            journal_open(&match->log, path_in_folder(&match->text, paths->folder, LOG_FILE),
                         error));
}

bool match_prepare(Match *match, Error *error)
{
    MatchOptions *options = &match->options;
    const Conditions *conditions = &options->conditions;
    match->book = (Book){.repeats = options->repeats, .transforms = options->transforms};
    if ((options->openings_path &&
         !openings_load(options->openings_path, conditions->rule, conditions->size,
                        conditions->size, &match->book.list, error)) ||
        !introduce_engines(options, error) || !start_standing(match, error) ||
        !open_outputs(match, error))
        return false;
    if (options->is_shuffled)
        book_shuffle(&match->book, (uint64_t)match->tournament.seed);

    const int length = (int)schedule_length(&options->schedule);
    for (int slot = 0; slot < length; slot++) {
        if (shard_has_game(options->shard, &options->schedule, slot)) {
            match->share_size++;
            match->share_done += standing_has_game(match->standing, slot);
        }
    }
    return true;
}

void match_free(Match *match)
{
    openings_free(&match->book.list);
    monitor_destroy(match->monitor);
    standing_destroy(match->standing);
    identity_free(&match->identity);
    digest_free(&match->digest);
    folder_close(&match->folder);
    exports_close(&match->exports);
    journal_close(&match->messages);
    journal_close(&match->log);
    journal_close(&match->samples);
    key_map_free(&match->shown_errors);
    buffer_free(&match->text);
}
