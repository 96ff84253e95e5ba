#include "tournaments/arena/record/schedule.h"

static int encounters_per_round(const Schedule *schedule)
{
    const int others = schedule->engines - 1;
    return schedule->is_gauntlet ? others : schedule->engines * others / 2;
}

Schedule schedule_with_order(Schedule schedule, bool wants_cli_order)
{
    const bool orders_agree =
        schedule.engines == 2 && (schedule.games % 2 == 0 || schedule.rounds == 1);
    schedule.has_cli_order = wants_cli_order && !orders_agree;
    return schedule;
}

int64_t schedule_length(const Schedule *schedule)
{
    const int64_t per_encounter = (int64_t)schedule->games * schedule->rounds;
    return per_encounter > MAX_GAMES ? per_encounter
                                     : per_encounter * encounters_per_round(schedule);
}

static void deal_by_slot(const Schedule *schedule, int slot, Fixture *fixture)
{
    const int game = slot % schedule->games;
    fixture->opener = game % 2;
    fixture->deal = slot;
    fixture->partner = (game ^ 1) < schedule->games ? slot - game + (game ^ 1) : NO_SLOT;
    fixture->pair = slot / schedule->games * ((schedule->games + 1) / 2) + game / 2;
}

/* A pairing may have an odd game, which must not always go to the engine named first. That holds
 * for any count of games, so that the count may grow. */
static bool second_starts(const Fixture *fixture)
{
    return (fixture->engines[0] + fixture->engines[1]) % 2 == 0;
}

/* Turns a pairing's count of games into its deal, and back. Where an encounter is whole pairs, the
 * game that the first engine opens is played first. */
static int order_pair(const Schedule *schedule, const Fixture *fixture, int index)
{
    return index ^ (schedule->games % 2 == 0 && second_starts(fixture));
}

static void deal_by_pairing(const Schedule *schedule, int slot, Fixture *fixture)
{
    const int games = schedule->games;
    const int encounters = encounters_per_round(schedule);
    const int pairing = fixture->game_in_round / games;
    const int index = fixture->round * games + slot % games;
    fixture->deal = order_pair(schedule, fixture, index);
    fixture->opener = (fixture->deal + second_starts(fixture)) % 2;
    const int other = index ^ 1;
    fixture->partner = other / games < schedule->rounds
                           ? (other / games * encounters + pairing) * games + other % games
                           : NO_SLOT;
    fixture->pair = index / 2 * encounters + pairing;
}

Fixture schedule_fixture(const Schedule *schedule, int slot)
{
    const int encounters = encounters_per_round(schedule);
    const int encounter = slot / schedule->games;

    int first = 0;
    int skipped = encounter % encounters;
    while (skipped >= schedule->engines - 1 - first)
        skipped -= schedule->engines - 1 - first++;
    Fixture fixture = {.engines = {first, first + 1 + skipped},
                       .round = encounter / encounters,
                       .game_in_round = slot % (encounters * schedule->games)};
    (schedule->has_cli_order ? deal_by_slot : deal_by_pairing)(schedule, slot, &fixture);
    return fixture;
}

int schedule_move_slot(const Schedule *from, int slot, const Schedule *to)
{
    const Fixture fixture = schedule_fixture(from, slot);
    const int first = fixture.engines[0], second = fixture.engines[1];
    const int index = order_pair(to, &fixture, fixture.deal);
    const int round = to->has_cli_order ? fixture.round : index / to->games;
    const int game = to->has_cli_order ? slot % from->games : index % to->games;
    if (second >= to->engines || (to->is_gauntlet && first > 0) || round >= to->rounds ||
        game >= to->games)
        return NO_SLOT;
    const int pairing = first * (2 * to->engines - first - 1) / 2 + second - first - 1;
    return (round * encounters_per_round(to) + pairing) * to->games + game;
}

bool shard_has_game(Shard shard, const Schedule *schedule, int slot)
{
    return shard.count == 1 ||
           schedule_fixture(schedule, slot).pair % shard.count == shard.index - 1;
}
