/* An engine's settings, and the catalogue of what may be set. */
#include "protocol/library/engine.h"

#include "protocol/formats/ascii.h"
#include "protocol/formats/evaluators.h"
#include "protocol/formats/opening_words.h"
#include "protocol/formats/searches.h"
#include "protocol/library/game.h"

#include <inttypes.h>
#include <string.h>

enum { DEFAULT_MS = 1000, DEFAULT_TABLE_MB = 32, MOST_TABLE_MB = 2047, MB_SHIFT = 20 };

static const char *const VARIETIES[] = {
    [VARIETY_FIXED] = "fixed", [VARIETY_MODERATE] = "moderate", [VARIETY_RICH] = "rich"};
enum { VARIETY_COUNT = sizeof VARIETIES / sizeof *VARIETIES };

SenteEngine *sente_engine_create(void)
{
    SenteEngine *const engine = calloc(1, sizeof *engine);
    if (!engine)
        return NULL;
    engine->settings = (PlayerSettings){.search = SEARCHES[0].create,
                                        .table_bytes = (size_t)DEFAULT_TABLE_MB << MB_SHIFT};
    engine->limits.turn_ms = DEFAULT_MS;
    engine->player = player_create(&engine->settings, evaluators_built_in());
    if (engine->player)
        return engine;
    free(engine);
    return NULL;
}

void sente_engine_destroy(SenteEngine *engine)
{
    if (!engine)
        return;
    player_destroy(engine->player);
    buffer_free(&engine->weights);
    buffer_free(&engine->answer.text);
    free(engine);
}

const char *sente_engine_error(const SenteEngine *engine)
{
    return engine->answer.error.message;
}

/* A player that cannot be opened leaves the engine as it was. */
static bool replace_player(SenteEngine *engine, SearchMaker *search, const char *weights)
{
    PlayerSettings settings = engine->settings;
    settings.search = search;
    Buffer path = {0};
    buffer_add(&path, weights);
    Player *const player = player_open(&settings, *weights ? weights : NULL, &engine->answer.error);
    if (!player) {
        buffer_free(&path);
        return false;
    }
    player_destroy(engine->player);
    buffer_free(&engine->weights);
    engine->player = player;
    engine->settings = settings;
    engine->weights = path;
    return true;
}

static bool set_search(SenteEngine *engine, const char *value)
{
    for (int i = 0; i < SEARCH_COUNT; i++)
        if (ascii_equals(value, SEARCHES[i].name))
            return SEARCHES[i].create == engine->settings.search ||
                   replace_player(engine, SEARCHES[i].create, buffer_text(&engine->weights));
    return error_set(&engine->answer.error, "there is no search called '%.40s'", value);
}

static bool set_variety(SenteEngine *engine, const char *value)
{
    for (int i = 0; i < VARIETY_COUNT; i++) {
        if (ascii_equals(value, VARIETIES[i])) {
            engine->settings.variety = (Variety)i;
            return true;
        }
    }
    return error_set(&engine->answer.error, "variety is fixed, moderate or rich, not '%.40s'",
                     value);
}

typedef enum { SET_MS, SET_NODES, SET_DEPTH, SET_LEVEL, SET_SEED, SET_THREADS, SET_TABLE } Number;

static void store_number(SenteEngine *engine, Number kind, int64_t number)
{
    switch (kind) {
    case SET_MS:
        engine->limits.turn_ms = number;
        break;
    case SET_NODES:
        engine->limits.nodes = number;
        break;
    case SET_DEPTH:
        engine->limits.depth = (int)number;
        break;
    case SET_LEVEL:
        engine->settings.level = (int)number;
        break;
    case SET_SEED:
        engine->settings.seed = engine->random.state = (uint64_t)number;
        break;
    case SET_THREADS:
        engine->settings.threads = (int)number;
        break;
    case SET_TABLE:
        engine->settings.table_bytes = (size_t)number << MB_SHIFT;
        break;
    }
}

bool sente_engine_set(SenteEngine *engine, const char *name, const char *value)
{
    static const struct {
        const char *name;
        int64_t least, most;
    } NUMBERS[] = {[SET_MS] = {"ms", 0, INT32_MAX},
                   [SET_NODES] = {"nodes", 0, INT64_C(1) << 50},
                   [SET_DEPTH] = {"depth", 0, MAX_POINTS},
                   [SET_LEVEL] = {"level", 1, MAX_LEVEL},
                   [SET_SEED] = {"seed", 0, INT64_C(1) << 59},
                   [SET_THREADS] = {"threads", 1, MAX_SEARCH_THREADS},
                   [SET_TABLE] = {"table_mb", 1, MOST_TABLE_MB}};
    if (strcmp(name, "search") == 0)
        return set_search(engine, value);
    if (strcmp(name, "variety") == 0)
        return set_variety(engine, value);
    if (strcmp(name, "weights") == 0)
        return replace_player(engine, engine->settings.search, value);
    for (size_t i = 0; i < sizeof NUMBERS / sizeof *NUMBERS; i++) {
        if (strcmp(name, NUMBERS[i].name) != 0)
            continue;
        int64_t number = 0;
        if (!ascii_parse_integer(value, &number) || number < NUMBERS[i].least ||
            number > NUMBERS[i].most)
            return error_set(&engine->answer.error,
                             "%s is a whole number from %" PRId64 " to %" PRId64 ", not '%.40s'",
                             name, NUMBERS[i].least, NUMBERS[i].most, value);
        store_number(engine, (Number)i, number);
        return true;
    }
    return error_set(&engine->answer.error, "an engine has no setting '%.40s'", name);
}

void sente_engine_watch(SenteEngine *engine, SenteProgress *progress, void *context)
{
    engine->progress = progress;
    engine->context = context;
}

void sente_engine_stop(SenteEngine *engine)
{
    atomic_store(&engine->stop, true);
}

void engine_begin(SenteEngine *engine, int level)
{
    PlayerSettings settings = engine->settings;
    settings.level = level;
    player_configure(engine->player, &settings);
    atomic_store(&engine->stop, false);
}

void engine_report(SenteEngine *engine, const char *text)
{
    if (text && engine->progress && !engine->progress(engine->context, text))
        sente_engine_stop(engine);
}

static void add_openings(Json *json)
{
    json_begin_list(json, "openings");
    for (OpeningRule rule = 0; (int)rule < OPENING_RULE_COUNT; rule++) {
        json_begin_object(json, NULL);
        json_text(json, "name", opening_rule_name(rule));
        json_text(json, "title", opening_rule_title(rule));
        json_text(json, "summary", opening_rule_summary(rule));
        json_text(json, "usual_rule", rule_name(opening_usual_rule(rule)));
        json_integer(json, "least_side", opening_least_side(rule));
        json_end_object(json);
    }
    json_end_list(json);
}

const char *sente_game_catalogue(SenteGame *game)
{
    Json json = answer_begin_object(&game->answer);
    json_text(&json, "version", SENTE_VERSION);
    json_integer(&json, "least_side", MIN_SIDE);
    json_integer(&json, "most_side", MAX_SIDE);
    json_integer(&json, "levels", MAX_LEVEL);
    json_begin_list(&json, "rules");
    for (Rule rule = 0; (int)rule < RULE_COUNT; rule++)
        json_text(&json, NULL, rule_name(rule));
    json_end_list(&json);
    add_openings(&json);
    json_begin_list(&json, "searches");
    for (int i = 0; i < SEARCH_COUNT; i++)
        json_text(&json, NULL, SEARCHES[i].name);
    json_end_list(&json);
    json_begin_list(&json, "varieties");
    for (int i = 0; i < VARIETY_COUNT; i++)
        json_text(&json, NULL, VARIETIES[i]);
    json_end_list(&json);
    return answer_end_object(&game->answer, &json);
}
