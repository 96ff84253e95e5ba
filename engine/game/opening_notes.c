#include "engine/game/opening_notes.h"

#include "engine/platform/minmax.h"

#include <string.h>

OpeningNotes game_opening_notes(const Game *game)
{
    OpeningNotes notes = {.rule = game->opening.rule,
                          .declared = game->opening.now.declared,
                          .offer_count = game->opening.now.offer_count};
    memcpy(notes.offers, game->opening.offers, (size_t)notes.offer_count * sizeof(Point));
    Opening opening = opening_start(notes.rule);
    for (int i = 0; i < game->opening.count; i++) {
        const Action action = game->opening.history[i].action;
        const bool is_choice = opening_allows(&opening, ACTION_TAKE_BLACK);
        const Role was_black = opening.now.black;
        opening.now =
            i + 1 < game->opening.count ? game->opening.history[i + 1].before : game->opening.now;
        if (is_choice)
            notes.choices[notes.choice_count++] = action == ACTION_ADD_STONES ? CHOICE_ADD_STONES
                                                  : opening.now.black != was_black ? CHOICE_SWAP
                                                                                   : CHOICE_STAY;
    }
    return notes;
}

typedef enum { REPLAY_GOES_ON, REPLAY_ENDS, REPLAY_FAILS } Progress;

typedef struct {
    Game game;
    const MoveList *stones;
    OpeningNotes notes;
    int choices_made;
} Replay;

static bool has_stones_left(const Replay *replay)
{
    return replay->game.position.moves.count < replay->stones->count;
}

static Progress replay_point(Replay *replay, Point point)
{
    if (game_check_stone(&replay->game, point) != STONE_ALLOWED)
        return REPLAY_FAILS;
    game_play(&replay->game, point, 0);
    return REPLAY_GOES_ON;
}

/* The fifth stone was among the offers, whether the notes say so or not. */
static void complete_offers(OpeningNotes *notes, Point fifth)
{
    for (int i = 0; i < notes->offer_count; i++)
        if (point_equals(notes->offers[i], fifth))
            return;
    if (notes->offer_count < MAX_OFFERS)
        notes->offers[notes->offer_count++] = fifth;
}

static Progress replay_offer(Replay *replay)
{
    OpeningState *now = &replay->game.opening.now;
    if (has_stones_left(replay))
        now->declared = min_int(now->declared, replay->notes.offer_count);
    if (now->offer_count == replay->notes.offer_count)
        return REPLAY_ENDS;
    return replay_point(replay, replay->notes.offers[now->offer_count]);
}

static Progress replay_declaration(Replay *replay)
{
    const OpeningNotes *notes = &replay->notes;
    const int number = notes->declared ? notes->declared : notes->offer_count;
    if (number == 0)
        return has_stones_left(replay) ? REPLAY_FAILS : REPLAY_ENDS;
    if (!game_may_declare(&replay->game, number))
        return REPLAY_FAILS;
    game_declare(&replay->game, number);
    return REPLAY_GOES_ON;
}

static Progress replay_choice(Replay *replay)
{
    Game *game = &replay->game;
    const OpeningNotes *notes = &replay->notes;
    const int index = replay->choices_made;
    const int implied_offers = replay->stones->count > STONES_BEFORE_OFFERS;
    const bool has_offers = notes->offer_count > implied_offers;
    const bool may_declare = game_allows(game, ACTION_DECLARE);
    const bool declares = may_declare && (notes->declared || has_offers);
    const bool may_add = game_allows(game, ACTION_ADD_STONES);
    const bool is_noted = index < notes->choice_count;
    if (!is_noted && !has_stones_left(replay) && !has_offers && !declares)
        return REPLAY_ENDS;

    const Choice choice = is_noted  ? notes->choices[index]
                          : may_add ? CHOICE_ADD_STONES
                                    : CHOICE_STAY;
    const Colour held = opening_actor(&game->opening, BLACK);
    const Action action = choice == CHOICE_ADD_STONES ? ACTION_ADD_STONES
                          : choice == CHOICE_SWAP     ? action_taking(opponent(held))
                          : declares                  ? ACTION_DECLARE
                                                      : action_taking(held);
    if (!game_allows(game, action))
        return REPLAY_FAILS;
    replay->choices_made++;
    game_choose(game, action);
    return REPLAY_GOES_ON;
}

static Progress replay_step(Replay *replay)
{
    const Game *game = &replay->game;
    if (game_is_in_free_play(game))
        return REPLAY_ENDS;
    if (game_allows(game, ACTION_TAKE_BLACK))
        return replay_choice(replay);
    if (game_allows(game, ACTION_DECLARE))
        return replay_declaration(replay);
    if (game_allows(game, ACTION_OFFER))
        return replay_offer(replay);
    if (!has_stones_left(replay))
        return REPLAY_ENDS;
    return replay_point(replay, replay->stones->points[game->position.moves.count]);
}

/* Passes may follow the opening, but not interrupt it. */
static bool begins_alike(const Game *game, const Game *replayed)
{
    const Position start = game_position(game, 0);
    const int count = replayed->position.moves.count;
    for (int i = 0; i < count; i++)
        if (position_mover(&game->position, i) != position_mover(&replayed->position, i))
            return false;
    return grid_count(&start.grid, STONE_NONE) == start.grid.width * start.grid.height &&
           (game_is_in_free_play(replayed) || game->position.to_move == replayed->position.to_move);
}

bool game_follow_notes(Game *game, const OpeningNotes *notes)
{
    const Position *position = &game->position;
    if (notes->rule == OPENING_FREE)
        return true;
    if (min_int(position->grid.width, position->grid.height) < opening_least_side(notes->rule))
        return false;
    Replay replay = {.stones = &position->moves, .notes = *notes};
    game_start(&replay.game, position->rule, position->grid.width, position->grid.height);
    replay.game.opening = opening_start(notes->rule);
    if (position->moves.count > STONES_BEFORE_OFFERS)
        complete_offers(&replay.notes, position->moves.points[STONES_BEFORE_OFFERS]);

    Progress progress;
    do
        progress = replay_step(&replay);
    while (progress == REPLAY_GOES_ON);
    if (progress == REPLAY_FAILS || !begins_alike(game, &replay.game))
        return false;
    game->opening = replay.game.opening;
    game->opening_length = max_int(game->opening_length, replay.game.opening_length);
    return true;
}

bool game_enter_opening(Game *game, OpeningRule rule)
{
    Game entered = *game;
    if (!game_follow_notes(&entered, &(OpeningNotes){.rule = rule}) ||
        (rule != OPENING_FREE && game_is_in_free_play(&entered)))
        return false;
    *game = entered;
    return true;
}
