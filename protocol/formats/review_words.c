#include "protocol/formats/review_words.h"

#include "engine/platform/minmax.h"
#include "engine/platform/utf8.h"
#include "protocol/formats/appraisal.h"
#include "protocol/formats/pos.h"

enum { ADVISED_LINE_LENGTH = 9 };

static const struct {
    const char *name, *phrase;
} THEMES[THEME_COUNT] = {
    [THEME_MISSED_WIN] = {"missed-win", "missed a forced win"},
    [THEME_UNMET_THREAT] = {"unmet-threat", "failed to stop a threat"},
    [THEME_ALLOWED_WIN] = {"allowed-win", "allowed a forced win"},
    [THEME_HASTY_ATTACK] = {"hasty-attack", "made a four or a threat that did harm"},
    [THEME_QUIET_MOVE] = {"quiet-move", "chose a weak quiet move"},
    [THEME_FOUL] = {"foul", "played a forbidden move"},
};

const char *theme_name(Theme theme)
{
    return THEMES[theme].name;
}

const char *theme_phrase(Theme theme)
{
    return THEMES[theme].phrase;
}

const char *grade_name(Grade grade)
{
    static const char *const NAMES[GRADE_COUNT] = {"opening", "best",    "good",       "inaccuracy",
                                                   "mistake", "blunder", "missed-win", "forbidden"};
    return NAMES[grade];
}

static void write_line(Buffer *out, const MoveList *line)
{
    buffer_printf(out, "%s%s",
                  pos_spaced_text(line->points, min_int(line->count, ADVISED_LINE_LENGTH)).text,
                  line->count > ADVISED_LINE_LENGTH ? " ..." : "");
}

Advice review_advice(const GameReview *review, int index)
{
    const MoveReview *move = &review->moves[index];
    const Variation *best = &move->best;
    const Point played = review->game.position.moves.points[index];
    Advice note = {.has_mark =
                       grade_is_fault(move->grade) && !point_equals(played, best->line.points[0]),
                   .mark = best->line.points[0]};
    if (!note.has_mark)
        return note;

    const Position position = game_position(&review->game, index);
    Buffer text = {0};
    if (move->grade == GRADE_FORBIDDEN) {
        buffer_printf(&text, "%s; ", foul_name(position_judge(&position, played)));
    } else if (move->loses_by_force) {
        buffer_add(&text, "loses by force to ");
        write_line(&text, &move->reply);
        buffer_add(&text, "; ");
    }
    if (score_is_win(best->score)) {
        write_line(&text, &best->line);
        buffer_printf(&text, ": %s", proof_phrase(&position, note.mark, best->score).text);
    } else {
        buffer_printf(&text, "%s gives %s %s%s", cell_name(note.mark).text,
                      colour_name(position.to_move), score_is_mate(best->score) ? "a " : "",
                      score_phrase(best->score).text);
    }
    utf8_copy_line(note.text, sizeof note.text, buffer_text(&text));
    buffer_free(&text);
    return note;
}
