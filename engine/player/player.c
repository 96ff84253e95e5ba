#include "engine/player/player.h"

#include "engine/platform/minmax.h"
#include "engine/player/level.h"
#include "engine/player/variety.h"
#include "engine/search/pvs/pvs.h"

enum { DEFAULT_TABLE_BYTES = 4 << 20, PROVER_TABLE_PARTS = 4 };

struct Player {
    PlayerSettings settings;
    Simd simd;
    Search *search; /* NULL until it is needed. */
    EvaluatorSource source;
    Evaluator *evaluators[MAX_SEARCH_THREADS];
    Board *greedy_board; /* NULL until a move is played at a glance. */
    Prover *prover;      /* NULL until it is asked for. */
    Store *store;
    Variation chosen;
};

Player *player_create(const PlayerSettings *settings, EvaluatorSource source)
{
    const Simd simd = cpu_chosen_simd();
    Player *const player = calloc(1, sizeof *player);
    if (!player) {
        source.release(source.weights);
        return NULL;
    }
    *player = (Player){.settings = level_settings(settings), .simd = simd, .source = source};
    return player;
}

static void free_evaluators_from(Player *player, int first)
{
    for (int i = first; i < MAX_SEARCH_THREADS && player->evaluators[i]; i++) {
        player->evaluators[i]->destroy(player->evaluators[i]);
        player->evaluators[i] = NULL;
    }
}

static void free_search(Player *player)
{
    if (player->search)
        player->search->destroy(player->search);
    player->search = NULL;
}

void player_destroy(Player *player)
{
    if (!player)
        return;
    free_evaluators_from(player, 0);
    player->source.release(player->source.weights);
    free_search(player);
    if (player->greedy_board)
        board_destroy(player->greedy_board);
    prover_destroy(player->prover);
    free(player);
}

void player_forget(Player *player)
{
    if (player->search)
        player->search->forget(player->search);
    if (player->prover)
        prover_forget(player->prover);
}

static size_t table_bytes(const PlayerSettings *settings)
{
    return settings->table_bytes ? settings->table_bytes : DEFAULT_TABLE_BYTES;
}

Prover *player_prover(Player *player)
{
    if (!player->prover)
        player->prover =
            prover_create(table_bytes(&player->settings) / PROVER_TABLE_PARTS, player->simd);
    return player->prover;
}

void player_use_store(Player *player, Store *store)
{
    player->store = store;
}

Store *player_store(const Player *player)
{
    return player->store;
}

void player_configure(Player *player, const PlayerSettings *settings)
{
    const PlayerSettings allowed = level_settings(settings);
    if (allowed.search != player->settings.search)
        free_search(player);
    if (allowed.evaluator != player->settings.evaluator) {
        free_evaluators_from(player, 0);
        player_forget(player);
    }
    if (allowed.table_bytes != player->settings.table_bytes) {
        prover_destroy(player->prover);
        player->prover = NULL;
    }
    player->settings = allowed;
}

const PlayerSettings *player_settings(const Player *player)
{
    return &player->settings;
}

void player_change_source(Player *player, EvaluatorSource source)
{
    free_evaluators_from(player, 0);
    player_forget(player);
    player->source.release(player->source.weights);
    player->source = source;
}

static Evaluator *create_evaluator(const Player *player)
{
    return player->source.create(player->source.weights, player->settings.evaluator, player->simd);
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

static bool choose_greedily(Player *player, const Position *position, const SearchRequest *request,
                            SearchResult *result)
{
    if (!player->greedy_board)
        player->greedy_board = board_create(player->simd);
    *result = (SearchResult){.depth = 1, .nodes = 1, .count = 1, .variations = &player->chosen};
    return player->greedy_board && player->evaluators[0] &&
           level_choose_greedily(player->greedy_board, player->evaluators[0], &player->settings,
                                 position, request, &player->chosen);
}

/* A much shorter search cannot tell. */
static bool is_nearly_equal(const StoredMove *move, const StoredMove *best, Variety variety)
{
    return !score_is_win(best->variation.score) && move->work.nodes >= best->work.nodes / 2 &&
           move->variation.score >= best->variation.score - variety_margin(variety);
}

static bool choose_from_store(Player *player, const Position *position, SearchResult *result)
{
    const StoreEntry *const entry = store_recall(player->store, position);
    if (entry->count == 0 || score_is_loss(entry->moves[0].variation.score))
        return false;
    const bool varies = player->settings.variety != VARIETY_FIXED;
    int count = 1;
    while (varies && count < entry->count &&
           is_nearly_equal(&entry->moves[count], &entry->moves[0], player->settings.variety))
        count++;
    const StoredMove *const move =
        &entry->moves[variety_draw(player->settings.seed, position, count)];
    player->chosen = move->variation;
    player->chosen.line.count = min_int(player->chosen.line.count, MAX_LINE_LENGTH);
    if (varies)
        variety_turn(player->settings.seed, position, &player->chosen);
    *result = (SearchResult){.depth = move->work.depth, .count = 1, .variations = &player->chosen};
    return true;
}

bool player_think(Player *player, const Position *position, const SearchRequest *request,
                  SearchResult *result)
{
    const PlayerSettings *const settings = &player->settings;
    if (!player->search)
        player->search = (settings->search ? settings->search : pvs_create)(player->simd);
    if (!player->search)
        return false;
    const SearchSetup setup = {.table_bytes = table_bytes(settings),
                               .params = level_params(settings, position->rule),
                               .threads = provide_evaluators(player),
                               .evaluators = player->evaluators};
    const bool is_play = request_is_for_play(request);
    if (is_play && player->store && !request->excluded &&
        choose_from_store(player, position, result))
        return true;
    SearchRequest allowed = level_request(settings->level, request);
    const bool may_go_anywhere = !request->excluded || request->excluded->count == 0;
    MoveList overlooked;
    if (is_play && may_go_anywhere && level_list_overlooked(settings->level, position, &overlooked))
        allowed.excluded = &overlooked;
    if (is_play && level_only_glances(settings, position) &&
        choose_greedily(player, position, &allowed, result))
        return true;
    if (!is_play || settings->variety == VARIETY_FIXED)
        return player->search->run(player->search, &setup, position, &allowed, result);
    if (!variety_search(player->search, &setup, settings, position, &allowed, &player->chosen,
                        result))
        return false;
    if (may_go_anywhere)
        variety_turn(settings->seed, position, &player->chosen);
    return true;
}

void player_start_afresh(Player *player, const Position *position, Limits limits)
{
    const SearchRequest briefest = {.limits.nodes = 1, .is_analysis = true};
    SearchResult ignored;
    if (limits.turn_ms)
        (void)player_think(player, position, &briefest, &ignored);
    player_forget(player);
}
