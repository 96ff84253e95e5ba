#include "engine/platform/key_map.h"
#include "protocol/formats/evaluators.h"
#include "protocol/formats/names.h"
#include "protocol/formats/openings.h"
#include "protocol/formats/pos.h"
#include "protocol/terminal/progress.h"
#include "protocol/terminal/terminal.h"
#include "tournaments/arena/commands.h"
#include "tournaments/trainer/balanced_opening.h"

#include <inttypes.h>

enum { MAX_REPEATS_IN_A_ROW = 300, NOTATION_POS = 0 };

typedef struct {
    OpeningRecipe recipe;
    int64_t count, seed;
    int notation;
} OpeningsOptions;

static void print_opening(const Position *opening, int notation)
{
    Buffer line = {0};
    if (notation == NOTATION_POS)
        buffer_add(&line, pos_text(opening->moves.points, opening->moves.count).text);
    else
        opening_write_offsets(&line, opening);
    buffer_add_char(&line, '\n');
    terminal_print(stdout, &line);
    buffer_free(&line);
}

static bool generate(const OpeningsOptions *options, Player *player, KeyMap *seen, Error *error)
{
    Random random = {(uint64_t)options->seed};
    Progress progress;
    progress_start(&progress, "openings", 0, options->count);
    int64_t found = 0;
    for (int repeats = 0; found < options->count && repeats < MAX_REPEATS_IN_A_ROW;) {
        Position opening;
        if (!balanced_opening(player, &random, &options->recipe, &opening) ||
            !key_map_reserve(seen))
            return error_set(error, "out of memory");
        if ((*key_map_at(seen, grid_key(&opening.grid, NULL).hash))++ > 0) {
            repeats++;
            continue;
        }
        repeats = 0;
        if (terminal_is_interactive(stdout))
            progress_clear(&progress);
        print_opening(&opening, options->notation);
        progress_update(&progress, ++found, NULL);
    }
    progress_clear(&progress);
    return found == options->count ||
           error_set(error, "only %" PRId64 " distinct openings were found; allow more stones",
                     found);
}

static ExitStatus print_openings(const Invocation *invocation, const OpeningsOptions *options)
{
    KeyMap seen = {0};
    Player *player = player_create(&(PlayerSettings){0}, evaluators_built_in());
    Error error = {"out of memory"};
    const bool is_done = player && generate(options, player, &seen, &error);
    player_destroy(player);
    key_map_free(&seen);
    return is_done ? STATUS_DONE : invocation_fail(invocation, "%s", error.message);
}

ExitStatus command_openings(Invocation *invocation)
{
    OpeningsOptions options = {
        .recipe = {.fewest_stones = 3, .most_stones = 7, .nodes = 20000, .margin = 40},
        .count = 100,
        .seed = 1};
    OpeningRecipe *recipe = &options.recipe;
    const char *size = "15";
    const Flag flags[] = {
        {"-rule", "RULE", "freestyle, standard, renju, caro or caro6", .rule = &recipe->rule},
        {"-boardsize", "N", "the board's side (15)", .text = &size},
        {"-count", "N", "how many (100)", .integer = &options.count, .min = 1, .max = MAX_OPENINGS},
        {"-min-stones", "N", "in each (3)", .small_integer = &recipe->fewest_stones, .min = 1,
         .max = 12},
        {"-max-stones", "N", "in each (7)", .small_integer = &recipe->most_stones, .min = 1,
         .max = 12},
        {"-nodes", "N", "for the search that accepts one (20000)", .integer = &recipe->nodes,
         .min = 1, .max = INT32_MAX},
        {"-margin", "SCORE", "the largest score either way; 40 is a win rate of 53% (40)",
         .small_integer = &recipe->margin, .min = 1, .max = 1000},
        {"-seed", "N", "the same seed gives the same openings (1)", .integer = &options.seed},
        {"-notation", "pos|offset", "how to write them (pos)", .choice = &options.notation},
        {0}};
    ExitStatus status;
    if (!invocation_parse_flags_only(invocation, (const Flag *const[]){flags, NULL}, &status))
        return status;
    Error error;
    if (!size_parse(size, &recipe->width, &recipe->height, &error))
        return invocation_misuse(invocation, "%s", error.message);
    if (recipe->fewest_stones > recipe->most_stones)
        return invocation_misuse(invocation, "-min-stones is above -max-stones");
    return print_openings(invocation, &options);
}
