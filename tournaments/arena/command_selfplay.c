/* `sente-arena selfplay`: appends games to a file of records until it holds all that were asked. */
#include "engine/platform/clock.h"
#include "protocol/formats/journal.h"
#include "protocol/formats/json.h"
#include "protocol/terminal/progress.h"
#include "tournaments/arena/commands.h"
#include "tournaments/arena/own_games.h"
#include "tournaments/arena/record_file.h"

#include <inttypes.h>

typedef struct {
    int64_t games_before, games;
    int64_t positions;
    int64_t results[RECORD_BLACK_WON + 1];
    double seconds;
} Harvest;

/* A run appends its games in order, so its next one follows the last that the file holds. */
static bool count_played(const OwnGames *games, const char *path, int64_t *played, Error *error)
{
    RecordFile records;
    if (!record_file_open(&records, path, error))
        return false;
    const SelfplayRecipe *const recipe = &games->recipe;
    Record record;
    while (record_file_next(&records, &record))
        *played += record.id == selfplay_game_id(own_games_seed(games, *played)) &&
                   record.rule == recipe->rule && record.width == recipe->width &&
                   record.height == recipe->height;
    return record_file_close(&records, error);
}

static bool play_one(const OwnGames *games, Player *player, Journal *journal, Harvest *harvest,
                     Error *error)
{
    Record record;
    const uint64_t seed = own_games_seed(games, harvest->games_before + harvest->games);
    if (!selfplay_game(player, &games->recipe, seed, &record))
        return error_set(error, "out of memory");
    uint8_t bytes[RECORD_MAX_BYTES];
    const Buffer encoded = {.bytes = (char *)bytes, .length = record_encode(&record, bytes)};
    harvest->games++;
    harvest->positions += record.move_count - record.opening_count;
    harvest->results[record.result]++;
    return journal_append(journal, &encoded, error);
}

static bool play_all(const OwnGames *games, Player *player, Journal *journal, Harvest *harvest,
                     Error *error)
{
    if (!journal_claim(journal))
        return error_set(error, "%s: another process is writing to it", journal->path);
    if (!count_played(games, journal->path, &harvest->games_before, error))
        return false;
    const int64_t started_us = clock_now_us();
    Progress progress;
    progress_start(&progress, "games", harvest->games_before, games->games);
    bool is_sound = true;
    while (is_sound && harvest->games_before + harvest->games < games->games) {
        is_sound = play_one(games, player, journal, harvest, error);
        progress_update(&progress, harvest->games_before + harvest->games, NULL);
    }
    progress_clear(&progress);
    harvest->seconds = (double)(clock_now_us() - started_us + 1) / 1e6;
    return is_sound && journal_sync(journal, error);
}

static void print_harvest(const Harvest *harvest, bool is_json)
{
    const double per_hour = 3600 * (double)harvest->positions / harvest->seconds;
    if (!is_json) {
        printf("%" PRId64 " new games after %" PRId64 ": Black won %" PRId64 ", White %" PRId64
               ". %" PRId64 " positions, %.0f an hour.\n",
               harvest->games, harvest->games_before, harvest->results[RECORD_BLACK_WON],
               harvest->results[RECORD_WHITE_WON], harvest->positions, per_hour);
        return;
    }
    Buffer out = {0};
    Json json = {.out = &out};
    json_begin_object(&json, NULL);
    json_integer(&json, "games", harvest->games);
    json_integer(&json, "games_before", harvest->games_before);
    json_integer(&json, "black_wins", harvest->results[RECORD_BLACK_WON]);
    json_integer(&json, "white_wins", harvest->results[RECORD_WHITE_WON]);
    json_integer(&json, "positions", harvest->positions);
    json_number(&json, "positions_per_hour", per_hour, 0);
    json_end_object(&json);
    fputs(buffer_text(&out), stdout);
    buffer_free(&out);
}

ExitStatus run_selfplay(Invocation *invocation)
{
    const char *path = NULL;
    const Flag flags[] = {{"-out", "FILE", "the records to append to", .text = &path}, {0}};
    OwnGames games = {.recipe.nodes = 3500, .games = 1000, .seed = 1};
    ExitStatus status = STATUS_DONE;
    if (!own_games_parse(invocation, flags, &games, &status))
        return status;
    if (!path)
        return invocation_misuse(invocation, "give -out FILE");

    Error error;
    Journal journal = {0};
    Harvest harvest = {0};
    Player *const player = own_games_player(&games, NULL, &error);
    if (player && journal_open(&journal, path, &error) &&
        play_all(&games, player, &journal, &harvest, &error))
        print_harvest(&harvest, games.is_json);
    else
        status = invocation_fail(invocation, "%s", error.message);
    journal_close(&journal);
    player_destroy(player);
    return status;
}
