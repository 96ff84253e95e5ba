#include "protocol/player.h"

#include "engine/platform/minmax.h"
#include "engine/search/search.h"
#include "eval/network/network.h"
#include "eval/shapes.h"
#include "protocol/glance.h"
#include "protocol/level.h"
#include "protocol/variety.h"

enum { DEFAULT_TABLE_BYTES = 4 << 20 };

struct Player {
    PlayerSettings settings;
    Simd simd;
    Search *search;
    Weights *weights; /* NULL for the built-in ones. */
    Evaluator *evaluators[MAX_SEARCH_THREADS];
    Board *glance_board; /* NULL until level 1 plays. */
    Variation chosen;
};

Player *player_create(const PlayerSettings *settings)
{
    Player *const player = calloc(1, sizeof *player);
    if (!player)
        return NULL;
    player->settings = level_settings(settings);
    player->simd = cpu_chosen_simd();
    player->search = search_create(player->simd);
    if (!player->search) {
        free(player);
        return NULL;
    }
    return player;
}

static void free_evaluators_from(Player *player, int first)
{
    for (int i = first; i < MAX_SEARCH_THREADS && player->evaluators[i]; i++) {
        player->evaluators[i]->destroy(player->evaluators[i]);
        player->evaluators[i] = NULL;
    }
}

void player_destroy(Player *player)
{
    if (!player)
        return;
    free_evaluators_from(player, 0);
    weights_free(player->weights);
    search_destroy(player->search);
    if (player->glance_board)
        board_destroy(player->glance_board);
    free(player);
}

void player_forget(Player *player)
{
    search_forget(player->search);
}

void player_configure(Player *player, const PlayerSettings *settings)
{
    const PlayerSettings allowed = level_settings(settings);
    if (allowed.evaluator != player->settings.evaluator) {
        free_evaluators_from(player, 0);
        player_forget(player);
    }
    player->settings = allowed;
}

const char *player_load_weights(Player *player, const char *path)
{
    const char *reason = NULL;
    Weights *const weights = path ? weights_read(path, &reason) : NULL;
    if (reason)
        return reason;
    free_evaluators_from(player, 0);
    player_forget(player);
    weights_free(player->weights);
    player->weights = weights;
    return NULL;
}

static Evaluator *create_evaluator(const Player *player)
{
    return player->settings.evaluator == EVALUATOR_SHAPES
               ? shapes_create(player->simd)
               : network_create(player->weights, player->simd);
}

Evaluator *player_evaluator(Player *player)
{
    if (!player->evaluators[0])
        player->evaluators[0] = create_evaluator(player);
    return player->evaluators[0];
}

/* Returns how many threads have an evaluator. */
static int provide_evaluators(Player *player)
{
    const int threads = clamp_int(player->settings.threads, 1, MAX_SEARCH_THREADS);
    free_evaluators_from(player, threads);
    int count = 0;
    while (count < threads &&
           (player->evaluators[count] || (player->evaluators[count] = create_evaluator(player))))
        count++;
    return count;
}

static bool glance(Player *player, const Position *position, const SearchRequest *request,
                   SearchResult *result)
{
    if (!player->glance_board)
        player->glance_board = board_create(player->simd);
    *result = (SearchResult){.depth = 1, .nodes = 1, .count = 1, .variations = &player->chosen};
    return player->glance_board && player->evaluators[0] &&
           glance_choose(player->glance_board, player->evaluators[0], &player->settings, position,
                         request, &player->chosen);
}

bool player_think(Player *player, const Position *position, const SearchRequest *request,
                  SearchResult *result)
{
    const PlayerSettings *const settings = &player->settings;
    const SearchSetup setup = {.table_bytes = settings->table_bytes ? settings->table_bytes
                                                                    : DEFAULT_TABLE_BYTES,
                               .params = settings->params ? *settings->params : params_default(),
                               .threads = provide_evaluators(player),
                               .evaluators = player->evaluators};
    const bool is_play = request_is_for_play(request);
    if (is_play && settings->level == 1 && glance(player, position, request, result))
        return true;
    const SearchRequest allowed = level_request(settings->level, request);
    if (is_play && settings->variety != VARIETY_FIXED)
        return variety_search(player->search, &setup, settings, position, &allowed, &player->chosen,
                              result);
    return search_run(player->search, &setup, position, &allowed, result);
}

void player_start_afresh(Player *player, const Position *position, Limits limits)
{
    const SearchRequest briefest = {.limits.nodes = 1, .is_analysis = true};
    SearchResult ignored;
    if (limits.turn_ms)
        (void)player_think(player, position, &briefest, &ignored);
    player_forget(player);
}
