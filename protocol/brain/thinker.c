#include "protocol/brain/thinker.h"

#include "engine/platform/clock.h"
#include "protocol/brain/words.h"
#include "protocol/formats/evaluators.h"

bool thinker_open(Thinker *thinker, Output output, const atomic_bool *stop)
{
    *thinker = (Thinker){.output = output, .stop = stop, .random = {(uint64_t)clock_now_us()}};
    thinker->player = player_create(&thinker->plan, evaluators_built_in());
    return thinker->player != NULL;
}

void thinker_close(Thinker *thinker)
{
    player_destroy(thinker->player);
}

static void load_weights(Thinker *thinker, const char *path)
{
    EvaluatorSource source;
    const char *refusal = evaluators_load(*path != '\0' ? path : NULL, &source);
    thinker->weights_problem.message[0] = '\0';
    if (refusal)
        error_set(&thinker->weights_problem, "cannot use the weights in %.500s: %s", path, refusal);
    else
        player_change_source(thinker->player, source);
}

void thinker_set(Thinker *thinker, const char *text, int64_t read_us)
{
    const char *path = words_after(text, "weights");
    if (path)
        load_weights(thinker, path);
    else if (settings_apply(&thinker->settings, text, read_us, &thinker->setting_problem) &&
             words_after(text, "seed"))
        thinker->random = (Random){thinker->settings.seed};
}

void thinker_forget(Thinker *thinker)
{
    if (thinker->has_learned)
        player_forget(thinker->player);
    thinker->has_learned = false;
    /* With nothing in it to keep, the table may shrink to suit the next limits. */
    thinker->plan.table_bytes = 0;
}

void thinker_ponder(Thinker *thinker, const Layout *layout, const atomic_bool *stop)
{
    /* A level is a number of nodes, and pondering would add to them. */
    const bool is_full_strength = thinker->plan.level == 0 || thinker->plan.level == MAX_LEVEL;
    if (!thinker->settings.pondering || !thinker->awaits_opponent || !is_full_strength ||
        atomic_load(stop))
        return;
    Game game;
    layout_game(layout, settings_rule(&thinker->settings), &game);
    const SearchRequest request = {.is_analysis = true, .stop = stop};
    SearchResult result;
    /* A search that ends by itself has nothing left to learn. */
    thinker->awaits_opponent =
        player_think(thinker->player, &game.position, &request, &result) && atomic_load(stop);
}
