#include "tournaments/arena/record/standing.h"

#include "protocol/formats/utf8.h"

#include <stdio.h>
#include <stdlib.h>

/* An outcome holds the half points of the fixture's first engine, and these. */
enum { HALF_POINTS = 3, IS_PLAYED = 4, IS_FORFEIT = 8 };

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
    bool is_whole = standing->outcomes != NULL;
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
    free(standing->outcomes);
    free(standing->ratios);
    free(standing);
}

bool standing_has_game(const Standing *standing, int number)
{
    return standing->outcomes[number] != 0;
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

/* `earlier` is the partner's outcome, which has counted as a single until now, or 0. */
static void count_outcome(Tally *tally, Counting counting, int side, int outcome, int earlier)
{
    const bool counts_earlier = earlier && is_counted(counting, earlier, side);
    if (counts_earlier)
        tally_remove_single(tally, result_for(earlier, side));
    if (!is_counted(counting, outcome, side))
        return;
    if (counts_earlier)
        tally_add_pair(tally, result_for(earlier, side), result_for(outcome, side));
    else if (!earlier)
        tally_add_single(tally, result_for(outcome, side));
}

static bool follow_sprt(Standing *standing, Error *error)
{
    double *ratios = array_grow(standing->ratios, standing->ratio_count, &standing->ratio_capacity,
                                sizeof *ratios);
    if (!ratios)
        return error_set(error, "out of memory");
    const double ratio = standing_sprt_ratio(standing);
    standing->ratios = ratios;
    ratios[standing->ratio_count++] = ratio;
    if (standing->verdict == SPRT_OPEN)
        standing->verdict = sprt_verdict(&standing->tournament.sprt, ratio);
    return true;
}

static void credit_entrants(Standing *standing, const PlayedGame *played)
{
    for (int colour = BLACK; colour <= WHITE; colour++) {
        const Side *side = &played->sides[colour];
        Entrant *entrant = &standing->entrants[side->engine];
        utf8_copy_line(entrant->name, GAME_TEXT_SIZE, played->game.names[colour]);
        utf8_copy_line(entrant->limits, GAME_TEXT_SIZE, side->limits);
        entrant->thinking_us += (double)side->thinking_us;
        entrant->reply_count += side->reply_count;
        if (played->forfeit != FORFEIT_NONE && (Colour)colour == played_game_loser(played))
            entrant->forfeits[played->forfeit]++;
    }
}

bool standing_add(Standing *standing, const PlayedGame *played, Error *error)
{
    const Schedule *schedule = &standing->tournament.schedule;
    if (!played_game_fits(played, schedule))
        return error_set(error, "game %d belongs to a longer tournament than this one of %d games",
                         played->number + 1, (int)schedule_length(schedule));
    if (standing_has_game(standing, played->number))
        return error_set(error, "game %d is there twice", played->number + 1);

    const Fixture fixture = schedule_fixture(schedule, played->number);
    const bool has_lost = played->sides[played_game_loser(played)].engine == fixture.engines[0];
    const int result = played->game.result == RESULT_DRAW ? GAME_DRAWN
                       : has_lost                         ? GAME_LOST
                                                          : GAME_WON;
    const int outcome = result | IS_PLAYED | (played->forfeit != FORFEIT_NONE ? IS_FORFEIT : 0);
    const int earlier = fixture.partner < 0 ? 0 : standing->outcomes[fixture.partner];
    for (int side = 0; side < 2; side++) {
        const int cell = fixture.engines[side] * schedule->engines + fixture.engines[1 - side];
        for (int kind = 0; kind < COUNTING_KINDS; kind++)
            count_outcome(&standing->tables[kind][cell], (Counting)kind, side, outcome, earlier);
    }
    standing->outcomes[played->number] = (uint8_t)outcome;
    standing->game_count++;
    standing->rule = played->game.rule;
    standing->size = played->game.setup.width;
    credit_entrants(standing, played);
    return !earlier || !standing->tournament.sprt.is_on || follow_sprt(standing, error);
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
    if (engines > 2) {
        elo_ratings(standing->tables[COUNT_ALL], engines, ratings);
        return;
    }
    for (int i = 0; i < 2; i++)
        ratings[i] = elo_difference(standing_encounter(standing, COUNT_ALL, i, 1 - i));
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

double standing_sprt_ratio(const Standing *standing)
{
    return sprt_ratio(&standing->tournament.sprt, standing_encounter(standing, COUNT_ALL, 0, 1));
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
