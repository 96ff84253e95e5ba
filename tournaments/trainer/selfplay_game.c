#include "tournaments/trainer/selfplay_game.h"

#include "engine/game/game.h"
#include "engine/platform/interrupt.h"
#include "tournaments/trainer/balanced_opening.h"

enum { DRAW_STONES = 200, DECIDED_PLIES = 5, OPENING_NODES = 500, OPENING_MARGIN = 170 };

/* A search mostly evaluates positions that follow a second-rate move, so some games must too. */
enum { MOVES_PER_DETOUR = 14, DETOUR_NODES = 30 };

/* A dead draw is long and teaches little, so most are cut short. */
enum { LEVEL_STONES = 80, LEVEL_MOVES = 10, LEVEL_SCORE = 60, GAMES_PER_WHOLE_DRAW = 4 };

static bool is_dead_draw(const Record *record)
{
    if (record->move_count < LEVEL_STONES || record->id / 256 % GAMES_PER_WHOLE_DRAW == 0)
        return false;
    for (int i = record->move_count - LEVEL_MOVES; i < record->move_count; i++)
        if (abs(record->moves[i].score) > LEVEL_SCORE)
            return false;
    return true;
}

static bool choose_detour(Player *player, const Position *position, RecordMove *move)
{
    const SearchRequest request = {.limits.nodes = DETOUR_NODES,
                                   .excluded = &(MoveList){1, {move->best}}};
    SearchResult result;
    if (!player_think(player, position, &request, &result))
        return false;
    if (!score_is_loss(result.variations[0].score))
        move->played = result.variations[0].line.points[0];
    return true;
}

static bool play_out(Player *player, int64_t nodes, Random *random, Game *game, Record *record)
{
    const SearchRequest request = {.limits.nodes = nodes, .is_analysis = true};
    const Position *position = &game->position;
    while (!game_is_over(game) && !is_dead_draw(record)) {
        SearchResult result;
        if (interrupt_is_pending() || !player_think(player, position, &request, &result))
            return false;
        const Variation *const best = &result.variations[0];
        RecordMove *const move = &record->moves[record->move_count++];
        *move = (RecordMove){best->line.points[0], best->line.points[0], best->score};
        if (score_is_mate(move->score) && score_mate_plies(move->score) <= DECIDED_PLIES) {
            const bool black_wins = score_is_win(move->score) == (position->to_move == BLACK);
            record->result = black_wins ? RECORD_BLACK_WON : RECORD_WHITE_WON;
            return true;
        }
        if (!score_is_mate(move->score) && random_below(random, MOVES_PER_DETOUR) == 0 &&
            !choose_detour(player, position, move))
            return false;
        game_play(game, move->played, 0);
    }
    record->result = RECORD_DRAWN;
    return true;
}

bool selfplay_game(Player *player, const SelfplayRecipe *recipe, uint64_t seed, Record *record)
{
    Random random = {seed};
    /* Fights in the open are the hardest to judge, and where most games are lost. */
    const OpeningRecipe opening = {.rule = recipe->rule,
                                   .width = recipe->width,
                                   .height = recipe->height,
                                   .fewest_stones = 1,
                                   .most_stones = 9,
                                   .nodes = OPENING_NODES,
                                   .margin = OPENING_MARGIN,
                                   .prefers_centre = true};
    Position position;
    player_forget(player);
    if (!balanced_opening(player, &random, &opening, &position))
        return false;

    record->rule = recipe->rule;
    record->width = recipe->width;
    record->height = recipe->height;
    record->id = selfplay_game_id(seed);
    record->opening_count = record->move_count = position.moves.count;
    for (int i = 0; i < position.moves.count; i++)
        record->moves[i] = (RecordMove){.played = position.moves.points[i]};
    Game game = {.position = position, .draw_after = DRAW_STONES};
    return play_out(player, recipe->nodes, &random, &game, record);
}
