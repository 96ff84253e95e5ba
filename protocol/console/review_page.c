#include "protocol/console/review_page.h"

#include "engine/platform/utf8.h"
#include "protocol/console/appraisal.h"
#include "protocol/console/output_kinds.h"
#include "protocol/formats/chart.h"
#include "protocol/formats/html.h"
#include "protocol/formats/names.h"
#include "protocol/formats/pos.h"

static void add_to_board(Buffer *out, const GameReview *review, const char *title)
{
    ReplayNote notes[MAX_POINTS];
    Buffer text = {0};
    for (int i = 0; i < review->first; i++)
        notes[i] = (ReplayNote){.text = "not reviewed"};
    for (int i = review->first; i < review->game.move_count; i++) {
        notes[i] = review_advice(review, i);
        buffer_clear(&text);
        buffer_printf(&text, "%s for %s, %s%s%s", score_phrase(review->moves[i].score).text,
                      colour_name(review->game.moves[i].colour), grade_name(review->moves[i].grade),
                      notes[i].has_mark ? ": " : "", notes[i].text);
        utf8_copy_line(notes[i].text, sizeof notes[i].text, buffer_text(&text));
    }
    buffer_free(&text);
    replay_add_game(out, &review->game, title, notes);
}

static void write_curve(Buffer *out, const GameReview *review, int number)
{
    ChartPoint points[MAX_POINTS];
    for (int i = review->first; i < review->game.move_count; i++)
        points[i] = (ChartPoint){i + 1, 100 * review_black_win_rate(review, i),
                                 grade_is_fault(review->moves[i].grade)};
    chart_write_line(out, &(LineChart){.x_label = "Move",
                                       .y_label = "Black's win rate, %",
                                       .points = points + review->first,
                                       .point_count = review->game.move_count - review->first,
                                       .guides = &(ChartGuide){50, ""},
                                       .guide_count = 1,
                                       .y_max = 100,
                                       .linked_game = number});
}

static void write_faults(Buffer *out, const GameReview *review, int number)
{
    int count = 0;
    for (int i = review->first; i < review->game.move_count; i++) {
        const GameMove *move = &review->game.moves[i];
        const Grade grade = review->moves[i].grade;
        if (!grade_is_fault(grade))
            continue;
        if (count++ == 0)
            buffer_add(out, "<table><tr><th class=text>Move<th class=text>Verdict<th>After"
                            "<th class=text>Instead\n");
        buffer_printf(out,
                      "<tr><td class=text><a href=\"#game-%d-%d\">%d.&nbsp;%s&nbsp;%s</a></td>",
                      number, i + 1, i + 1, colour_name(move->colour), cell_name(move->point).text);
        html_element(out, grade == GRADE_INACCURACY ? "td class=text" : "td class=\"text bad\"",
                     grade_name(grade));
        html_element(out, "td", score_phrase(review->moves[i].score).text);
        html_element(out, "td class=text", review_advice(review, i).text);
        buffer_add(out, "</tr>\n");
    }
    buffer_add(out, count > 0 ? "</table>\n" : "<p>No mistakes were found.</p>\n");
}

void review_page_add(ReviewPage *page, const GameReview *review, const char *title)
{
    const int number = ++page->game_count;
    add_to_board(&page->games, review, title);
    buffer_printf(&page->sections, "<section data-game=\"%d\">\n", number);
    html_element(&page->sections, "p", title);
    write_curve(&page->sections, review, number);
    write_faults(&page->sections, review, number);
    buffer_add(&page->sections, "</section>\n");
}

bool review_page_save(const ReviewPage *page, const OutputFile *output, Error *error)
{
    Buffer out = {.has_failed = page->games.has_failed || page->sections.has_failed};
    html_begin_page(&out, REVIEW_TITLE);
    buffer_add(&out, "<div class=\"beside\">\n");
    replay_begin(&out);
    buffer_add(&out, buffer_text(&page->games));
    replay_end(&out);
    buffer_printf(&out, "<div>\n%s</div>\n</div>\n", buffer_text(&page->sections));
    html_element(&out, "p class=muted",
                 "Click the curve or a move, or use the arrow keys. A blue ring marks the better "
                 "move.");
    html_end_page(&out);
    const bool is_saved = output_save(output, &out, error);
    buffer_free(&out);
    return is_saved;
}

void review_page_free(ReviewPage *page)
{
    buffer_free(&page->games);
    buffer_free(&page->sections);
}
