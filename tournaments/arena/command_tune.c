/* `sente-arena tune`: SPSA over the search's parameters, by node-limited games in this process. */
#include "engine/platform/minmax.h"
#include "protocol/formats/json.h"
#include "protocol/terminal/progress.h"
#include "tournaments/arena/balanced_opening.h"
#include "tournaments/arena/commands.h"
#include "tournaments/arena/own_games.h"

#include <stdio.h>

typedef struct {
    const char *name;
    size_t offset;
    int start, least, most;
} Tunable;

static const Tunable TUNABLES[] = {
#define X(name, value, least, most) {#name, offsetof(Params, name), value, least, most},
    SEARCH_PARAMS(X)
#undef X
};

enum { TUNABLE_COUNT = sizeof TUNABLES / sizeof *TUNABLES, DRAW_STONES = 110 };

/* The end of a game that both sides think won, or dead, costs much and tells little. */
enum { WON_SCORE = 650, WON_MOVES = 2, LEVEL_SCORE = 45, LEVEL_MOVES = 8, LEVEL_STONES = 60 };
enum { OPENING_NODES = 1000, OPENING_MARGIN = 80 };

/* How far each side's parameters lie from the estimate, as a share of their ranges. */
static const double PROBE = 0.15;

typedef struct {
    Params params[2];
    Player *players[2];
    double estimates[TUNABLE_COUNT];
    double
        sums[TUNABLE_COUNT]; /* Of the estimates in the run's second half, which is less noisy. */
} Tuner;

/* Adds 1 if the first player wins, and -1 if it loses. */
static bool play_game(Tuner *tuner, Position position, int black, int64_t nodes, int *lead)
{
    const SearchRequest request = {.limits.nodes = nodes};
    player_forget(tuner->players[0]);
    player_forget(tuner->players[1]);
    const int stones = min_int(DRAW_STONES, position.grid.width * position.grid.height);
    int ahead_moves = 0, behind_moves = 0, level_moves = 0;
    while (position.move_count < stones) {
        const int mover = black ^ (int)position.to_move;
        SearchResult result;
        if (!player_think(tuner->players[mover], &position, &request, &result))
            return false;
        const Variation *const best = &result.variations[0];
        const int score = mover == 0 ? best->score : -best->score;
        ahead_moves = score > WON_SCORE ? ahead_moves + 1 : 0;
        behind_moves = score < -WON_SCORE ? behind_moves + 1 : 0;
        level_moves = abs(score) < LEVEL_SCORE ? level_moves + 1 : 0;
        if (score_is_mate(score) || max_int(ahead_moves, behind_moves) >= WON_MOVES) {
            *lead += score > 0 ? 1 : -1;
            break;
        }
        if (level_moves >= LEVEL_MOVES && position.move_count >= LEVEL_STONES)
            break;
        position_play(&position, best->moves[0]);
    }
    return true;
}

/* Plays a pair between opposite nudges of every parameter, and moves towards the winner. */
static bool step(Tuner *tuner, const SelfplayRecipe *recipe, uint64_t seed, double rate)
{
    Random random = {seed};
    double nudges[TUNABLE_COUNT];
    for (int i = 0; i < TUNABLE_COUNT; i++) {
        const Tunable *const tunable = &TUNABLES[i];
        nudges[i] = (random_below(&random, 2) ? PROBE : -PROBE) * (tunable->most - tunable->least);
        for (int side = 0; side < 2; side++) {
            const long value = lround(tuner->estimates[i] + (side == 0 ? nudges[i] : -nudges[i]));
            *(int *)((char *)&tuner->params[side] + tunable->offset) =
                clamp_int((int)value, tunable->least, tunable->most);
        }
    }
    const OpeningRecipe wanted = {
        recipe->rule, recipe->width, recipe->height, 3, 7, OPENING_NODES, OPENING_MARGIN, true};
    Position opening;
    int lead = 0;
    if (!balanced_opening(tuner->players[0], &random, &wanted, &opening) ||
        !play_game(tuner, opening, 0, recipe->nodes, &lead) ||
        !play_game(tuner, opening, 1, recipe->nodes, &lead))
        return false;
    for (int i = 0; i < TUNABLE_COUNT; i++)
        tuner->estimates[i] =
            fmin(fmax(tuner->estimates[i] + rate * lead * nudges[i], TUNABLES[i].least),
                 TUNABLES[i].most);
    return true;
}

static bool tune(Tuner *tuner, const OwnGames *games, double rate)
{
    const int64_t pairs = (games->games + 1) / 2, averaged = pairs - pairs / 2;
    for (int i = 0; i < TUNABLE_COUNT; i++)
        tuner->estimates[i] = TUNABLES[i].start;
    Progress progress;
    progress_start(&progress, "games", 0, 2 * pairs);
    bool is_sound = true;
    for (int64_t pair = 0; pair < pairs && is_sound; pair++) {
        const double remaining = 1 - 0.7 * (double)pair / (double)pairs;
        is_sound = step(tuner, &games->recipe, own_games_seed(games, pair), rate * remaining);
        for (int i = 0; i < TUNABLE_COUNT && pair >= pairs / 2; i++)
            tuner->sums[i] += tuner->estimates[i] / (double)averaged;
        progress_update(&progress, 2 * (pair + 1), NULL);
    }
    progress_clear(&progress);
    return is_sound;
}

static void print_values(const Tuner *tuner, bool is_json)
{
    Buffer out = {0};
    Json json = {.out = &out};
    if (is_json)
        json_begin_object(&json, NULL);
    for (int i = 0; i < TUNABLE_COUNT; i++) {
        if (is_json)
            json_integer(&json, TUNABLES[i].name, llround(tuner->sums[i]));
        else
            buffer_printf(&out, "%-26s %5d -> %5.0f\n", TUNABLES[i].name, TUNABLES[i].start,
                          tuner->sums[i]);
    }
    if (is_json)
        json_end_object(&json);
    fputs(buffer_text(&out), stdout);
    buffer_free(&out);
}

ExitStatus run_tune(Invocation *invocation)
{
    double rate = 0.02;
    const Flag flags[] = {{"-rate", "X", "the share of a nudge that a won game keeps (0.02)",
                           .number = &rate, .max = 1},
                          {0}};
    OwnGames games = {.recipe.nodes = 10000, .games = 10000, .seed = 1};
    ExitStatus status = STATUS_DONE;
    if (!own_games_parse(invocation, flags, &games, &status))
        return status;

    Error error = {"out of memory"};
    Tuner tuner = {0};
    for (int side = 0; side < 2; side++)
        tuner.players[side] = own_games_player(&games, &tuner.params[side], &error);
    if (tuner.players[0] && tuner.players[1] && tune(&tuner, &games, rate))
        print_values(&tuner, games.is_json);
    else
        status = invocation_fail(invocation, "%s", error.message);
    player_destroy(tuner.players[0]);
    player_destroy(tuner.players[1]);
    return status;
}
