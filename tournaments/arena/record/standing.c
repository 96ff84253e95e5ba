#include "tournaments/arena/record/standing.h"

#include "engine/platform/minmax.h"
#include "engine/platform/utf8.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* An outcome holds the half points of the fixture's first engine, and these. */
enum { HALF_POINTS = 3, IS_PLAYED = 4, IS_FORFEIT = 8 };

/* The use of a distinct game: two flags, and a count of its copies that have no partner yet. */
enum { IS_SEEN = 1, IS_IN_A_PAIR = 2, ONE_SINGLE = 4 };

/* From this many on, forfeits spoil an SPRT if they end most games. Those of both engines may
 * cancel out or repeat each other, so no bound need ever be reached. */
enum { SPOILING_FORFEITS = 4 };

enum { MAX_MACHINES = 64 };

typedef struct {
    int outcome; /* 0 for a game that has not been played. */
    uint64_t *use;
} Counted;

Standing *standing_create(const Tournament *tournament)
{
    Standing *standing = calloc(1, sizeof *standing);
    if (!standing)
        return NULL;
    standing->tournament = *tournament;
    const int engines = tournament->schedule.engines;
    for (int i = 0; i < engines; i++)
        snprintf(standing->entrants[i].name, GAME_TEXT_SIZE, "engine %d", i + 1);
    standing->outcomes = calloc((size_t)schedule_length(&tournament->schedule), 1);
    standing->has_number = calloc((size_t)schedule_length(&tournament->schedule), sizeof(bool));
    bool is_whole = standing->outcomes && standing->has_number;
    for (int i = 0; i < COUNTING_KINDS; i++) {
        standing->tables[i] = calloc((size_t)engines * engines, sizeof(Tally));
        is_whole = is_whole && standing->tables[i];
    }
    if (is_whole)
        return standing;
    standing_destroy(standing);
    return NULL;
}

void standing_destroy(Standing *standing)
{
    if (!standing)
        return;
    for (int i = 0; i < COUNTING_KINDS; i++)
        free(standing->tables[i]);
    for (int i = 0; i < MAX_ENGINES; i++)
        buffer_free(&standing->entrants[i].command);
    buffer_free(&standing->openings_path);
    path_list_free(&standing->machines);
    free(standing->outcomes);
    free(standing->has_number);
    key_map_free(&standing->uses);
    key_map_free(&standing->first_keys);
    free(standing->ratios);
    free(standing);
}

bool standing_has_game(const Standing *standing, int slot)
{
    return standing->outcomes[slot] != 0;
}

bool standing_has_number(const Standing *standing, int number)
{
    return number < schedule_length(&standing->tournament.schedule) && standing->has_number[number];
}

/* The result of the fixture's first or second engine. */
static HalfPoints result_for(int outcome, int side)
{
    return (HalfPoints)(side == 0 ? outcome & HALF_POINTS : GAME_WON - (outcome & HALF_POINTS));
}

static bool is_counted(Counting counting, int outcome, int side)
{
    return counting == COUNT_ALL || !(outcome & IS_FORFEIT) ||
           (counting == COUNT_WITHOUT_OPPONENT_FORFEITS && result_for(outcome, side) == GAME_LOST);
}

static bool is_single(Counted game)
{
    return *game.use >= ONE_SINGLE && !(*game.use & IS_IN_A_PAIR);
}

static bool is_new_pair(Counted game, Counted earlier)
{
    return !((*game.use | *earlier.use) & IS_IN_A_PAIR);
}

/* Takes the uses as they were before the game. `earlier` is its partner. */
static void count_game(Tally *tally, Counting counting, int side, Counted game, Counted earlier)
{
    const HalfPoints result = result_for(game.outcome, side);
    const bool counts = is_counted(counting, game.outcome, side);
    if (!earlier.outcome) {
        tally->played[result] += counts;
        if (counts && *game.use <= IS_SEEN)
            tally_add_single(tally, result);
        return;
    }
    const HalfPoints earlier_result = result_for(earlier.outcome, side);
    const bool counts_earlier = is_counted(counting, earlier.outcome, side);
    tally->played[result] += counts && counts_earlier;
    tally->played[earlier_result] -= counts_earlier && !counts;

    const bool is_new = is_new_pair(game, earlier);
    if (counts_earlier && is_single(earlier) && (is_new || *earlier.use / ONE_SINGLE == 1))
        tally_remove_single(tally, earlier_result);
    if (counts && is_new && is_single(game))
        tally_remove_single(tally, result);
    if (counts && counts_earlier && is_new)
        tally_add_pair(tally, earlier_result, result);
}

static void update_uses(Counted game, Counted earlier)
{
    *game.use |= IS_SEEN;
    if (!earlier.outcome) {
        *game.use += ONE_SINGLE;
        return;
    }
    *earlier.use -= ONE_SINGLE;
    if (is_new_pair(game, earlier)) {
        *game.use |= IS_IN_A_PAIR;
        *earlier.use |= IS_IN_A_PAIR;
    }
}

static bool follow_sprt(Standing *standing, bool has_new_pair, Error *error)
{
    const double ratio = standing_sprt_ratio(standing, COUNT_ALL);
    const int forfeits = standing->forfeit_count;
    if (standing->verdict == SPRT_OPEN)
        standing->verdict =
            forfeits >= SPOILING_FORFEITS && 2 * forfeits > standing->game_count
                ? SPRT_SPOILED
                : sprt_confirmed_verdict(&standing->tournament.sprt, ratio,
                                         standing_sprt_ratio(standing, COUNT_WITHOUT_FORFEITS));
    if (!has_new_pair)
        return true;
    double *ratios = array_grow(standing->ratios, standing->ratio_count, &standing->ratio_capacity,
                                sizeof *ratios);
    if (!ratios)
        return error_set(error, "out of memory");
    standing->ratios = ratios;
    ratios[standing->ratio_count++] = ratio;
    return true;
}

static void keep_first(Buffer *known, const char *text)
{
    if (known->length == 0)
        buffer_add(known, text);
}

static bool note_origin(Standing *standing, const PlayedGame *played)
{
    PathList *machines = &standing->machines;
    keep_first(&standing->openings_path, played->openings_path);
    for (int i = 0; i < machines->count; i++)
        if (strcmp(machines->paths[i], played->machine) == 0)
            return true;
    return !*played->machine || machines->count == MAX_MACHINES ||
           path_list_add(machines, played->machine);
}

static void credit_entrants(Standing *standing, const PlayedGame *played, bool is_distinct)
{
    standing->game_count++;
    standing->distinct_count += is_distinct;
    standing->forfeit_count += played->forfeit != FORFEIT_NONE;
    for (int colour = BLACK; colour <= WHITE; colour++) {
        const Side *side = &played->sides[colour];
        Entrant *entrant = &standing->entrants[side->engine];
        utf8_copy_line(entrant->name, GAME_TEXT_SIZE, played->game.names[colour]);
        utf8_copy_line(entrant->limits, GAME_TEXT_SIZE, side->limits);
        keep_first(&entrant->command, side->command);
        if (side->checksum != 0)
            entrant->checksum = side->checksum;
        entrant->thinking_us += (double)side->thinking_us;
        entrant->reply_count += side->reply_count;
        entrant->distinct_games += is_distinct;
        entrant->overrun_games += side->overrun_us > 0;
        entrant->worst_overrun_us = max_int64(entrant->worst_overrun_us, side->overrun_us);
        entrant->error_games += side->error_count > 0;
        if (played->forfeit != FORFEIT_NONE && (Colour)colour == played_game_loser(played)) {
            entrant->forfeits[played->forfeit]++;
            utf8_copy_line(entrant->last_forfeit, GAME_TEXT_SIZE, played->game.reason);
        }
    }
}

bool standing_add(Standing *standing, const PlayedGame *played, Error *error)
{
    const Schedule *schedule = &standing->tournament.schedule;
    const int slot = schedule_move_slot(&played->tournament.schedule, played->slot, schedule);
    if (slot == NO_SLOT)
        return error_set(error,
                         "game %d belongs to a longer tournament: it had -games %d and -rounds %d, "
                         "and now has %d and %d",
                         played->number + 1, played->tournament.schedule.games,
                         played->tournament.schedule.rounds, schedule->games, schedule->rounds);
    if (standing_has_game(standing, slot) || standing_has_number(standing, played->number))
        return error_set(error, "game %d is there twice", played->number + 1);
    if (!key_map_reserve(&standing->uses) || !key_map_reserve(&standing->first_keys) ||
        !note_origin(standing, played))
        return error_set(error, "out of memory");

    const Fixture fixture = schedule_fixture(schedule, slot);
    const bool has_lost = played->sides[played_game_loser(played)].engine == fixture.engines[0];
    const int result = played->game.result == RESULT_DRAW ? GAME_DRAWN
                       : has_lost                         ? GAME_LOST
                                                          : GAME_WON;
    const int outcome = result | IS_PLAYED | (played->forfeit != FORFEIT_NONE ? IS_FORFEIT : 0);
    const uint64_t key = played_game_key(played);
    const Counted game = {outcome, key_map_at(&standing->uses, key)};
    Counted earlier = {fixture.partner < 0 ? 0 : standing->outcomes[fixture.partner], game.use};
    uint64_t *first_key = key_map_at(&standing->first_keys, (uint64_t)fixture.pair);
    if (earlier.outcome)
        earlier.use = key_map_at(&standing->uses, *first_key);
    else
        *first_key = key;
    for (int side = 0; side < 2; side++) {
        const int cell = fixture.engines[side] * schedule->engines + fixture.engines[1 - side];
        for (int kind = 0; kind < COUNTING_KINDS; kind++)
            count_game(&standing->tables[kind][cell], (Counting)kind, side, game, earlier);
    }
    standing->outcomes[slot] = (uint8_t)outcome;
    if (played->number < schedule_length(schedule))
        standing->has_number[played->number] = true;
    standing->rule = played->game.position.rule;
    standing->size = played->game.position.grid.width;
    credit_entrants(standing, played, !(*game.use & IS_SEEN));
    const bool has_new_pair = earlier.outcome && is_new_pair(game, earlier);
    update_uses(game, earlier);
    return !standing->tournament.sprt.is_on || follow_sprt(standing, has_new_pair, error);
}

const Tally *standing_encounter(const Standing *standing, Counting counting, int engine,
                                int opponent)
{
    return &standing->tables[counting][engine * standing->tournament.schedule.engines + opponent];
}

Tally standing_total(const Standing *standing, Counting counting, int engine)
{
    Tally total = {0};
    for (int other = 0; other < standing->tournament.schedule.engines; other++)
        tally_add(&total, standing_encounter(standing, counting, engine, other));
    return total;
}

void standing_ratings(const Standing *standing, Rating ratings[MAX_ENGINES])
{
    const int engines = standing->tournament.schedule.engines;
    const Anchor anchor = standing->tournament.anchor;
    if (engines > 2) {
        elo_ratings(standing->tables[COUNT_ALL], engines, anchor, ratings);
        return;
    }
    for (int i = 0; i < 2; i++) {
        const Rating gap = anchor.is_set && anchor.engine == i
                               ? (Rating){0}
                               : elo_difference(standing_encounter(standing, COUNT_ALL, i, 1 - i));
        ratings[i] = (Rating){anchor.elo + gap.elo, anchor.elo + gap.low, anchor.elo + gap.high};
    }
}

void standing_rank(const Standing *standing, const Rating *ratings, int order[MAX_ENGINES])
{
    for (int engine = 0; engine < standing->tournament.schedule.engines; engine++) {
        int place = engine;
        for (; place > 0 && ratings[order[place - 1]].elo < ratings[engine].elo - 1e-6; place--)
            order[place] = order[place - 1];
        order[place] = engine;
    }
}

int64_t standing_counted_games(const Standing *standing)
{
    const int engines = standing->tournament.schedule.engines;
    int64_t sides = 0;
    for (int cell = 0; cell < engines * engines; cell++)
        sides += tally_games(&standing->tables[COUNT_ALL][cell]);
    return sides / 2;
}

double standing_sprt_ratio(const Standing *standing, Counting counting)
{
    return sprt_ratio(&standing->tournament.sprt, standing_encounter(standing, counting, 0, 1));
}

bool standing_check_sprt(const Standing *standing, Error *error)
{
    if (standing->verdict != SPRT_SPOILED)
        return true;
    const Entrant *entrants = standing->entrants;
    const Entrant *worst =
        &entrants[entrant_forfeits(&entrants[1]) > entrant_forfeits(&entrants[0])];
    return error_set(error,
                     "forfeits would decide the SPRT, so it has stopped: %s forfeited %" PRId64
                     " of %d games (%s)",
                     worst->name, entrant_forfeits(worst), standing->game_count,
                     worst->last_forfeit);
}

int64_t entrant_forfeits(const Entrant *entrant)
{
    int64_t count = 0;
    for (int kind = 0; kind < FORFEIT_COUNT; kind++)
        count += entrant->forfeits[kind];
    return count;
}

double entrant_ms_per_move(const Entrant *entrant)
{
    return entrant->reply_count > 0 ? entrant->thinking_us / 1000 / (double)entrant->reply_count
                                    : 0;
}
