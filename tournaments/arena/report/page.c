/* The data for protocol/web/tournament.js: results.json, a commentary, and a line for each game. */
#include "protocol/formats/html_report.h"
#include "tournaments/arena/report/writers.h"

static void write_title(Buffer *out, const Standing *standing)
{
    const Schedule *schedule = &standing->tournament.schedule;
    const Entrant *entrants = standing->entrants;
    if (schedule->engines == 2)
        buffer_printf(out, "%s against %s", entrants[0].name, entrants[1].name);
    else if (schedule->is_gauntlet)
        buffer_printf(out, "Gauntlet of %s", entrants[0].name);
    else
        buffer_printf(out, "Round robin of %d engines", schedule->engines);
}

static void add_words(Json *json, const char *key, void write(Buffer *, const Standing *),
                      const Standing *standing)
{
    Buffer words = {0};
    write(&words, standing);
    json_text(json, key, buffer_text(&words));
    json->out->has_failed |= words.has_failed;
    buffer_free(&words);
}

static void write_commentary(Json *json, const Standing *standing)
{
    Rating ratings[MAX_ENGINES];
    int order[MAX_ENGINES];
    standing_ratings(standing, ratings);
    standing_rank(standing, ratings, order);

    json_begin_object(json, NULL);
    add_words(json, "count", report_write_count, standing);
    add_words(json, "notes", report_write_notes, standing);
    json_integer(json, "listed_forfeits", REPORT_FORFEITS);
    json_begin_list(json, "ranking");
    for (int place = 0; place < standing->tournament.schedule.engines; place++)
        json_integer(json, NULL, order[place]);
    json_end_list(json);
    if (standing->tournament.sprt.is_on) {
        add_words(json, "sprt", report_write_sprt, standing);
        json_begin_list(json, "ratios");
        for (int i = 0; i < standing->ratio_count; i++)
            json_number(json, NULL, standing->ratios[i], 2);
        json_end_list(json);
    }
    json_end_object(json);
}

void report_write_html(Buffer *out, const Standing *standing, const Digest *digest)
{
    Buffer title = {0}, lines = {0};
    Json json = {.out = &lines};
    write_title(&title, standing);
    report_write_json(&lines, standing);
    write_commentary(&json, standing);
    for (int i = 0; i < digest->count; i++)
        buffer_add(&lines, buffer_text(&digest->games[i].line));
    html_report_write(out, HTML_TOURNAMENT, buffer_text(&title), &lines);
    buffer_free(&title);
    buffer_free(&lines);
}
