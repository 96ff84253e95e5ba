/* `sente defend`: the opponent's threat, and the moves that survive it. */
#include "engine/player/defence.h"
#include "protocol/console/commands.h"
#include "protocol/console/inputs.h"
#include "protocol/console/ranked_moves.h"
#include "protocol/formats/appraisal.h"
#include "protocol/formats/pos.h"
#include "protocol/terminal/board_view.h"
#include "protocol/terminal/terminal.h"

enum { DEFAULT_MS = 10000, MOST_NAMED_UNKNOWN = 20 };

typedef struct {
    Options options;
    Limits limits;
    SolveMode mode;
    Player *player;
    Defence defence;
} Defender;

static bool only_delays(const Defence *defence, const Variation *move)
{
    const Point point = variation_move(move);
    return defence->fates[point.y][point.x] == FATE_DELAYS;
}

static void write_json(Buffer *out, const Defence *defence, const Input *input)
{
    const Position *position = &input->game->position;
    Json json = {.out = out};
    json_begin_object(&json, NULL);
    json_text(&json, "source", input->source);
    json_text(&json, "to_move", position->to_move == BLACK ? "black" : "white");
    json_text(&json, "result",
              defence->threat == SOLVED_NO_WIN ? "no-threat"
              : defence->defences.count > 0    ? "defended"
              : defence->unknown.count > 0     ? "unknown"
                                               : "lost");
    if (defence->threat == SOLVED_WIN) {
        json_cells(&json, "threat", defence->threat_line.line.points,
                   defence->threat_line.line.count);
        json_integer(&json, "plies", score_mate_plies(defence->threat_line.score));
    } else {
        json_text(&json, "threat", NULL);
    }
    json_begin_list(&json, "defences");
    for (int i = 0; i < defence->defences.count; i++) {
        json_begin_object(&json, NULL);
        ranked_move_json(&json, position, &defence->defences.moves[i]);
        json_bool(&json, "only_delays", only_delays(defence, &defence->defences.moves[i]));
        json_end_object(&json);
    }
    json_end_list(&json);
    json_cells(&json, "unknown", defence->unknown.points, defence->unknown.count);
    json_integer(&json, "nodes", defence->nodes);
    json_integer(&json, "ms", defence->elapsed_us / 1000);
    json_end_object(&json);
}

static void write_board(Buffer *out, const Defence *defence, const Position *position)
{
    BoardView view;
    board_view_start(&view, position);
    board_view_mark_fouls(&view, position->rule);
    for (int i = 0; defence->threat == SOLVED_WIN && i < defence->unknown.count; i++)
        board_view_label(&view, defence->unknown.points[i], TONE_WARNING, "?");
    ranked_moves_label(&view, &defence->defences);
    board_view_draw(&view, terminal_has_colour(stdout), out);
    write_fouls(out, &position->grid, position->rule);
}

static void write_defences(Buffer *out, const Defence *defence, const Position *position)
{
    const Analysis *defences = &defence->defences;
    const MoveList *unknown = &defence->unknown;
    if (defences->count > 0) {
        buffer_printf(out, "%d move%s it:\n", defences->count,
                      defences->count == 1 ? " survives" : "s survive");
        buffer_add(out, RANKED_MOVES_HEADING);
    }
    for (int i = 0; i < defences->count; i++) {
        ranked_move_write(out, position, i + 1, &defences->moves[i]);
        buffer_add(out, only_delays(defence, &defences->moves[i])
                            ? "  (a four: the threat remains after the block)\n"
                            : "\n");
    }
    if (unknown->count > MOST_NAMED_UNKNOWN)
        buffer_printf(out, "\nUnknown (?): %d moves.\n", unknown->count);
    else if (unknown->count > 0)
        buffer_printf(out, "\nUnknown (?): %s.\n",
                      pos_spaced_text(unknown->points, unknown->count).text);
    if (unknown->count > 0)
        buffer_add(out, "A larger --time may settle that. Every other move loses by force.\n");
    else
        buffer_add(out, defences->count ? "\nEvery other move loses by force.\n"
                                        : "Every move loses by force.\n");
}

static bool ends_in_a_foul(const Position *position, const MoveList *threat)
{
    Position end = *position;
    end.to_move = opponent(end.to_move);
    for (int i = 0; i < threat->count; i++)
        position_play(&end, threat->points[i]);
    MoveList fives;
    rules_list_wins(&end.grid, end.rule, opponent(end.to_move), &fives);
    return fives.count == 1 && verdict_is_foul(position_judge(&end, fives.points[0]));
}

static void write_text(Buffer *out, const Defender *defender, const Input *input)
{
    const Position *position = &input->game->position;
    const Defence *defence = &defender->defence;
    const MoveList *threat = &defence->threat_line.line;
    const char *attacker = colour_name(opponent(position->to_move));
    write_position_title(out, position, input);
    write_board(out, defence, position);
    if (defence->threat == SOLVED_WIN) {
        buffer_printf(out, "\n%s threatens to win: %s%s\n", attacker,
                      pos_spaced_text(threat->points, threat->count).text,
                      ends_in_a_foul(position, threat) ? ", which Black may not block" : "");
        write_defences(out, defence, position);
    } else if (defence->threat == SOLVED_NO_WIN) {
        buffer_printf(out, "\n%s threatens no win by %s.\n", attacker,
                      defender->mode == SOLVE_VCT ? "fours or threats" : "fours");
    } else {
        buffer_printf(out, "\nUnknown: the search for a threat by %s did not finish.\n", attacker);
    }
}

static bool defend_input(void *context, const Input *input, Buffer *out, Error *error)
{
    Defender *defender = context;
    const Position *position = &input->game->position;
    if (!check_unfinished(input->game, error))
        return false;
    player_start_afresh(defender->player, position, defender->limits);
    if (!defence_find(defender->player, position, defender->mode, defender->limits, input->stop,
                      &defender->defence))
        return error_set(error, "out of memory");
    if (defender->options.is_json)
        write_json(out, &defender->defence, input);
    else
        write_text(out, defender, input);
    return true;
}

static ExitStatus run(Invocation *invocation, Defender *defender)
{
    int is_by_threats = 1;
    const Flag flags[] = {
        {"--mode", "vcf|vct", "guard against fours, or against any threats (default)",
         .choice = &is_by_threats},
        {0},
    };
    static const char *const UNUSED[] = {"--depth", "--search", NULL};
    ExitStatus status;
    if (!options_parse_without(invocation, flags, UNUSED, &defender->options, &status))
        return status;
    defender->mode = is_by_threats ? SOLVE_VCT : SOLVE_VCF;
    defender->limits = options_limits(&defender->options, DEFAULT_MS);

    Error error;
    defender->player = options_create_analyst(&defender->options, defender->limits, &error);
    if (!defender->player)
        return invocation_fail(invocation, "%s", error.message);
    status = inputs_answer(invocation, &defender->options, defend_input, defender, NULL);
    player_destroy(defender->player);
    return status;
}

ExitStatus command_defend(Invocation *invocation)
{
    Defender *defender = calloc(1, sizeof *defender);
    const ExitStatus status =
        defender ? run(invocation, defender) : invocation_fail(invocation, "out of memory");
    free(defender);
    return status;
}
