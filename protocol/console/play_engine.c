/* The engine's moves, Swap2 choices and hints in `sente play`. */
#include "engine/search/swap2.h"
#include "protocol/console/appraisal.h"
#include "protocol/console/play_session.h"
#include "protocol/formats/names.h"
#include "protocol/formats/pos.h"

bool engines_prepare(Session *session, Error *error)
{
    for (Side *side = session->sides; side < session->sides + SEAT_COUNT; side++) {
        if (!side->is_engine)
            continue;
        PlayerSettings settings = options_settings(&session->options, session->limits);
        settings.level = side->level;
        settings.variety = session->variety;
        settings.seed = random_next(&session->random);
        if (side->player)
            player_configure(side->player, &settings);
        else
            side->player = options_create_player(&session->options, &settings, error);
        if (!side->player)
            return false;
    }
    if (session->adviser) {
        const PlayerSettings settings = options_settings(&session->options, session->limits);
        player_configure(session->adviser, &settings);
    }
    return true;
}

static bool think(void *player, const Position *position, const SearchRequest *request,
                  SearchResult *result)
{
    return player_think(player, position, request, result);
}

static bool choose_opening(Session *session, Player *player, Swap2Choice *choice, Error *error)
{
    Position position;
    game_position(&session->round.game, session->round.game.move_count, &position);
    return swap2_choose(&(Judge){think, player}, &position,
                        &(SearchRequest){.limits = session->limits, .stop = &session->watch.stop},
                        &session->random, choice) ||
           error_set(error, "out of memory");
}

static bool search_move(Session *session, Player *player, bool is_analysis, SearchResult *result,
                        Error *error)
{
    Position position;
    game_position(&session->round.game, session->round.game.move_count, &position);
    const SearchRequest request = {
        .limits = session->limits, .is_analysis = is_analysis, .stop = &session->watch.stop};
    return player_think(player, &position, &request, result) || error_set(error, "out of memory");
}

/* What an interrupted search chose is not played. */
static bool was_cut_short(const Session *session)
{
    return atomic_load(&session->watch.stop);
}

static bool take_opening_turn(Session *session, Player *player, const char *name, Error *error)
{
    Round *round = &session->round;
    Swap2Choice choice;
    if (!choose_opening(session, player, &choice, error))
        return false;
    if (was_cut_short(session))
        return true;
    const PosText stones = pos_spaced_text(choice.stones, choice.stone_count);
    if (choice.stone_count == 0) {
        round_take_colour(round, BLACK);
        say(session, "%s takes Black.\n", name);
    } else if (choice.stone_count == 1) {
        round_take_colour(round, WHITE);
        say(session, "%s takes White and plays %s.\n", name, stones.text);
    } else {
        round->adds_two = round_may_add_two(round);
        say(session, "%s %s %s.\n", name, round->adds_two ? "adds" : "places", stones.text);
    }
    for (int i = 0; i < choice.stone_count; i++)
        if (!round_play(round, choice.stones[i], 0, error))
            return false;
    return true;
}

bool engine_take_turn(Session *session, Error *error)
{
    Round *round = &session->round;
    Player *player = session->sides[round_actor(round)].player;
    const SideName name = side_name(session, round_actor(round));
    session->needs_drawing = true;
    if (!round_has_colours(round))
        return take_opening_turn(session, player, name.text, error);

    SearchResult result;
    if (!search_move(session, player, false, &result, error))
        return false;
    if (was_cut_short(session))
        return true;
    const Point move = result.variations[0].moves[0];
    say(session, "%s plays %s as %s.\n", name.text, cell_name(move).text,
        colour_name(round->game.to_move));
    return round_play(round, move, result.elapsed_us, error);
}

static bool give_opening_hint(Session *session, Error *error)
{
    const Round *round = &session->round;
    if (round_step(round) == STEP_PLACE && round->game.move_count > 0) {
        say(session, "Hint: keep the position even, because your opponent chooses the colours.\n");
        return true;
    }
    Swap2Choice choice;
    if (!choose_opening(session, session->adviser, &choice, error))
        return false;
    const PosText stones = pos_spaced_text(choice.stones, choice.stone_count);
    if (choice.stone_count == 0)
        say(session, "Hint: take black.\n");
    else if (choice.stone_count == 1)
        say(session, "Hint: take white and play %s.\n", stones.text);
    else
        say(session, "Hint: %s %s.\n", round_may_add_two(round) ? "add, and place" : "place",
            stones.text);
    return true;
}

bool engine_give_hint(Session *session, Error *error)
{
    if (!session->adviser)
        session->adviser = options_create_analyst(&session->options, session->limits, error);
    if (!session->adviser)
        return false;
    if (!round_has_colours(&session->round))
        return give_opening_hint(session, error);

    SearchResult result;
    if (!search_move(session, session->adviser, true, &result, error))
        return false;
    const Variation *best = &result.variations[0];
    draw_board(session, session->round.game.move_count, &best->moves[0]);
    say(session, "Hint: %s (%s %s).\n", cell_name(best->moves[0]).text,
        score_is_mate(best->score) ? "a proven" : "win rate", score_phrase(best->score).text);
    return true;
}
