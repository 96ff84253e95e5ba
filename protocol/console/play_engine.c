/* The engine's moves, opening choices and hints in `sente play`. */
#include "engine/player/analysis.h"
#include "engine/player/decision.h"
#include "protocol/console/play_session.h"
#include "protocol/console/ranked_moves.h"
#include "protocol/formats/appraisal.h"
#include "protocol/formats/names.h"
#include "protocol/formats/opening_words.h"
#include "protocol/formats/pos.h"

enum { LISTED_MOVES = 5 };

static void lend_book(const Session *session, Player *player)
{
    if (player && session->book.file)
        player_use_store(player, store_file_store(session->book.file));
}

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
        lend_book(session, side->player);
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

static void announce_turn(const Session *session, const GameTurn *turn)
{
    const Game *game = &session->game;
    say(session, "%s %s", side_name(session, acting_side(session)).text,
        turn_words(game, turn, false).text);
    if (game_is_in_free_play(game))
        say(session, " as %s", colour_name(game->position.to_move));
    say(session, ".\n");
}

bool engine_take_turn(Session *session, Error *error)
{
    Decision decision;
    if (!decide(session, session->sides[acting_side(session)].player, false, &decision, error))
        return false;
    if (atomic_load(&session->watch.stop))
        return true; /* What an interrupted search chose is not played. */
    const Game before = session->game;
    announce_turn(session, &decision.turn);
    session_take_turn(session, &decision.turn, decision.result.elapsed_us);
    announce_progress(session, &before);
    return true;
}

static void show_hint(Session *session, const Decision *decision)
{
    const Game *game = &session->game;
    const int score = decision->result.variations[0].score;
    if (game_is_in_free_play(game)) {
        const Point move = decision->turn.stones.points[0];
        draw_board(session, game->position.moves.count, &move);
        say(session, "Hint: %s (%s %s).\n", cell_name(move).text,
            score_is_mate(score) ? "a proven" : "win rate", score_phrase(score).text);
    } else {
        say(session, "Hint: %s.\n", turn_words(game, &decision->turn, true).text);
    }
}

static bool prepare_adviser(Session *session, Error *error)
{
    if (!session->adviser)
        session->adviser = options_create_analyst(&session->options, session->limits, error);
    lend_book(session, session->adviser);
    return session->adviser != NULL;
}

bool engine_give_hint(Session *session, Error *error)
{
    Decision decision;
    if (!prepare_adviser(session, error) ||
        !decide(session, session->adviser, true, &decision, error))
        return false;
    show_hint(session, &decision);
    return true;
}

bool engine_list_best_moves(Session *session, Error *error)
{
    const Position *position = &session->game.position;
    if (!game_is_in_free_play(&session->game))
        return error_set(error, "the opening is not over; hint advises on it");
    if (!prepare_adviser(session, error))
        return false;
    const AnalysisRequest request = {
        .limits = session->limits, .wanted = LISTED_MOVES, .stop = &session->watch.stop};
    Analysis *analysis = malloc(sizeof *analysis);
    const bool is_done = analysis && analysis_run(session->adviser, position, &request, analysis);
    Buffer text = {0};
    if (is_done)
        ranked_moves_write(&text, position, analysis, LISTED_MOVES);
    say(session, "%s", buffer_text(&text));
    buffer_free(&text);
    free(analysis);
    return is_done || error_set(error, "out of memory");
}
