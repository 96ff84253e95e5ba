#include "protocol/console/ranked_moves.h"

#include "engine/platform/minmax.h"
#include "protocol/formats/appraisal.h"
#include "protocol/formats/pos.h"

#include <inttypes.h>

enum { SHOWN_LINE_LENGTH = 12 };

void write_position_title(Buffer *out, const Position *position, const Input *input)
{
    if (input->is_one_of_many)
        buffer_printf(out, "%s%s: ", input->number > 1 ? "\n" : "", input->source);
    buffer_printf(out, "%s to move, %s\n\n", colour_name(position->to_move),
                  board_phrase(position->rule, &position->grid).text);
}

void ranked_move_write(Buffer *out, const Position *position, int rank, const Variation *move)
{
    buffer_printf(
        out, "%3d  %-4s  %8s  %s%s", rank, cell_name(variation_move(move)).text,
        score_phrase(move->score).text,
        pos_spaced_text(move->line.points, min_int(move->line.count, SHOWN_LINE_LENGTH)).text,
        move->line.count > SHOWN_LINE_LENGTH ? " ..." : "");
    if (move->visits > 0 && !score_is_mate(move->score))
        buffer_printf(out, "  (visits: %" PRId64 ")", move->visits);
    if (score_is_mate(move->score))
        buffer_printf(out, "  (proven: %s)",
                      proof_phrase(position, variation_move(move), move->score).text);
}

void ranked_moves_write(Buffer *out, const Position *position, const Analysis *ranking, int most)
{
    buffer_add(out, RANKED_MOVES_HEADING);
    for (int i = 0; i < min_int(ranking->count, most); i++) {
        ranked_move_write(out, position, i + 1, &ranking->moves[i]);
        buffer_add_char(out, '\n');
    }
}

void ranked_moves_label(BoardView *view, const Analysis *ranking)
{
    for (int i = 0; i < ranking->count; i++) {
        char rank[16];
        (void)snprintf(rank, sizeof rank, "%d", i + 1);
        board_view_label(view, variation_move(&ranking->moves[i]), TONE_ACCENT, rank);
    }
}

void ranked_move_json(Json *json, const Position *position, const Variation *move)
{
    json_cell(json, "move", variation_move(move));
    json_number(json, "win_rate", shown_win_rate(move->score), 4);
    json_integer(json, "score", move->score);
    if (move->visits > 0)
        json_integer(json, "visits", move->visits);
    json_cells(json, "line", move->line.points, move->line.count);
    if (score_is_mate(move->score)) {
        json_text(json, "proven", score_phrase(move->score).text);
        json_integer(json, "plies", score_mate_plies(move->score));
        json_text(json, "reason", proof_phrase(position, variation_move(move), move->score).text);
    }
}

void ranked_moves_json(Json *json, const Position *position, const Analysis *ranking)
{
    json_begin_list(json, "moves");
    for (int i = 0; i < ranking->count; i++) {
        json_begin_object(json, NULL);
        ranked_move_json(json, position, &ranking->moves[i]);
        json_end_object(json);
    }
    json_end_list(json);
}
