#include "protocol/formats/game.h"

#include "protocol/formats/ascii.h"
#include "protocol/formats/names.h"
#include "protocol/formats/pos.h"

#include <stddef.h>

enum { RENJU_DRAW_EMPTY_POINTS = 25 };

const char *result_name(GameResult result)
{
    static const char *const NAMES[] = {[RESULT_NONE] = "unfinished",
                                        [RESULT_BLACK_WINS] = "Black wins",
                                        [RESULT_WHITE_WINS] = "White wins",
                                        [RESULT_DRAW] = "draw"};
    return NAMES[result];
}

void game_start(Game *game, Rule rule, int width, int height)
{
    *game = (Game){.rule = rule, .setup = {.width = width, .height = height}};
}

void game_from_position(Game *game, const Position *position)
{
    *game = (Game){.rule = position->rule,
                   .setup = position->grid,
                   .to_move = position->to_move,
                   .move_count = position->move_count};
    for (int i = 0; i < position->move_count; i++) {
        const Point point = position->moves[i];
        const Colour colour = grid_at(&position->grid, point) == STONE_BLACK ? BLACK : WHITE;
        game->moves[i] = (GameMove){point, colour, 0};
        grid_set(&game->setup, point, STONE_NONE);
    }
}

bool game_play(Game *game, Point point, int ms, Error *error)
{
    if (!cell_check_empty(&game->setup, point, error))
        return false;
    for (int i = 0; i < game->move_count; i++)
        if (point_equals(game->moves[i].point, point))
            return error_set(error, "%s is already occupied", cell_name(point).text);
    game->moves[game->move_count++] = (GameMove){point, game->to_move, ms};
    game->to_move = opponent(game->to_move);
    return true;
}

void game_position(const Game *game, int move_count, Position *position)
{
    *position = (Position){.rule = game->rule, .grid = game->setup};
    for (int i = 0; i < move_count; i++) {
        position->to_move = game->moves[i].colour;
        position_play(position, game->moves[i].point);
    }
    position->to_move =
        move_count < game->move_count ? game->moves[move_count].colour : game->to_move;
}

bool game_alternates_from_empty(const Game *game)
{
    for (int i = 0; i < game->move_count; i++)
        if (game->moves[i].colour != (Colour)(i % 2))
            return false;
    return game->to_move == (Colour)(game->move_count % 2) &&
           grid_count(&game->setup, STONE_NONE) == game->setup.width * game->setup.height;
}

GameOutcome game_outcome(const Game *game)
{
    Grid grid = game->setup;
    for (int i = 0; i < game->move_count; i++) {
        const GameMove *move = &game->moves[i];
        const Verdict verdict = rules_judge(&grid, game->rule, move->colour, move->point);
        if (verdict != VERDICT_CONTINUES) {
            const Colour winner = verdict == VERDICT_WINS ? move->colour : opponent(move->colour);
            return (GameOutcome){result_won_by(winner), i + 1, verdict};
        }
        grid_set(&grid, move->point, stone_of(move->colour));
    }
    const int empty = grid_count(&grid, STONE_NONE);
    const bool is_league_draw =
        game->rule == RULE_RENJU && grid.width >= DEFAULT_SIDE && grid.height >= DEFAULT_SIDE &&
        game->move_count >= grid.width * grid.height - RENJU_DRAW_EMPTY_POINTS;
    return (GameOutcome){empty == 0 || is_league_draw ? RESULT_DRAW : RESULT_NONE, game->move_count,
                         VERDICT_CONTINUES};
}

bool game_rule_from_text(const char *text, Rule *rule)
{
    /* The first that fits counts: "Standard Renju" is renju. The last are its opening rules. */
    static const struct {
        bool (*fits)(const char *text, const char *name);
        const char *name;
        Rule rule;
    } NAMES[] = {
        {ascii_contains, "renju", RULE_RENJU},
        {ascii_contains, "caro6", RULE_CARO6},
        {ascii_contains, "caro", RULE_CARO},
        {ascii_starts_with, "free", RULE_FREESTYLE},
        {ascii_starts_with, "fastgame", RULE_FREESTYLE},
        {ascii_starts_with, "standard", RULE_STANDARD},
        {ascii_starts_with, "unlimited", RULE_STANDARD},
        {ascii_starts_with, "rif", RULE_RENJU},
        {ascii_starts_with, "soosyrv", RULE_RENJU},
        {ascii_starts_with, "taraguchi", RULE_RENJU},
        {ascii_starts_with, "yamaguchi", RULE_RENJU},
    };
    text = ascii_skip_spaces(text);
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        if (NAMES[i].fits(text, NAMES[i].name)) {
            *rule = NAMES[i].rule;
            return true;
        }
    }
    Error ignored;
    return rule_parse(text, rule, &ignored);
}
