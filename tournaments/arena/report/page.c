#include "protocol/formats/chart.h"
#include "protocol/formats/html.h"
#include "protocol/formats/names.h"
#include "protocol/formats/replay.h"
#include "tournaments/arena/report/report.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Buffer *out;
    const Standing *standing;
    int engines;
    Rating ratings[MAX_ENGINES];
    int order[MAX_ENGINES];
    const PlayedGame *const *games;
    int game_count;
} Page;

static void write_heading(const Page *page)
{
    const Standing *standing = page->standing;
    const Schedule *schedule = &standing->tournament.schedule;
    Buffer title = {0};
    if (page->engines == 2)
        buffer_printf(&title, "%s against %s", standing->entrants[0].name,
                      standing->entrants[1].name);
    else if (schedule->is_gauntlet)
        buffer_printf(&title, "Gauntlet of %s", standing->entrants[0].name);
    else
        buffer_printf(&title, "Round robin of %d engines", page->engines);
    html_begin_page(page->out, buffer_text(&title));
    buffer_free(&title);
    buffer_add(page->out, "<p class=muted>");
    report_write_count(page->out, standing);
    buffer_printf(page->out, "; %s on %d&times;%d</p>\n", rule_name(standing->rule), standing->size,
                  standing->size);
}

static void write_notes(const Page *page)
{
    Buffer notes = {0};
    report_write_notes(&notes, page->standing);
    for (char *line = notes.bytes, *end; line && (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        html_element(page->out, "p", line);
    }
    buffer_free(&notes);
}

static void write_ranking(const Page *page)
{
    Buffer *out = page->out;
    buffer_add(out, "<h2>Standing</h2><div class=scroll><table><tr><th class=text>Engine<th>Elo"
                    "<th>95% interval<th>Wins<th>Draws<th>Losses<th>Score<th>Forfeits"
                    "<th>ms a move<th class=text>Limits\n");
    for (int place = 0; place < page->engines; place++) {
        const int engine = page->order[place];
        const Entrant *entrant = &page->standing->entrants[engine];
        const Rating *rating = &page->ratings[engine];
        const Tally tally = standing_total(page->standing, COUNT_ALL, engine);
        buffer_add(out, "<tr>");
        html_element(out, "td class=text", entrant->name);
        buffer_printf(out,
                      "<td>%+.0f<td>%+.0f&nbsp;to&nbsp;%+.0f<td>%" PRId64 "<td>%" PRId64
                      "<td>%" PRId64 "<td>%.1f%%<td>%" PRId64 "<td>%.2f",
                      rating->elo, rating->low, rating->high, tally.played[GAME_WON],
                      tally.played[GAME_DRAWN], tally.played[GAME_LOST],
                      100 * tally_played_score(&tally), entrant_forfeits(entrant),
                      entrant_ms_per_move(entrant));
        html_element(out, "td class=text", entrant->limits);
        buffer_add_char(out, '\n');
    }
    buffer_add(out, "</table></div>\n");
}

static void write_elo(const Page *page)
{
    ErrorBar bars[MAX_ENGINES];
    for (int place = 0; place < page->engines; place++) {
        const Rating *rating = &page->ratings[page->order[place]];
        bars[place] = (ErrorBar){page->standing->entrants[page->order[place]].name, rating->elo,
                                 rating->low, rating->high};
    }
    chart_write_error_bars(page->out,
                           page->engines == 2 ? "Elo against the other, with 95% interval"
                                              : "Elo around the mean, with 95% interval",
                           bars, page->engines);
    if (page->engines > 2)
        return;
    const Tally *tally = standing_encounter(page->standing, COUNT_ALL, 0, 1);
    buffer_add(page->out, "<p>Likelihood that ");
    html_text(page->out, page->standing->entrants[0].name);
    buffer_printf(page->out,
                  " is stronger: %.1f%%. Its pairs with 0, &frac12;, 1, 1&frac12; and 2 "
                  "points: ",
                  100 * elo_superiority(tally));
    for (int i = 0; i < PAIR_OUTCOMES; i++)
        buffer_printf(page->out, "%" PRId64 "%s", tally->pairs[i],
                      i + 1 < PAIR_OUTCOMES ? ", " : ".</p>\n");
}

static void write_cross_table(const Page *page)
{
    Buffer *out = page->out;
    buffer_add(out, "<h2>Cross table</h2><p class=muted>Wins, draws and losses of each row against "
                    "each column.</p><div class=scroll><table><tr><th>");
    for (int column = 0; column < page->engines; column++)
        html_element(out, "th", page->standing->entrants[page->order[column]].name);
    for (int row = 0; row < page->engines; row++) {
        buffer_add(out, "\n<tr>");
        html_element(out, "th class=text", page->standing->entrants[page->order[row]].name);
        for (int column = 0; column < page->engines; column++) {
            const Tally *tally = standing_encounter(page->standing, COUNT_ALL, page->order[row],
                                                    page->order[column]);
            const int64_t lead = tally->played[GAME_WON] - tally->played[GAME_LOST];
            buffer_add(out, lead > 0 ? "<td class=good>" : lead < 0 ? "<td class=bad>" : "<td>");
            if (tally_played(tally) > 0)
                buffer_printf(out, "+%" PRId64 " =%" PRId64 " &minus;%" PRId64,
                              tally->played[GAME_WON], tally->played[GAME_DRAWN],
                              tally->played[GAME_LOST]);
        }
    }
    buffer_add(out, "</table></div>\n");
}

static void write_sprt(const Page *page)
{
    const Standing *standing = page->standing;
    const Sprt *sprt = &standing->tournament.sprt;
    buffer_add(page->out, "<h2>Sequential test</h2><p>");
    report_write_sprt(page->out, standing);
    buffer_add(page->out, "</p>\n");

    ChartPoint *points = calloc((size_t)standing->ratio_count + 1, sizeof *points);
    if (!points) {
        page->out->has_failed = true;
        return;
    }
    for (int i = 1; i <= standing->ratio_count; i++)
        points[i] = (ChartPoint){.x = i, .y = standing->ratios[i - 1]};
    const ChartGuide bounds[] = {{sprt_upper_bound(sprt), "accept H1"},
                                 {sprt_lower_bound(sprt), "accept H0"}};
    chart_write_line(page->out, &(LineChart){.x_label = "Pairs",
                                             .y_label = "Log-likelihood ratio",
                                             .points = points,
                                             .point_count = standing->ratio_count + 1,
                                             .guides = bounds,
                                             .guide_count = 2});
    free(points);
}

static void write_forfeits(const Page *page)
{
    Buffer *out = page->out;
    int64_t total = 0;
    for (int i = 0; i < page->engines; i++)
        total += entrant_forfeits(&page->standing->entrants[i]);
    buffer_add(out, "<h2>Forfeits</h2>");
    if (total == 0) {
        buffer_add(out, "<p class=muted>None.</p>\n");
        return;
    }
    buffer_add(out, "<div class=scroll><table><tr><th>Game<th class=text>Engine"
                    "<th class=text>Reason\n");
    int listed = 0;
    for (int i = 0; i < page->game_count && listed < REPORT_FORFEITS; i++) {
        const PlayedGame *played = page->games[i];
        if (played->forfeit == FORFEIT_NONE)
            continue;
        listed++;
        buffer_printf(out, "<tr><td><a href=\"#game-%d\">%d</a>", i + 1, played->number + 1);
        html_element(out, "td class=text", played->game.names[played_game_loser(played)]);
        html_element(out, "td class=text", played->game.reason);
    }
    buffer_add(out, "</table></div>\n");
    if (listed < total)
        buffer_printf(out, "<p class=muted>These are %d of %" PRId64 "; games.sgf has all.</p>\n",
                      listed, total);
}

static void write_games(const Page *page)
{
    buffer_add(page->out, "<h2>Games</h2>");
    if (page->game_count < page->standing->game_count)
        buffer_printf(page->out,
                      "<p class=muted>This page holds %d of the %d games; games.sgf has all.</p>\n",
                      page->game_count, page->standing->game_count);
    Buffer title = {0};
    replay_begin(page->out);
    for (int i = 0; i < page->game_count; i++) {
        const Game *game = &page->games[i]->game;
        buffer_clear(&title);
        buffer_printf(&title, "Game %d: %s v %s, %s", page->games[i]->number + 1,
                      game->names[BLACK], game->names[WHITE], result_name(game->result));
        replay_add_game(page->out, game, buffer_text(&title), NULL);
    }
    replay_end(page->out);
    buffer_free(&title);
}

void report_write_html(Buffer *out, const Standing *standing, const PlayedGame *const *games,
                       int count)
{
    Page page = {.out = out,
                 .standing = standing,
                 .engines = standing->tournament.schedule.engines,
                 .games = games,
                 .game_count = count};
    standing_ratings(standing, page.ratings);
    standing_rank(standing, page.ratings, page.order);
    write_heading(&page);
    write_ranking(&page);
    write_notes(&page);
    write_elo(&page);
    write_cross_table(&page);
    if (standing->tournament.sprt.is_on)
        write_sprt(&page);
    write_forfeits(&page);
    if (count > 0)
        write_games(&page);
    html_end_page(out);
}
