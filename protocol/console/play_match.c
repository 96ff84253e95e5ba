/* The sides of a match, and its score. */
#include "engine/platform/minmax.h"
#include "engine/platform/utf8.h"
#include "protocol/console/play_session.h"
#include "protocol/formats/appraisal.h"

SideName side_name(const Session *session, int index)
{
    const Side *side = &session->sides[index];
    const bool are_alike = side->is_engine == session->sides[1 - index].is_engine;
    const char *number = !are_alike ? "" : index == 0 ? " 1" : " 2";
    SideName name;
    if (side->is_engine)
        (void)snprintf(name.text, sizeof name.text, ENGINE_NAME "%s" LEVEL_MARK "%d)", number,
                       side->level);
    else
        (void)snprintf(name.text, sizeof name.text, "Player%s", number);
    return name;
}

bool session_has_person(const Session *session)
{
    return !session->sides[0].is_engine || !session->sides[1].is_engine;
}

static bool has_scored_result(const Session *session)
{
    return game_is_over(&session->game) && !session->is_unscored;
}

int session_half_points(const Session *session, int index)
{
    const int before = session->sides[index].half_points;
    const GameResult result = game_outcome(&session->game).result;
    if (!has_scored_result(session))
        return before;
    if (result == RESULT_DRAW)
        return before + 1;
    const Colour winner = result == RESULT_BLACK_WINS ? BLACK : WHITE;
    return before + (index == side_with(session, winner) ? 2 : 0);
}

bool session_is_decided(const Session *session)
{
    if (session->best_of == 0)
        return false;
    const int games_left = session->best_of - session->games_played - has_scored_result(session);
    const int lead = abs(session_half_points(session, 0) - session_half_points(session, 1));
    return games_left == 0 || lead > 2 * games_left;
}

/* In .psq a time of 0 would mark a stone of the opening. */
static int move_ms(int64_t elapsed_us)
{
    return (int)min_int64(max_int64(elapsed_us / 1000, 1), INT32_MAX);
}

void session_play(Session *session, Point point, int64_t elapsed_us)
{
    game_play(&session->game, point, move_ms(elapsed_us));
    session->needs_drawing = true;
}

void session_take_turn(Session *session, const GameTurn *turn, int64_t elapsed_us)
{
    game_take_turn(&session->game, turn, move_ms(elapsed_us));
    session->needs_drawing |= turn->stones.count > 0;
}

void session_game(const Session *session, Game *game)
{
    *game = session->game;
    game_note_outcome(game);
    for (Colour colour = BLACK; colour <= WHITE; colour++)
        if (!session->is_unscored || !game->names[colour][0])
            utf8_copy_line(game->names[colour], GAME_TEXT_SIZE,
                           side_name(session, side_with(session, colour)).text);
}

static void score_game(Session *session)
{
    if (!has_scored_result(session))
        return;
    const bool is_decided = session_is_decided(session);
    for (int side = 0; side < SIDE_COUNT; side++)
        session->sides[side].half_points = is_decided ? 0 : session_half_points(session, side);
    session->games_played = is_decided ? 0 : session->games_played + 1;
}

void session_take_up(Session *session, const Game *game, int opener)
{
    score_game(session);
    session->game = *game;
    session->opener = opener;
    session->is_unscored = game_is_over(game);
    session->saved_path[0] = '\0';
    session->needs_drawing = true;
    buffer_clear(&session->recorded);
}

void session_next_game(Session *session)
{
    session_take_up(session, &session->first_position,
                    session->opener ^ has_scored_result(session));
}
