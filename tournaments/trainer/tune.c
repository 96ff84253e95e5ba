/* `sente-arena tune`: SPSA over the search's parameters, by node-limited games in this process. */
#include "engine/game/game.h"
#include "engine/platform/clock.h"
#include "engine/platform/interrupt.h"
#include "engine/platform/minmax.h"
#include "protocol/formats/evaluators.h"
#include "protocol/formats/json.h"
#include "protocol/terminal/progress.h"
#include "protocol/terminal/terminal.h"
#include "tournaments/trainer/balanced_opening.h"
#include "tournaments/trainer/commands.h"
#include "tournaments/trainer/own_games.h"
#include "tournaments/trainer/tune_state.h"

#include <inttypes.h>

enum { DRAW_STONES = 110, SAVE_INTERVAL_US = 1000 * 1000 };

/* The end of a game that both sides think won, or dead, costs much and tells little. */
enum { WON_SCORE = 650, WON_MOVES = 2, LEVEL_SCORE = 45, LEVEL_MOVES = 8, LEVEL_STONES = 60 };
enum { OPENING_NODES = 1000, OPENING_MARGIN = 80 };

/* How far each side's parameters lie from the estimate, as a share of their ranges. */
static const double PROBE = 0.15;

typedef struct {
    Tunables table;
    Params params[2];
    Player *players[2];
    OwnGames games;
    double rate;
    int64_t pairs;
    TuneState state;
    OutputFile file;
    char own_path[32]; /* The file's name, when the user gave none. */
} Tuner;

/* Adds 1 if the first player wins, and -1 if it loses. */
static bool play_game(Tuner *tuner, Position opening, int black, int64_t nodes, int *lead)
{
    const SearchRequest request = {.limits.nodes = nodes};
    player_forget(tuner->players[0]);
    player_forget(tuner->players[1]);
    Game game = {.position = opening, .draw_after = DRAW_STONES};
    int ahead_moves = 0, behind_moves = 0, level_moves = 0;
    while (!game_is_over(&game)) {
        const int mover = black ^ (int)game_actor(&game);
        SearchResult result;
        if (interrupt_is_pending() ||
            !player_think(tuner->players[mover], &game.position, &request, &result))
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
        if (level_moves >= LEVEL_MOVES && game.position.moves.count >= LEVEL_STONES)
            break;
        game_play(&game, best->line.points[0], 0);
    }
    return true;
}

/* Plays a pair between opposite nudges of every parameter, and moves towards the winner. */
static bool step(Tuner *tuner, const SelfplayRecipe *recipe, uint64_t seed, double rate)
{
    Random random = {seed};
    double nudges[MOST_TUNABLES] = {0};
    for (int i = 0; i < tuner->table.count; i++) {
        const Tunable *const tunable = &tuner->table.rows[i];
        nudges[i] = (random_below(&random, 2) ? PROBE : -PROBE) * (tunable->most - tunable->least);
        for (int side = 0; side < 2; side++) {
            const long value =
                lround(tuner->state.estimates[i] + (side == 0 ? nudges[i] : -nudges[i]));
            *(int *)((char *)&tuner->params[side] + tunable->offset) =
                clamp_int((int)value, tunable->least, tunable->most);
        }
    }
    const OpeningRecipe wanted = {
        recipe->rule, recipe->width, recipe->height, 3, 7, OPENING_NODES, OPENING_MARGIN, true};
    Position opening;
    int lead = 0;
    player_forget(tuner->players[0]); /* A resumed run must find the same opening. */
    if (!balanced_opening(tuner->players[0], &random, &wanted, &opening) ||
        !play_game(tuner, opening, 0, recipe->nodes, &lead) ||
        !play_game(tuner, opening, 1, recipe->nodes, &lead))
        return false;
    for (int i = 0; i < tuner->table.count; i++)
        tuner->state.estimates[i] = fmin(
            fmax(tuner->state.estimates[i] + rate * lead * nudges[i], tuner->table.rows[i].least),
            tuner->table.rows[i].most);
    return true;
}

/* A file that the user did not name is called after the run, so that no run meets another's. */
static bool resume(Tuner *tuner, Error *error)
{
    const OwnGames *const games = &tuner->games;
    uint64_t key = 0;
    if (!own_games_player_key(games, &key, error))
        return false;
    const int64_t options[] = {games->recipe.rule,   games->recipe.width,
                               games->recipe.height, games->seed,
                               tuner->pairs,         llround(tuner->rate * 1e15)};
    for (size_t i = 0; i < sizeof options / sizeof *options; i++)
        key = random_mix(key + (uint64_t)options[i]);
    tune_state_start(&tuner->state, tuner->table, games->recipe.rule, key);
    if (!tuner->file.path) {
        (void)snprintf(tuner->own_path, sizeof tuner->own_path, "tune-%08" PRIx32 ".state",
                       (uint32_t)tuner->state.run);
        if (!file_can_save(tuner->own_path, error)) {
            terminal_print_line(stderr, "%s; without -state FILE this run cannot be resumed",
                                error->message);
            return true;
        }
        tuner->file.path = tuner->own_path;
    }
    if (!outputs_check(&tuner->file, 1, &games->weights, 1, error) ||
        !tune_state_resume(&tuner->state, tuner->file.path, error))
        return false;
    if (tuner->state.pairs_done > 0)
        terminal_print_line(stderr, "resuming from %s after %" PRId64 " games", tuner->file.path,
                            2 * tuner->state.pairs_done);
    return true;
}

static bool play_pair(Tuner *tuner)
{
    TuneState *const state = &tuner->state;
    const double remaining = 1 - 0.7 * (double)state->pairs_done / (double)tuner->pairs;
    if (!step(tuner, &tuner->games.recipe, own_games_seed(&tuner->games, state->pairs_done),
              tuner->rate * remaining))
        return false;
    for (int i = 0; i < tuner->table.count && state->pairs_done >= tuner->pairs / 2; i++)
        state->sums[i] += state->estimates[i];
    state->pairs_done++;
    return true;
}

static bool tune(Tuner *tuner, Error *error)
{
    TuneState *const state = &tuner->state;
    Progress progress;
    progress_start(&progress, "games", 2 * state->pairs_done, 2 * tuner->pairs);
    interrupt_defer();
    int64_t next_save_us = 0;
    bool is_sound = true;
    while (is_sound && state->pairs_done < tuner->pairs && !interrupt_is_pending()) {
        is_sound = play_pair(tuner) || interrupt_is_pending() || error_set(error, "out of memory");
        if (is_sound && clock_now_us() >= next_save_us) {
            is_sound = tune_state_save(state, &tuner->file, error);
            next_save_us = clock_now_us() + SAVE_INTERVAL_US;
        }
        progress_update(&progress, 2 * state->pairs_done, NULL);
    }
    progress_clear(&progress);
    return is_sound && tune_state_save(state, &tuner->file, error);
}

/* The mean over the run's second half is less noisy than the last estimate. */
static int64_t best_value(const Tuner *tuner, int index)
{
    const TuneState *const state = &tuner->state;
    const int64_t averaged = state->pairs_done - tuner->pairs / 2;
    return llround(averaged > 0 ? state->sums[index] / (double)averaged : state->estimates[index]);
}

static void print_values(const Tuner *tuner)
{
    const bool is_json = tuner->games.is_json;
    Buffer out = {0};
    Json json = {.out = &out};
    if (is_json)
        json_begin_object(&json, NULL);
    for (int i = 0; i < tuner->table.count; i++) {
        if (is_json)
            json_integer(&json, tuner->table.rows[i].name, best_value(tuner, i));
        else
            buffer_printf(&out, "%-26s %5d -> %5" PRId64 "\n", tuner->table.rows[i].name,
                          tunable_start(&tuner->table.rows[i], tuner->games.recipe.rule),
                          best_value(tuner, i));
    }
    if (is_json)
        json_end_object(&json);
    terminal_print(stdout, &out);
    buffer_free(&out);
}

static bool tune_and_print(Tuner *tuner, Error *error)
{
    if (!resume(tuner, error))
        return false;
    for (int side = 0; side < 2; side++) {
        tuner->params[side] = params_for(tuner->games.recipe.rule);
        const PlayerSettings settings = own_games_settings(&tuner->games, &tuner->params[side]);
        tuner->players[side] = player_open(&settings, tuner->games.weights, error);
        if (!tuner->players[side])
            return false;
    }
    const bool is_sound = tune(tuner, error);
    print_values(tuner);
    if (!is_sound)
        return false;
    if (tuner->state.pairs_done < tuner->pairs)
        return error_set(error, "interrupted after %" PRId64 " games%s%s",
                         2 * tuner->state.pairs_done,
                         tuner->file.path ? "; the same command goes on from " : "",
                         tuner->file.path ? tuner->file.path : "");
    if (tuner->file.path == tuner->own_path && !ferror(stdout))
        system_remove(tuner->own_path);
    return true;
}

ExitStatus command_tune(Invocation *invocation)
{
    Tuner tuner = {.games = {.recipe.nodes = 10000, .games = 10000, .seed = 1},
                   .rate = 0.02,
                   .file.kind = &TUNE_STATE_KIND};
    int search = SEARCH_PVS;
    const Flag flags[] = {
        {"-search", SEARCH_CHOICES, "the search to tune (pvs)", .choice = &search},
        {"-rate", "X", "the share of a nudge that a won game keeps (0.02)", .number = &tuner.rate,
         .max = 1},
        {"-state", "FILE", "keep the run here for good (in this folder, until it ends)",
         .text = &tuner.file.path},
        {0}};
    ExitStatus status = STATUS_DONE;
    if (!own_games_parse(invocation, flags, &tuner.games, &status))
        return status;
    tuner.table = TUNABLES[search];
    tuner.games.search = SEARCHES[search].create;
    tuner.pairs = (tuner.games.games + 1) / 2;
    Error error;
    if (!tune_and_print(&tuner, &error))
        status = invocation_fail(invocation, "%s", error.message);
    player_destroy(tuner.players[0]);
    player_destroy(tuner.players[1]);
    return status;
}
