#include "engine/platform/clock.h"
#include "engine/platform/utf8.h"
#include "tournaments/arena/game/checksum.h"
#include "tournaments/arena/match/recorder.h"

#include <string.h>
#include <time.h>

static uint64_t hash_engine(uint64_t hash, const EngineSpec *engine)
{
    const int64_t limits[] = {engine->game_ms,
                              engine->move_ms,
                              engine->increment_ms,
                              engine->move_tolerance_ms,
                              engine->game_tolerance_ms,
                              engine->nodes,
                              engine->depth,
                              engine->threads,
                              engine->memory_bytes,
                              engine->restarts,
                              engine->memory_tolerance,
                              engine->option_count};
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++)
        hash = hash_number(hash, limits[i]);
    for (int i = 0; i < engine->option_count; i++)
        hash = hash_text(hash, engine->options[i]);
    return hash_text(hash_text(hash, engine->name), engine->command);
}

static uint64_t hash_openings(uint64_t hash, const OpeningList *list)
{
    for (int i = 0; i < list->count; i++) {
        const Point *moves = list->moves + list->spans[i].first;
        for (int j = 0; j < list->spans[i].length; j++)
            hash = hash_number(hash_number(hash, moves[j].x), moves[j].y);
        hash = hash_number(hash, -1);
    }
    return hash;
}

/* A tournament may be lengthened wherever its earlier games keep their meaning. The id is stored:
 * what goes into it must not change, and a new setting may enter only when it is used. */
static int64_t identify(const MatchOptions *options, const OpeningList *openings)
{
    const Conditions *conditions = &options->conditions;
    const Schedule *schedule = &options->schedule;
    const bool is_duel = schedule->engines == 2;
    const bool alternates = is_duel && !schedule->has_cli_order;
    const int64_t settings[] = {conditions->rule,
                                conditions->size,
                                conditions->draw_after,
                                conditions->is_swap2,
                                conditions->sends_board,
                                options->repeats,
                                options->transforms,
                                options->is_shuffled ? options->seed : -1,
                                alternates ? 0 : schedule->games,
                                schedule->is_gauntlet && !is_duel};
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        hash = hash_number(hash, settings[i]);
    const Streak streaks[] = {conditions->adjudication.resign, conditions->adjudication.draw};
    for (int i = 0; i < 2; i++)
        if (streaks[i].count > 0)
            hash =
                hash_number(hash_number(hash_number(hash, i), streaks[i].count), streaks[i].score);
    for (int i = 0; i < schedule->engines; i++)
        hash = hash_engine(hash, &options->engines[i]);
    return hash_shorten(hash_openings(hash, openings));
}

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
    match->tournament = (Tournament){identify(options, &match->book.list), seed, options->schedule,
                                     options->sprt, options->anchor};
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
    match->tournament.id = identify(&match->options, &match->book.list);
    match->tournament.seed = started->seed;
    match->standing->tournament = match->tournament;
}

static bool take_up_game(void *context, const PlayedGame *played, Error *error)
{
    Match *match = context;
    if (match->standing->game_count == 0)
        adopt_order(match, &played->tournament);
    if (!tournament_is_same(&played->tournament, &match->tournament))
        return error_set(error,
                         "the folder holds a different tournament: the engines, limits, rule or "
                         "openings are not those of its game %s (%s) against %s (%s); choose "
                         "another -out",
                         played->game.names[BLACK], played->sides[BLACK].limits,
                         played->game.names[WHITE], played->sides[WHITE].limits);
    return played_game_check_builds(played, match->checksums, error) &&
           standing_add(match->standing, played, error);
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
        (paths->folder &&
         !folder_open(&match->folder, paths->folder, take_up_game, match, error)) ||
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
    for (int number = 0; number < length; number++) {
        if (shard_has_game(options->shard, &options->schedule, number)) {
            match->share_size++;
            match->share_done += standing_has_game(match->standing, number);
        }
    }
    return true;
}

void match_free(Match *match)
{
    openings_free(&match->book.list);
    monitor_destroy(match->monitor);
    standing_destroy(match->standing);
    folder_close(&match->folder);
    exports_close(&match->exports);
    journal_close(&match->messages);
    journal_close(&match->log);
    journal_close(&match->samples);
    key_map_free(&match->shown_errors);
    buffer_free(&match->text);
}
