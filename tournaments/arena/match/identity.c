#include "tournaments/arena/match/identity.h"

#include "engine/platform/machine.h"
#include "engine/platform/utf8.h"
#include "protocol/formats/opening_words.h"
#include "tournaments/arena/game/checksum.h"

#include <inttypes.h>
#include <string.h>

static uint64_t hash_engine(uint64_t hash, const EngineSpec *engine)
{
    const int64_t limits[] = {engine->game_ms,
                              engine->move_ms,
                              engine->increment_ms,
                              engine->move_tolerance_ms,
                              engine->game_tolerance_ms,
                              engine->nodes,
                              engine->depth,
                              engine->threads,
                              engine->memory_bytes,
                              engine->restarts,
                              engine->memory_tolerance,
                              engine->option_count};
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++)
        hash = hash_number(hash, limits[i]);
    for (int i = 0; i < engine->option_count; i++)
        hash = hash_text(hash, engine->options[i]);
    return hash_text(hash_text(hash, engine->name), engine->command);
}

static uint64_t hash_openings(uint64_t hash, const OpeningList *list)
{
    for (int i = 0; i < list->count; i++) {
        const Point *moves = list->moves + list->spans[i].first;
        for (int j = 0; j < list->spans[i].length; j++)
            hash = hash_number(hash_number(hash, moves[j].x), moves[j].y);
        hash = hash_number(hash, -1);
    }
    return hash;
}

/* The id is stored: what goes into it must not change, and a new setting may enter only when it is
 * used. `suspend` cannot, because the presets of format 1 were without it. */
static int64_t identify(const MatchOptions *options, const Schedule *schedule,
                        const OpeningList *openings)
{
    const Conditions *conditions = &options->conditions;
    const bool is_duel = schedule->engines == 2;
    const bool alternates = is_duel && !schedule->has_cli_order;
    const int64_t settings[] = {conditions->rule,
                                conditions->size,
                                conditions->draw_after,
                                conditions->opening,
                                conditions->sends_board,
                                options->repeats,
                                options->transforms,
                                options->is_shuffled ? options->seed : -1,
                                alternates ? 0 : schedule->games,
                                schedule->is_gauntlet && !is_duel};
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        hash = hash_number(hash, settings[i]);
    const Streak streaks[] = {conditions->adjudication.resign, conditions->adjudication.draw};
    for (int i = 0; i < 2; i++)
        if (streaks[i].count > 0)
            hash =
                hash_number(hash_number(hash_number(hash, i), streaks[i].count), streaks[i].score);
    for (int i = 0; i < schedule->engines; i++)
        hash = hash_engine(hash, &options->engines[i]);
    return hash_shorten(hash_openings(hash, openings));
}

static const char *on_or_off(bool is_on)
{
    return is_on ? "on" : "off";
}

static void write_streak(Buffer *out, const char *flag, Streak streak)
{
    if (streak.count > 0)
        buffer_printf(out, " %s=%d,%d", flag, streak.count, streak.score);
    else
        buffer_printf(out, " %s=off", flag);
}

/* Words are compared by their places, so a new one goes last. */
static void write_terms(Buffer *out, const MatchOptions *options, const OpeningList *openings)
{
    const Conditions *conditions = &options->conditions;
    buffer_printf(out, "-drawafter=%d -swap2=%s -sendbyboard=%s -repeat=%s -transform=%s",
                  conditions->draw_after, on_or_off(conditions->opening == OPENING_SWAP2),
                  on_or_off(conditions->sends_board), on_or_off(options->repeats),
                  on_or_off(options->transforms));
    write_streak(out, "-resign", conditions->adjudication.resign);
    write_streak(out, "-draw", conditions->adjudication.draw);
    buffer_printf(out, " openings=%d openings-checksum=%08" PRIx32 " order=%s srand=%" PRId64,
                  openings->count, (uint32_t)hash_openings(0, openings),
                  options->is_shuffled ? "random" : "sequential",
                  options->is_shuffled ? options->seed : 0);
    buffer_printf(out, " -opening=%s", opening_rule_name(conditions->opening));
}

bool identity_start(Identity *identity, const MatchOptions *options, const OpeningList *openings)
{
    *identity = (Identity){.options = options, .openings = openings};
    write_terms(&identity->terms, options, openings);
    machine_describe(&identity->machine);
    bool has_failed = identity->terms.has_failed || identity->machine.has_failed;
    for (int i = 0; i < options->schedule.engines; i++) {
        engine_write_terms(&identity->engine_terms[i], &options->engines[i]);
        engine_write_limits(&identity->limits[i], &options->engines[i]);
        has_failed |= identity->engine_terms[i].has_failed || identity->limits[i].has_failed;
    }
    return !has_failed;
}

void identity_free(Identity *identity)
{
    buffer_free(&identity->terms);
    buffer_free(&identity->machine);
    for (int i = 0; i < MAX_ENGINES; i++) {
        buffer_free(&identity->engine_terms[i]);
        buffer_free(&identity->limits[i]);
    }
}

int64_t identity_id(Identity *identity, const Schedule *schedule)
{
    const Schedule *last = &identity->last_schedule;
    if (schedule->engines != last->engines || schedule->games != last->games ||
        schedule->is_gauntlet != last->is_gauntlet ||
        schedule->has_cli_order != last->has_cli_order) {
        identity->last_schedule = *schedule;
        identity->last_id = identify(identity->options, schedule, identity->openings);
    }
    return identity->last_id;
}

static void stamp_side(const Identity *identity, Side *side)
{
    const EngineSpec *engine = &identity->options->engines[side->engine];
    side->checksum = engine->checksum;
    side->command = engine->command;
    side->terms = buffer_text(&identity->engine_terms[side->engine]);
    utf8_copy_line(side->limits, sizeof side->limits, buffer_text(&identity->limits[side->engine]));
}

void identity_stamp(const Identity *identity, PlayedGame *played)
{
    const char *openings_path = identity->options->openings_path;
    played->terms = buffer_text(&identity->terms);
    played->openings_path = openings_path ? openings_path : "";
    played->machine = buffer_text(&identity->machine);
    for (int colour = BLACK; colour <= WHITE; colour++)
        stamp_side(identity, &played->sides[colour]);
}

/* A text that the game does not have differs from none. */
static bool compare_words(const char *then, const char *now, Error *error)
{
    while (*then && *now) {
        const int old_length = (int)strcspn(then, " "), new_length = (int)strcspn(now, " ");
        if (old_length != new_length || strncmp(then, now, (size_t)old_length) != 0)
            return error_set(error, "it had %.*s, and now has %.*s", old_length, then, new_length,
                             now);
        then += old_length + (then[old_length] == ' ');
        now += new_length + (now[new_length] == ' ');
    }
    return true;
}

static bool compare_texts(const char *key, const char *then, const char *now, Error *error)
{
    return !*then || strcmp(then, now) == 0 ||
           error_set(error, "it had '%s%.400s', and now has '%s%.400s'", key, then, key, now);
}

static bool compare_schedules(const Schedule *then, const Schedule *now, Error *error)
{
    if (then->engines > now->engines)
        return error_set(error, "it had %d engines, and now has %d", then->engines, now->engines);
    if (then->engines > 2 && then->is_gauntlet != now->is_gauntlet)
        return error_set(error, "it had -gauntlet=%s, and now has -gauntlet=%s",
                         on_or_off(then->is_gauntlet), on_or_off(now->is_gauntlet));
    if (then->has_cli_order && !now->has_cli_order)
        return error_set(error,
                         "it had -cliorder with -games %d and -rounds %d, and now the "
                         "colours would be dealt otherwise",
                         then->games, then->rounds);
    const bool fits_cli_order =
        schedule_with_order(*then, true).has_cli_order == then->has_cli_order;
    return fits_cli_order || !now->has_cli_order ||
           error_set(error, "it had -cliorder=off, and now has -cliorder=on");
}

bool identity_owns(Identity *identity, const PlayedGame *played)
{
    const Tournament *then = &played->tournament;
    Error unused;
    if (!compare_schedules(&then->schedule, &identity->options->schedule, &unused) ||
        then->id != identity_id(identity, &then->schedule))
        return false;
    for (const Side *side = played->sides; side < played->sides + 2; side++)
        if (!compare_words(side->terms, buffer_text(&identity->engine_terms[side->engine]),
                           &unused))
            return false;
    return true;
}

static bool compare_side(const Identity *identity, const PlayedGame *played, Colour colour,
                         Error *error)
{
    const MatchOptions *options = identity->options;
    const Side *then = &played->sides[colour];
    Side now = {.engine = then->engine};
    stamp_side(identity, &now);
    const bool has_newcomers = options->schedule.engines > played->tournament.schedule.engines;
    if (!compare_texts("cmd=", then->command, now.command, error) ||
        !compare_texts("name=", played->game.names[colour], options->engines[now.engine].name,
                       error))
        return error_prefix(error, "engine %d%s", now.engine + 1,
                            has_newcomers ? " (put new engines last)" : "");
    return (compare_texts("", then->limits, now.limits, error) &&
            compare_words(then->terms, now.terms, error)) ||
           error_prefix(error, "engine %d", now.engine + 1);
}

bool identity_compare(const Identity *identity, const PlayedGame *played, Error *error)
{
    const Conditions *now = &identity->options->conditions;
    const Position *position = &played->game.position;
    if (position->grid.width != now->size)
        return error_set(error, "it had -boardsize %d, and now has -boardsize %d",
                         position->grid.width, now->size);
    return compare_texts("-rule ", rule_name(position->rule), rule_name(now->rule), error) &&
           compare_schedules(&played->tournament.schedule, &identity->options->schedule, error) &&
           compare_words(played->terms, buffer_text(&identity->terms), error) &&
           compare_side(identity, played, BLACK, error) &&
           compare_side(identity, played, WHITE, error);
}
