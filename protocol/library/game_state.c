/* All that a front end needs to draw a position and prompt its player, so that it needs no rule. */
#include "protocol/formats/appraisal.h"
#include "protocol/formats/opening_words.h"
#include "protocol/formats/pos.h"
#include "protocol/library/actions.h"
#include "protocol/library/game.h"
#include "protocol/library/tree_edits.h"

#include <stdlib.h>

static void add_stone(Json *json, const Grid *grid, Point point, int number)
{
    json_begin_object(json, NULL);
    json_cell(json, "cell", point);
    json_text(json, "colour", colour_word(colour_of(grid_at(grid, point))));
    json_integer(json, "number", number);
    json_end_object(json);
}

static void add_stones(Json *json, const Game *game)
{
    const Position *const position = &game->position;
    const Grid start = game_position(game, 0).grid;
    json_begin_list(json, "stones");
    for (Point point = {0, 0}; point.y < start.height; point.y++)
        for (point.x = 0; point.x < start.width; point.x++)
            if (grid_at(&start, point) == STONE_BLACK || grid_at(&start, point) == STONE_WHITE)
                add_stone(json, &start, point, 0);
    for (int i = 0; i < position->moves.count; i++)
        add_stone(json, &position->grid, position->moves.points[i], i + 1);
    json_end_list(json);
}

static void add_fouls(Json *json, const Position *position)
{
    MoveList fouls;
    rules_list_fouls(&position->grid, position->rule, position->to_move, &fouls);
    json_begin_object(json, "forbidden");
    for (int i = 0; i < fouls.count; i++)
        json_text(json, cell_name(fouls.points[i]).text,
                  foul_name(position_judge(position, fouls.points[i])));
    json_end_object(json);
}

static void add_step(Json *json, const Game *game)
{
    const OpeningStep *const step = opening_step(&game->opening);
    if (!step) {
        json_text(json, "step", NULL);
        return;
    }
    json_begin_object(json, "step");
    json_integer(json, "within", step->within);
    json_integer(json, "outside", step->outside);
    json_integer(json, "fewest", step->fewest);
    json_integer(json, "most", step->most);
    json_integer(json, "declared", game->opening.now.declared);
    const bool is_kept = opening_count(&game->opening, ACTION_KEEP) > 0;
    json_cells(json, "offers", game->opening.offers, is_kept ? 0 : game->opening.now.offer_count);
    json_end_object(json);
}

static void add_turn(Json *json, const Game *game)
{
    const bool is_over = game_is_over(game);
    const Colour actor = opening_actor(&game->opening, game->position.to_move);
    json_text(json, "to_move", colour_word(game->position.to_move));
    json_text(json, "actor", colour_word(actor));
    json_text(json, "opener", colour_word(game->opening.now.black == OPENER ? BLACK : WHITE));
    json_text(json, "prompt", is_over ? NULL : opening_prompt(game).text);
    json_begin_list(json, "actions");
    for (Action action = 0; !is_over && (int)action < ACTION_COUNT; action++)
        if (game_allows(game, action))
            json_text(json, NULL, action_word(action));
    json_end_list(json);
    MoveList legal = {0};
    if (!is_over)
        game_list_allowed(game, &legal);
    json_cells(json, "legal", legal.points, legal.count);
    add_fouls(json, &game->position);
    add_step(json, game);
}

static Point stepped(Point point, Point step, int times)
{
    return (Point){point.x + times * step.x, point.y + times * step.y};
}

/* The rules are asked of each line through the stone, on a board that holds only that line. */
static void list_winning_stones(const Position *before, Point stone, MoveList *found)
{
    static const Point STEPS[] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
    const Grid *const grid = &before->grid;
    for (size_t i = 0; i < sizeof STEPS / sizeof *STEPS; i++) {
        Grid line = {.width = grid->width, .height = grid->height};
        for (int distance = -MAX_SIDE; distance <= MAX_SIDE; distance++) {
            const Point point = stepped(stone, STEPS[i], distance);
            if (grid_contains(grid, point))
                grid_set(&line, point, grid_at(grid, point));
        }
        if (rules_judge(&line, before->rule, before->to_move, stone) != VERDICT_WINS)
            continue;
        const Stone own = stone_of(before->to_move);
        grid_set(&line, stone, own);
        Point point = stone;
        while (grid_at(&line, stepped(point, STEPS[i], -1)) == own)
            point = stepped(point, STEPS[i], -1);
        for (; grid_at(&line, point) == own; point = stepped(point, STEPS[i], 1))
            moves_add(found, point);
        return;
    }
}

static void add_outcome(Json *json, const SenteGame *handle)
{
    const Game *const game = &handle->now;
    const GameOutcome outcome = game_outcome(game);
    if (outcome.result != RESULT_NONE) {
        json_text(json, "result", result_word(outcome.result));
        json_text(json, "reason", outcome_phrase(game, outcome).text);
    } else {
        const bool is_recorded = handle->result != RESULT_NONE && handle_is_at_end(handle);
        json_text(json, "result", is_recorded ? result_word(handle->result) : NULL);
        json_text(json, "reason", is_recorded ? handle->reason : NULL);
    }
    MoveList five = {0};
    if (outcome.ending == END_FIVE) {
        const Position before = game_position(game, outcome.move_count - 1);
        list_winning_stones(&before, game->position.moves.points[outcome.move_count - 1], &five);
    }
    json_cells(json, "winning_line", five.points, five.count);
}

static void add_notes(Json *json, const GameTree *tree, int node)
{
    Buffer comment = {0};
    tree_write_comment(&comment, tree, node);
    json_text(json, "comment", buffer_text(&comment));
    NoteList labels = {0};
    json->out->has_failed |=
        comment.has_failed || !tree_list_notes(tree, node, NOTE_LABEL, &labels);
    json_begin_object(json, "labels");
    for (int i = 0; i < labels.count; i++)
        json_text(json, cell_name(labels.items[i].point).text, tree->texts + labels.items[i].text);
    json_end_object(json);
    free(labels.items);
    buffer_free(&comment);
}

const char *sente_game_state(SenteGame *game)
{
    const Game *const now = &game->now;
    const Position *const position = &now->position;
    Json json = answer_begin_object(&game->answer);
    json_integer(&json, "node", game->node);
    json_text(&json, "rule", rule_name(position->rule));
    json_integer(&json, "width", position->grid.width);
    json_integer(&json, "height", position->grid.height);
    json_text(&json, "opening", opening_rule_name(now->opening.rule));
    json_text(&json, "opening_name", position->rule == RULE_RENJU ? opening_name(position) : NULL);
    for (Colour colour = BLACK; colour <= WHITE; colour++)
        json_text(&json, colour_word(colour), game->names[opening_role(&now->opening, colour)]);
    add_stones(&json, now);
    add_turn(&json, now);
    add_outcome(&json, game);
    add_notes(&json, &game->tree, game->node);
    return answer_end_object(&game->answer, &json);
}
