#include "protocol/formats/json.h"
#include "protocol/formats/names.h"
#include "tournaments/arena/report/writers.h"

#include <inttypes.h>

static void write_tally(Json *json, const Tally *tally, Rating rating)
{
    json_integer(json, "games", tally_played(tally));
    json_integer(json, "wins", tally->played[GAME_WON]);
    json_integer(json, "draws", tally->played[GAME_DRAWN]);
    json_integer(json, "losses", tally->played[GAME_LOST]);
    json_number(json, "score", tally_played_score(tally), 5);
    json_integer(json, "counted", tally_games(tally));
    json_begin_list(json, "pairs");
    for (int i = 0; i < PAIR_OUTCOMES; i++)
        json_integer(json, NULL, tally->pairs[i]);
    json_end_list(json);
    json_number(json, "elo", rating.elo, 2);
    json_number(json, "elo_low", rating.low, 2);
    json_number(json, "elo_high", rating.high, 2);
    json_number(json, "los", elo_superiority(tally), 5);
}

static void write_part(Json *json, const char *key, const Standing *standing, Counting counting,
                       int engine)
{
    const Tally tally = standing_total(standing, counting, engine);
    json_begin_object(json, key);
    write_tally(json, &tally, elo_difference(&tally));
    json_end_object(json);
}

static void write_opponents(Json *json, const Standing *standing, int engine)
{
    json_begin_list(json, "opponents");
    for (int other = 0; other < standing->tournament.schedule.engines; other++) {
        const Tally *tally = standing_encounter(standing, COUNT_ALL, engine, other);
        if (tally_played(tally) == 0)
            continue;
        json_begin_object(json, NULL);
        json_text(json, "name", standing->entrants[other].name);
        write_tally(json, tally, elo_difference(tally));
        json_end_object(json);
    }
    json_end_list(json);
}

/* The checksum is text, since many readers of JSON would round such a number. */
static void write_program(Json *json, const Entrant *entrant)
{
    char checksum[24];
    snprintf(checksum, sizeof checksum, "%" PRId64, entrant->checksum);
    json_text(json, "command", entrant->command.length ? entrant->command.bytes : NULL);
    json_text(json, "checksum", entrant->checksum ? checksum : NULL);
}

static void write_origin(Json *json, const Standing *standing)
{
    const Buffer *path = &standing->openings_path;
    json_text(json, "openings", path->length ? path->bytes : NULL);
    json_begin_list(json, "machines");
    for (int i = 0; i < standing->machines.count; i++)
        json_text(json, NULL, standing->machines.paths[i]);
    json_end_list(json);
}

static void write_engine(Json *json, const Standing *standing, int engine, Rating rating)
{
    const Entrant *entrant = &standing->entrants[engine];
    const Tally tally = standing_total(standing, COUNT_ALL, engine);
    json_begin_object(json, NULL);
    json_text(json, "name", entrant->name);
    json_text(json, "limits", entrant->limits);
    write_program(json, entrant);
    write_tally(json, &tally, rating);
    json_integer(json, "distinct", entrant->distinct_games);
    json_number(json, "ms_per_move", entrant_ms_per_move(entrant), 3);
    json_integer(json, "moves", entrant->reply_count);
    json_integer(json, "overrun_games", entrant->overrun_games);
    json_number(json, "worst_overrun_ms", (double)entrant->worst_overrun_us / 1000, 3);
    json_integer(json, "error_games", entrant->error_games);
    json_integer(json, "forfeits", entrant_forfeits(entrant));
    json_begin_object(json, "forfeit_reasons");
    for (int kind = 0; kind < FORFEIT_COUNT; kind++)
        if (entrant->forfeits[kind] > 0)
            json_integer(json, forfeit_name((Forfeit)kind), entrant->forfeits[kind]);
    json_end_object(json);
    write_part(json, "without_forfeits", standing, COUNT_WITHOUT_FORFEITS, engine);
    write_part(json, "without_opponent_forfeits", standing, COUNT_WITHOUT_OPPONENT_FORFEITS,
               engine);
    write_opponents(json, standing, engine);
    json_end_object(json);
}

static void write_sprt(Json *json, const Standing *standing)
{
    const Sprt *sprt = &standing->tournament.sprt;
    json_begin_object(json, "sprt");
    json_text(json, "model", sprt->is_normalized ? "normalized" : "logistic");
    json_number(json, "elo0", sprt->elo0, 4);
    json_number(json, "elo1", sprt->elo1, 4);
    json_number(json, "alpha", sprt->alpha, 8);
    json_number(json, "beta", sprt->beta, 8);
    json_number(json, "llr", standing_sprt_ratio(standing, COUNT_ALL), 4);
    json_number(json, "lower_bound", sprt_lower_bound(sprt), 4);
    json_number(json, "upper_bound", sprt_upper_bound(sprt), 4);
    json_text(json, "result", sprt_verdict_name(standing->verdict));
    json_bool(json, "stopped_by_forfeits", standing->verdict == SPRT_SPOILED);
    json_end_object(json);
}

void report_write_json(Buffer *out, const Standing *standing)
{
    const Schedule *schedule = &standing->tournament.schedule;
    Rating ratings[MAX_ENGINES];
    standing_ratings(standing, ratings);
    Json json = {.out = out};
    json_begin_object(&json, NULL);
    json_integer(&json, "version", RESULTS_VERSION);
    json_text(&json, "rule", rule_name(standing->rule));
    json_integer(&json, "size", standing->size);
    json_integer(&json, "games", standing->game_count);
    json_integer(&json, "distinct", standing->distinct_count);
    json_integer(&json, "counted", standing_counted_games(standing));
    json_integer(&json, "scheduled", schedule_length(schedule));
    write_origin(&json, standing);
    const Anchor anchor = standing->tournament.anchor;
    json_text(&json, "anchor", anchor.is_set ? standing->entrants[anchor.engine].name : NULL);
    json_begin_list(&json, "engines");
    for (int i = 0; i < schedule->engines; i++)
        write_engine(&json, standing, i, ratings[i]);
    json_end_list(&json);
    if (standing->tournament.sprt.is_on)
        write_sprt(&json, standing);
    json_end_object(&json);
}
