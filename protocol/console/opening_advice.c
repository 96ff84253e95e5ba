#include "protocol/console/opening_advice.h"

#include "engine/player/decision.h"
#include "protocol/formats/appraisal.h"
#include "protocol/formats/ascii.h"
#include "protocol/formats/json.h"
#include "protocol/formats/pos.h"
#include "protocol/terminal/board_view.h"
#include "protocol/terminal/terminal.h"

#include <inttypes.h>

bool advice_parse_offers(const char *text, Options *options, Error *error)
{
    OpeningNotes *notes = &options->opening;
    const Opening start = opening_start(notes->rule);
    int64_t number = 0;
    if (!text)
        return true;
    if (!opening_step_ahead(&start, ACTION_OFFER))
        return error_set(error, "--offers needs --opening rif, yamaguchi, soosyrv or taraguchi");
    if (ascii_parse_integer(text, &number) && number >= 1 && number <= MAX_OFFERS) {
        notes->declared = (int)number;
        const OpeningStep *declaration = opening_step_ahead(&start, ACTION_DECLARE);
        const int fewest = declaration ? declaration->fewest : start.now.declared;
        const int most = declaration ? declaration->most : fewest;
        const char *title = opening_rule_title(notes->rule);
        if (number >= fewest && number <= most)
            return true;
        return fewest == most ? error_set(error, "%s has %d offers", title, most)
                              : error_set(error, "%s has %d to %d offers", title, fewest, most);
    }
    while (notes->offer_count < MAX_OFFERS &&
           cell_scan(&text, &notes->offers[notes->offer_count])) {
        notes->offer_count++;
        ascii_scan_letter(&text, ',');
    }
    return (notes->offer_count > 0 && !*ascii_skip_spaces(text)) ||
           error_set(error, "--offers takes a number or cells such as g9,h10, up to %d",
                     MAX_OFFERS);
}

static int blacks_score(const Game *game, const Decision *decision)
{
    return game->position.to_move == BLACK ? decision->line.score : -decision->line.score;
}

/* Advice to let the opponent move before another choice rests on a glance at free play. */
static bool rates_free_play(const Game *game, const Decision *decision)
{
    Game after = *game;
    game_take_turn(&after, &decision->turn, 0);
    return decision->turn.stones.count == 0 && decision->turn.declared == 0 &&
           opening_step_ahead(&after.opening, ACTION_TAKE_BLACK);
}

static void write_json(Buffer *out, const Game *game, const Decision *decision, const Input *input)
{
    static const char *const ACTIONS[ACTION_COUNT] = {
        [ACTION_STONE] = "place",    [ACTION_TAKE_BLACK] = "black", [ACTION_TAKE_WHITE] = "white",
        [ACTION_ADD_STONES] = "add", [ACTION_DECLARE] = "declare",  [ACTION_OFFER] = "offer",
        [ACTION_KEEP] = "keep",      [ACTION_PASS] = "pass"};
    const GameTurn *turn = &decision->turn;
    Json json = {.out = out};
    json_begin_object(&json, NULL);
    json_text(&json, "source", input->source);
    json_text(&json, "opening", opening_rule_name(game->opening.rule));
    if (game->position.rule == RULE_RENJU && opening_name(&game->position))
        json_text(&json, "name", opening_name(&game->position));
    json_text(&json, "step", opening_prompt(game).text);
    json_text(&json, "advice", turn_words(game, turn, true).text);
    json_text(&json, "action", ACTIONS[turn->action]);
    json_cells(&json, "cells", turn->stones.points, turn->stones.count);
    if (turn->declared > 0)
        json_integer(&json, "declare", turn->declared);
    if (rates_free_play(game, decision))
        json_bool(&json, "rates_free_play", true);
    if (decision->result.nodes > 0)
        json_number(&json, "black_win_rate", shown_win_rate(blacks_score(game, decision)), 4);
    json_integer(&json, "depth", decision->result.depth);
    json_integer(&json, "nodes", decision->result.nodes);
    json_integer(&json, "ms", decision->result.elapsed_us / 1000);
    json_end_object(&json);
}

static void write_text(Buffer *out, const Game *game, const Decision *decision, const Input *input)
{
    const Position *position = &game->position;
    const char *name = position->rule == RULE_RENJU ? opening_name(position) : NULL;
    if (input->is_one_of_many)
        buffer_printf(out, "%s%s: ", input->number > 1 ? "\n" : "", input->source);
    buffer_printf(out, "%s, %s%s%s\n\n", opening_rule_title(game->opening.rule),
                  board_phrase(position->rule, &position->grid).text, name ? ", " : "",
                  name ? name : "");

    Game after = *game;
    game_take_turn(&after, &decision->turn, 0);
    BoardView view;
    board_view_start(&view, &after.position);
    board_view_number_moves(&view, &after.position, 0);
    const char *legend = board_view_mark_offers(&view, &after.opening);
    board_view_draw(&view, terminal_has_colour(stdout), out);
    if (legend)
        buffer_printf(out, "%s\n", legend);

    buffer_printf(out, "\n%s is to %s.\nAdvice: %s.\n",
                  colour_name(opening_actor(&game->opening, position->to_move)),
                  opening_prompt(game).text, turn_words(game, &decision->turn, true).text);
    const SearchResult *result = &decision->result;
    if (result->nodes > 0)
        buffer_printf(out,
                      "Black's win rate%s: %s\n\nDepth %d, %" PRId64 " nodes, %" PRId64 " ms\n",
                      rates_free_play(game, decision) ? " in free play" : "",
                      score_phrase(blacks_score(game, decision)).text, result->depth, result->nodes,
                      result->elapsed_us / 1000);
}

bool advice_write(Player *player, const Game *game, Limits limits, const Input *input, bool is_json,
                  Buffer *out, Error *error)
{
    const SearchRequest request = {.limits = limits, .is_analysis = true, .stop = input->stop};
    Random always_the_same = {0};
    Decision decision;
    player_start_afresh(player, &game->position, limits);
    if (!player_decide(player, game, &request, &always_the_same, &decision))
        return error_set(error, "out of memory");
    (is_json ? write_json : write_text)(out, game, &decision, input);
    return true;
}
