/* `sente-arena selfplay`: appends games to a file of records until it holds all that were asked. */
#include "engine/platform/clock.h"
#include "engine/platform/interrupt.h"
#include "eval/train/record_file.h"
#include "protocol/formats/evaluators.h"
#include "protocol/formats/json.h"
#include "protocol/formats/output.h"
#include "protocol/terminal/progress.h"
#include "protocol/terminal/terminal.h"
#include "tournaments/trainer/commands.h"
#include "tournaments/trainer/own_games.h"

#include <inttypes.h>

typedef struct {
    int64_t games_before, games;
    int64_t positions;
    int64_t results[RECORD_BLACK_WON + 1];
    double seconds;
} Totals;

typedef struct {
    OwnGames games;
    uint64_t player_key;
    Selfplayer *selfplayer;
    SelfplayGame game;
    Journal journal;
    Totals totals;
} Selfplay;

/* A kill may have cut the first game within its magic, so that the second follows at once. */
static bool is_records(const char *path, const Buffer *head)
{
    (void)path;
    const uint8_t *const bytes = (const uint8_t *)head->bytes;
    for (size_t cut = 0; cut < head->length && record_may_start(bytes, cut); cut++)
        if (record_may_start(bytes + cut, head->length - cut))
            return true;
    return false;
}

static const OutputKind RECORDS_KIND = {"a file of self-play records", .recognises = is_records};

static int64_t games_done(const Selfplay *run)
{
    return run->totals.games_before + run->totals.games;
}

/* A record names neither its nodes nor its weights, so a key of them goes into every game's seed,
 * and so into its id. */
static uint64_t next_seed(const Selfplay *run)
{
    return own_games_seed(&run->games, games_done(run)) ^ run->player_key;
}

/* A run appends its games in order. */
static bool is_next_game(const Selfplay *run, const Record *record)
{
    const SelfplayRecipe *const recipe = &run->games.recipe;
    return !record_is_branch(record) && record->id == selfplay_game_id(next_seed(run)) &&
           record->rule == recipe->rule && record->width == recipe->width &&
           record->height == recipe->height;
}

static bool find_place(Selfplay *run, Error *error)
{
    const char *const path = run->journal.path;
    RecordFile records;
    if (!journal_claim(&run->journal))
        return error_set(error, "%s: another process is writing to it", path);
    if (!record_file_open(&records, path, error))
        return false;
    Record record;
    while (record_file_next(&records, &record))
        run->totals.games_before += is_next_game(run, &record);
    if (!record_file_close(&records, error))
        return false;
    if (records.games > games_done(run))
        terminal_print_line(stderr,
                            "%s: keeps %" PRId64
                            " games of another seed, player or board, which do not count",
                            path, records.games - games_done(run));
    return true;
}

static bool play_one(Selfplay *run, Error *error)
{
    if (!selfplay_game(run->selfplayer, &run->games.recipe, next_seed(run), &run->game))
        return interrupt_is_pending() || error_set(error, "out of memory");
    run->totals.games++;
    run->totals.positions += run->game.positions;
    run->totals.results[run->game.result]++;
    return journal_append(&run->journal, &run->game.bytes, error);
}

static bool play_all(Selfplay *run, Error *error)
{
    const int64_t started_us = clock_now_us();
    Progress progress;
    progress_start(&progress, "games", games_done(run), run->games.games);
    interrupt_defer();
    bool is_sound = true;
    while (is_sound && games_done(run) < run->games.games && !interrupt_is_pending()) {
        is_sound = play_one(run, error);
        progress_update(&progress, games_done(run), NULL);
    }
    progress_clear(&progress);
    run->totals.seconds = (double)(clock_now_us() - started_us + 1) / 1e6;
    return is_sound && journal_sync(&run->journal, error);
}

static bool prepare(Selfplay *run, const char *path, Error *error)
{
    const OutputFile out = {path, &RECORDS_KIND, true};
    EvaluatorSource source;
    if (!outputs_check(&out, 1, &run->games.weights, 1, error) ||
        !own_games_player_key(&run->games, &run->player_key, error) ||
        !evaluators_load(run->games.weights, &source, error))
        return false;
    const PlayerSettings settings = own_games_settings(&run->games, NULL);
    run->selfplayer = selfplayer_create(&settings, source);
    if (!run->selfplayer)
        return error_set(error, "out of memory");
    return output_open(&out, &run->journal, error) &&
           (file_kind(path) == FILE_STREAM || find_place(run, error));
}

static void print_totals(const Totals *totals, bool is_json)
{
    const double per_hour = 3600 * (double)totals->positions / totals->seconds;
    if (!is_json) {
        printf("%" PRId64 " new games after %" PRId64 ": Black won %" PRId64 ", White %" PRId64
               ". %" PRId64 " positions, %.0f an hour.\n",
               totals->games, totals->games_before, totals->results[RECORD_BLACK_WON],
               totals->results[RECORD_WHITE_WON], totals->positions, per_hour);
        return;
    }
    Buffer out = {0};
    Json json = {.out = &out};
    json_begin_object(&json, NULL);
    json_integer(&json, "games", totals->games);
    json_integer(&json, "games_before", totals->games_before);
    json_integer(&json, "black_wins", totals->results[RECORD_BLACK_WON]);
    json_integer(&json, "white_wins", totals->results[RECORD_WHITE_WON]);
    json_integer(&json, "positions", totals->positions);
    json_number(&json, "positions_per_hour", per_hour, 0);
    json_end_object(&json);
    fputs(buffer_text(&out), stdout);
    buffer_free(&out);
}

ExitStatus command_selfplay(Invocation *invocation)
{
    const char *path = NULL;
    const Flag flags[] = {{"-out", "FILE", "the records to append to", .text = &path}, {0}};
    Selfplay run = {.games = {.recipe.nodes = 3500, .games = 1000, .seed = 1}};
    ExitStatus status = STATUS_DONE;
    if (!own_games_parse(invocation, flags, &run.games, &status))
        return status;
    if (!path)
        return invocation_misuse(invocation, "give -out FILE");

    Error error;
    const bool is_sound = prepare(&run, path, &error) && play_all(&run, &error);
    if (is_sound)
        print_totals(&run.totals, run.games.is_json);
    if (!is_sound)
        status = invocation_fail(invocation, "%s", error.message);
    else if (games_done(&run) < run.games.games)
        status = invocation_fail(invocation, "interrupted; the same command goes on");
    journal_close(&run.journal);
    selfplayer_destroy(run.selfplayer);
    buffer_free(&run.game.bytes);
    return status;
}
