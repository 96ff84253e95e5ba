#include "tournaments/arena/record/schedule.h"

static int encounters_per_round(const Schedule *schedule)
{
    const int others = schedule->engines - 1;
    return schedule->is_gauntlet ? others : schedule->engines * others / 2;
}

int64_t schedule_length(const Schedule *schedule)
{
    const int64_t per_encounter = (int64_t)schedule->games * schedule->rounds;
    return per_encounter > MAX_GAMES ? per_encounter
                                     : per_encounter * encounters_per_round(schedule);
}

Fixture schedule_fixture(const Schedule *schedule, int number)
{
    const int encounters = encounters_per_round(schedule);
    const int encounter = number / schedule->games;
    const int game = number % schedule->games;

    int first = 0;
    int skipped = encounter % encounters;
    while (skipped >= schedule->engines - 1 - first)
        skipped -= schedule->engines - 1 - first++;
    return (Fixture){.engines = {first, first + 1 + skipped},
                     .opener = game % 2,
                     .round = encounter / encounters,
                     .game_in_round = number % (encounters * schedule->games),
                     .partner = (game ^ 1) < schedule->games ? number - game + (game ^ 1) : -1,
                     .pair = encounter * ((schedule->games + 1) / 2) + game / 2};
}

bool shard_has_game(Shard shard, const Schedule *schedule, int number)
{
    return shard.count == 1 ||
           schedule_fixture(schedule, number).pair % shard.count == shard.index - 1;
}
