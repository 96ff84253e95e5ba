#include "protocol/player.h"

#include "engine/platform/minmax.h"
#include "engine/search/search.h"
#include "eval/shapes.h"

enum { DEFAULT_TABLE_BYTES = 4 << 20 };

struct Player {
    PlayerSettings settings;
    Simd simd;
    Search *search;
    Evaluator *evaluators[MAX_SEARCH_THREADS];
};

Player *player_create(const PlayerSettings *settings)
{
    Player *const player = calloc(1, sizeof *player);
    if (!player)
        return NULL;
    player->settings = *settings;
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
    search_destroy(player->search);
    free(player);
}

void player_forget(Player *player)
{
    search_forget(player->search);
}

void player_configure(Player *player, const PlayerSettings *settings)
{
    if (settings->evaluator != player->settings.evaluator) {
        free_evaluators_from(player, 0);
        player_forget(player);
    }
    player->settings = *settings;
}

const char *player_load_weights(Player *player, const char *path)
{
    (void)player;
    return path ? "this build has no network evaluator" : NULL;
}

/* Returns how many threads have an evaluator. */
static int provide_evaluators(Player *player)
{
    const int threads = clamp_int(player->settings.threads, 1, MAX_SEARCH_THREADS);
    free_evaluators_from(player, threads);
    int count = 0;
    while (count < threads &&
           (player->evaluators[count] || (player->evaluators[count] = shapes_create(player->simd))))
        count++;
    return count;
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
    return search_run(player->search, &setup, position, request, result);
}
