#include "engine/platform/utf8.h"
#include "tournaments/arena/report/writers.h"

#include <inttypes.h>

static void write_record(Buffer *out, const Tally *tally)
{
    buffer_printf(out, "+%" PRId64 " =%" PRId64 " -%" PRId64, tally->played[GAME_WON],
                  tally->played[GAME_DRAWN], tally->played[GAME_LOST]);
}

static void write_difference(Buffer *out, const Tally *tally)
{
    const Rating rating = elo_difference(tally);
    write_record(out, tally);
    buffer_printf(out, ", %.1f%%, Elo %+.1f (%+.1f, %+.1f)", 100 * tally_played_score(tally),
                  rating.elo, rating.low, rating.high);
}

void report_write_status(Buffer *out, const Standing *standing)
{
    const Tally tally = standing_total(standing, COUNT_ALL, 0);
    const Rating rating = elo_difference(&tally);
    if (standing->tournament.schedule.engines > 2)
        buffer_printf(out, "%s ", standing->entrants[0].name);
    write_record(out, &tally);
    buffer_printf(out, " Elo %+.0f (%+.0f, %+.0f)", rating.elo, rating.low, rating.high);
    if (standing->tournament.sprt.is_on)
        buffer_printf(out, " LLR %.2f", standing_sprt_ratio(standing, COUNT_ALL));
    if (standing->distinct_count < standing->game_count)
        buffer_printf(out, " %d distinct", standing->distinct_count);
}

void report_write_count(Buffer *out, const Standing *standing)
{
    buffer_printf(out, "%d of %" PRId64 " games, %d distinct", standing->game_count,
                  schedule_length(&standing->tournament.schedule), standing->distinct_count);
}

static void write_conduct(Buffer *out, const Standing *standing, int engine)
{
    const Entrant *entrant = &standing->entrants[engine];
    const Tally tally = standing_total(standing, COUNT_ALL, engine);
    if (entrant->overrun_games > 0)
        buffer_printf(
            out, "%s overran its clock in %" PRId64 " of %" PRId64 " games, by up to %.1f ms.\n",
            entrant->name, entrant->overrun_games, tally_played(&tally),
            (double)entrant->worst_overrun_us / 1000);
    if (entrant->error_games > 0)
        buffer_printf(out, "%s wrote ERROR in %" PRId64 " of %" PRId64 " games.\n", entrant->name,
                      entrant->error_games, tally_played(&tally));
}

void report_write_notes(Buffer *out, const Standing *standing)
{
    const Anchor anchor = standing->tournament.anchor;
    if (anchor.is_set)
        buffer_printf(out, "%s is anchored at %g, and the intervals are of the difference to it.\n",
                      standing->entrants[anchor.engine].name, anchor.elo);
    if (standing->distinct_count < standing->game_count)
        buffer_printf(
            out,
            "A repeated game counts once: Elo, intervals, pairs and tests rest on %" PRId64
            " games.\n",
            standing_counted_games(standing));
    for (int engine = 0; engine < standing->tournament.schedule.engines; engine++)
        write_conduct(out, standing, engine);
}

void report_write_sprt(Buffer *out, const Standing *standing)
{
    const Sprt *sprt = &standing->tournament.sprt;
    buffer_printf(out, "SPRT [%g, %g]%s: LLR %.2f (%.2f, %.2f), %s%s", sprt->elo0, sprt->elo1,
                  sprt->is_normalized ? " normalized" : "",
                  standing_sprt_ratio(standing, COUNT_ALL), sprt_lower_bound(sprt),
                  sprt_upper_bound(sprt), sprt_verdict_name(standing->verdict),
                  standing->verdict == SPRT_OPEN      ? ""
                  : standing->verdict == SPRT_SPOILED ? ": stopped by forfeits"
                                                      : " accepted");
}

static int count_characters(const char *text)
{
    int count = 0;
    for (; *text; count++)
        utf8_next(&text);
    return count;
}

static void write_ranking(Buffer *out, const Standing *standing, const Rating *ratings,
                          const int *order)
{
    const int engines = standing->tournament.schedule.engines;
    int width = count_characters("Engine");
    for (int i = 0; i < engines; i++)
        if (count_characters(standing->entrants[i].name) > width)
            width = count_characters(standing->entrants[i].name);
    buffer_printf(out,
                  "    %-*s    Elo    95%% interval    Wins   Draws  Losses   Score  Forfeits"
                  "   ms/move\n",
                  width, "Engine");
    for (int place = 0; place < engines; place++) {
        const Entrant *entrant = &standing->entrants[order[place]];
        const Rating *rating = &ratings[order[place]];
        const Tally tally = standing_total(standing, COUNT_ALL, order[place]);
        buffer_printf(out,
                      "%2d  %s%*s  %+5.0f  %+5.0f to %+5.0f %7" PRId64 " %7" PRId64 " %7" PRId64
                      "  %5.1f%% %9" PRId64 " %9.2f\n",
                      place + 1, entrant->name, width - count_characters(entrant->name), "",
                      rating->elo, rating->low, rating->high, tally.played[GAME_WON],
                      tally.played[GAME_DRAWN], tally.played[GAME_LOST],
                      100 * tally_played_score(&tally), entrant_forfeits(entrant),
                      entrant_ms_per_move(entrant));
    }
}

static void write_cross_table(Buffer *out, const Standing *standing, const int *order)
{
    const int engines = standing->tournament.schedule.engines;
    buffer_add(out, "\nScore of each row against each column, in percent\n  ");
    for (int column = 0; column < engines; column++)
        buffer_printf(out, " %6d", column + 1);
    for (int row = 0; row < engines; row++) {
        buffer_printf(out, "\n%2d", row + 1);
        for (int column = 0; column < engines; column++) {
            const Tally *tally = standing_encounter(standing, COUNT_ALL, order[row], order[column]);
            if (tally_played(tally) > 0)
                buffer_printf(out, " %6.1f", 100 * tally_played_score(tally));
            else
                buffer_printf(out, " %6s", "-");
        }
    }
    buffer_add_char(out, '\n');
}

static void write_duel(Buffer *out, const Standing *standing)
{
    const Tally *tally = standing_encounter(standing, COUNT_ALL, 0, 1);
    buffer_printf(out, "\n%s against %s: ", standing->entrants[0].name, standing->entrants[1].name);
    write_difference(out, tally);
    buffer_printf(out, ", LOS %.1f%%\nPairs by points, from 0 to 2:", 100 * elo_superiority(tally));
    for (int i = 0; i < PAIR_OUTCOMES; i++)
        buffer_printf(out, " %" PRId64, tally->pairs[i]);
    buffer_add_char(out, '\n');

    const Tally *clean = standing_encounter(standing, COUNT_WITHOUT_FORFEITS, 0, 1);
    if (tally_played(clean) > 0 && tally_played(clean) < tally_played(tally)) {
        buffer_add(out, "Without the pairs that have a forfeit: ");
        write_difference(out, clean);
        buffer_add_char(out, '\n');
    }
}

void report_write_text(Buffer *out, const Standing *standing)
{
    Rating ratings[MAX_ENGINES];
    int order[MAX_ENGINES];
    standing_ratings(standing, ratings);
    standing_rank(standing, ratings, order);
    report_write_count(out, standing);
    buffer_add_char(out, '\n');
    write_ranking(out, standing, ratings, order);
    report_write_notes(out, standing);
    if (standing->tournament.schedule.engines > 2)
        write_cross_table(out, standing, order);
    else
        write_duel(out, standing);
    if (standing->tournament.sprt.is_on) {
        report_write_sprt(out, standing);
        buffer_add_char(out, '\n');
    }
}
