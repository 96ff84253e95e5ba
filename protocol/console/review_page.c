#include "protocol/console/review_page.h"

#include "protocol/console/appraisal.h"
#include "protocol/formats/html_report.h"

static void write_move(Json *json, const GameReview *review, int index)
{
    const MoveReview *move = &review->moves[index];
    const Advice advice = review_advice(review, index);
    json_begin_object(json, NULL);
    json_integer(json, "number", index + 1);
    json_number(json, "black_win_rate", review_black_win_rate(review, index), 3);
    json_text(json, "score", score_phrase(move->score).text);
    json_text(json, "verdict", grade_name(move->grade));
    json_bool(json, "is_fault", grade_is_fault(move->grade));
    if (advice.has_mark) {
        json_text(json, "advice", advice.text);
        json_cell(json, "better", advice.mark);
    }
    json_end_object(json);
}

void review_page_add(ReviewPage *page, const GameReview *review, const char *title)
{
    page->game_count++;
    Json json = {.out = &page->lines};
    json_begin_object(&json, NULL);
    html_report_add_game(&json, &review->game, title);
    json_begin_list(&json, "judged");
    for (int i = review->first; i < review->game.position.moves.count; i++)
        write_move(&json, review, i);
    json_end_list(&json);
    json_end_object(&json);
}

bool review_page_save(const ReviewPage *page, const OutputFile *output, Error *error)
{
    Buffer out = {0};
    html_report_write(&out, HTML_REVIEW, "Game review", &page->lines);
    const bool is_saved = output_save(output, &out, error);
    buffer_free(&out);
    return is_saved;
}

void review_page_free(ReviewPage *page)
{
    buffer_free(&page->lines);
}
