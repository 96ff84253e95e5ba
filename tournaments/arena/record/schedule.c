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

static void deal_by_number(const Schedule *schedule, int number, Fixture *fixture)
{
    const int game = number % schedule->games;
    fixture->opener = game % 2;
    fixture->deal = number;
    fixture->partner = (game ^ 1) < schedule->games ? number - game + (game ^ 1) : -1;
    fixture->pair = number / schedule->games * ((schedule->games + 1) / 2) + game / 2;
}

static void deal_by_pairing(const Schedule *schedule, int number, Fixture *fixture)
{
    const int games = schedule->games;
    const int encounters = encounters_per_round(schedule);
    const int pairing = fixture->game_in_round / games;
    fixture->deal = fixture->round * games + number % games;
    /* A pairing may have an odd game, which must not always go to the engine named first. */
    const bool second_starts = games % 2 && (fixture->engines[0] + fixture->engines[1]) % 2 == 0;
    fixture->opener = (fixture->deal + second_starts) % 2;
    const int other = fixture->deal ^ 1;
    fixture->partner = other / games < schedule->rounds
                           ? (other / games * encounters + pairing) * games + other % games
                           : -1;
    fixture->pair = fixture->deal / 2 * encounters + pairing;
}

Fixture schedule_fixture(const Schedule *schedule, int number)
{
    const int encounters = encounters_per_round(schedule);
    const int encounter = number / schedule->games;

    int first = 0;
    int skipped = encounter % encounters;
    while (skipped >= schedule->engines - 1 - first)
        skipped -= schedule->engines - 1 - first++;
    Fixture fixture = {.engines = {first, first + 1 + skipped},
                       .round = encounter / encounters,
                       .game_in_round = number % (encounters * schedule->games)};
    (schedule->has_cli_order ? deal_by_number : deal_by_pairing)(schedule, number, &fixture);
    return fixture;
}

bool shard_has_game(Shard shard, const Schedule *schedule, int number)
{
    return shard.count == 1 ||
           schedule_fixture(schedule, number).pair % shard.count == shard.index - 1;
}
