/* The engine's moves, opening choices and hints in `sente play`. */
#include "engine/player/decision.h"
#include "protocol/console/appraisal.h"
#include "protocol/console/play_session.h"
#include "protocol/formats/names.h"
#include "protocol/formats/pos.h"

bool engines_prepare(Session *session, Error *error)
{
    for (Side *side = session->sides; side < session->sides + SIDE_COUNT; side++) {
        if (!side->is_engine)
            continue;
        PlayerSettings settings = options_settings(&session->options, session->limits);
        settings.level = side->level;
        settings.variety = session->variety;
        settings.seed = random_next(&session->random);
        if (side->player)
            player_configure(side->player, &settings);
        else
            side->player = player_open(&settings, session->options.weights, error);
        if (!side->player)
            return false;
    }
    if (session->adviser) {
        const PlayerSettings settings = options_settings(&session->options, session->limits);
        player_configure(session->adviser, &settings);
    }
    return true;
}

static bool decide(Session *session, Player *player, bool is_analysis, Decision *decision,
                   Error *error)
{
    const SearchRequest request = {
        .limits = session->limits, .is_analysis = is_analysis, .stop = &session->watch.stop};
    return player_decide(player, &session->game, &request, &session->random, decision) ||
           error_set(error, "out of memory");
}

static void announce_decision(const Session *session, const Decision *decision)
{
    const SideName name = side_name(session, acting_side(session));
    const PosText stones = pos_spaced_text(decision->stones.points, decision->stones.count);
    if (game_is_in_free_play(&session->game))
        say(session, "%s plays %s as %s.\n", name.text, stones.text,
            colour_name(session->game.position.to_move));
    else if (decision->action == ACTION_TAKE_BLACK)
        say(session, "%s takes Black.\n", name.text);
    else if (decision->action == ACTION_TAKE_WHITE)
        say(session, "%s takes White and plays %s.\n", name.text, stones.text);
    else
        say(session, "%s %s %s.\n", name.text, decision->action == ACTION_STONE ? "places" : "adds",
            stones.text);
}

bool engine_take_turn(Session *session, Error *error)
{
    Decision decision;
    session->needs_drawing = true;
    if (!decide(session, session->sides[acting_side(session)].player, false, &decision, error))
        return false;
    if (atomic_load(&session->watch.stop))
        return true; /* What an interrupted search chose is not played. */
    announce_decision(session, &decision);
    game_choose(&session->game, decision.action);
    for (int i = 0; i < decision.stones.count; i++)
        session_play(session, decision.stones.points[i], decision.result.elapsed_us);
    return true;
}

static void show_hint(Session *session, const Decision *decision)
{
    const PosText stones = pos_spaced_text(decision->stones.points, decision->stones.count);
    const int score = decision->result.variations[0].score;
    if (game_is_in_free_play(&session->game)) {
        draw_board(session, session->game.position.moves.count, &decision->stones.points[0]);
        say(session, "Hint: %s (%s %s).\n", stones.text,
            score_is_mate(score) ? "a proven" : "win rate", score_phrase(score).text);
    } else if (decision->action == ACTION_TAKE_BLACK) {
        say(session, "Hint: take black.\n");
    } else if (decision->action == ACTION_TAKE_WHITE) {
        say(session, "Hint: take white and play %s.\n", stones.text);
    } else {
        say(session, "Hint: %splace %s.\n", decision->action == ACTION_STONE ? "" : "add, and ",
            stones.text);
    }
}

bool engine_give_hint(Session *session, Error *error)
{
    if (!session->adviser)
        session->adviser = options_create_analyst(&session->options, session->limits, error);
    Decision decision;
    if (!session->adviser || !decide(session, session->adviser, true, &decision, error))
        return false;
    show_hint(session, &decision);
    return true;
}
