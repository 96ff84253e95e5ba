#include "protocol/formats/appraisal.h"

#include "engine/platform/utf8.h"
#include "protocol/formats/pos.h"

#include <stdarg.h>
#include <stdio.h>

static const double SMALLEST_DOUBT = 0.001;

static Phrase phrase(const char *format, ...) PRINTF_LIKE(1, 2);

static Phrase phrase(const char *format, ...)
{
    Phrase made;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    return made;
}

double shown_win_rate(int score)
{
    const double rate = score_win_rate(score);
    return score_is_mate(score) ? rate : fmin(fmax(rate, SMALLEST_DOUBT), 1 - SMALLEST_DOUBT);
}

Phrase score_phrase(int score)
{
    if (score_is_mate(score))
        return phrase("%s", score > 0 ? "win" : "loss");
    return phrase("%.1f%%", 100 * shown_win_rate(score));
}

Phrase proof_phrase(const Position *position, Point move, int score)
{
    if (position_judge(position, move) == VERDICT_WINS)
        return phrase("five in a row");
    Position after = *position;
    position_play(&after, move);
    const Colour winner = score > 0 ? position->to_move : after.to_move;
    MoveList fives;
    rules_list_wins(&after.grid, after.rule, winner, &fives);

    if (fives.count > 0 && score < 0)
        return phrase("%s makes five at %s", colour_name(winner), cell_name(fives.points[0]).text);
    if (fives.count > 1)
        return phrase("five follows at %s or %s", cell_name(fives.points[0]).text,
                      cell_name(fives.points[1]).text);
    const char *foul = fives.count ? foul_name(position_judge(&after, fives.points[0])) : NULL;
    if (foul)
        return phrase("Black may not block at %s (%s)", cell_name(fives.points[0]).text, foul);
    return phrase("%s wins by force within %d moves", colour_name(winner),
                  (score_mate_plies(score) + 1) / 2);
}

Phrase outcome_phrase(const Game *game, GameOutcome outcome)
{
    if (outcome.verdict != VERDICT_CONTINUES)
        return phrase("%s at %s",
                      outcome.verdict == VERDICT_WINS ? "five in a row"
                                                      : foul_name(outcome.verdict),
                      cell_name(game->position.moves.points[outcome.move_count - 1]).text);
    if (outcome.ending == END_PASSES)
        return phrase("both players passed");
    if (outcome.ending == END_RESIGNED)
        return phrase("resignation");
    return phrase(outcome.ending == END_FULL_BOARD ? "the board is full"
                                                   : "renju's limit of moves");
}

Phrase board_phrase(Rule rule, const Grid *grid)
{
    return phrase("%s %dx%d", rule_name(rule), grid->width, grid->height);
}

void write_fouls(Buffer *out, const Grid *grid, Rule rule)
{
    MoveList fouls;
    rules_list_fouls(grid, rule, BLACK, &fouls);
    for (int i = 0; i < fouls.count; i++)
        buffer_printf(out, "%s%s %s",
                      i ? ", " : "Forbidden for Black (!): ", cell_name(fouls.points[i]).text,
                      foul_name(rules_judge(grid, rule, BLACK, fouls.points[i])));
    if (fouls.count > 0)
        buffer_add_char(out, '\n');
}

void game_note_outcome(Game *game)
{
    const GameOutcome outcome = game_outcome(game);
    game->result = outcome.result;
    utf8_copy_line(game->reason, sizeof game->reason,
                   outcome.result == RESULT_NONE ? "" : outcome_phrase(game, outcome).text);
}

bool check_unfinished(const Game *game, Error *error)
{
    Game unlimited = *game;
    unlimited.draw_after = MAX_POINTS; /* Renju's limit belongs to tournaments, not to study. */
    const GameOutcome outcome = game_outcome(&unlimited);
    return outcome.result == RESULT_NONE ||
           error_set(error, "the game is over: %s (%s)", result_name(outcome.result),
                     outcome_phrase(game, outcome).text);
}
