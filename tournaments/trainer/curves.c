#include "tournaments/trainer/curves.h"

#include "protocol/formats/chart.h"
#include "protocol/formats/html.h"
#include "protocol/formats/json.h"

#include <string.h>

enum { SERIES_COUNT = 5 };

static const struct {
    const char *key, *title;
} SERIES[SERIES_COUNT] = {
    {"value_loss", "Value loss, training"},
    {"held_out_value_loss", "Value loss, held-out games"},
    {"policy_loss", "Policy loss, training"},
    {"held_out_policy_loss", "Policy loss, held-out games"},
    {"held_out_agreement", "First choice is the best move, held-out games"},
};

static double series_at(CurvePoint point, int series)
{
    const float values[SERIES_COUNT] = {point.value, point.held_out_value, point.policy,
                                        point.held_out_policy, point.held_out_agreement};
    return values[series];
}

#define TITLE "Training"

static bool is_curves_page(const char *path, const Buffer *head)
{
    (void)path;
    return html_is_page(head->bytes, TITLE) && strstr(head->bytes, "<h1>" TITLE "</h1>");
}

const OutputKind CURVES_KIND = {"a page of training curves", is_curves_page};

void curves_write_page(Buffer *out, const Checkpoint *run)
{
    html_begin_page(out, TITLE);
    for (int series = 0; series < SERIES_COUNT; series++) {
        ChartPoint points[MAX_CURVE_POINTS];
        for (int i = 0; i < run->point_count; i++)
            points[i] =
                (ChartPoint){.x = run->curve[i].epoch, .y = series_at(run->curve[i], series)};
        html_element(out, "h2", SERIES[series].title);
        chart_write_line(out, &(LineChart){.x_label = "Epoch",
                                           .y_label = SERIES[series].key,
                                           .points = points,
                                           .point_count = (int)run->point_count});
    }
    html_end_page(out);
}

void curves_write_point(Buffer *out, CurvePoint point, double positions_per_second, bool is_json)
{
    if (!is_json) {
        buffer_printf(out,
                      "epoch %4.1f  value %.4f (held out %.4f)  policy %.3f (held out %.3f, "
                      "first choice %.1f%%)  %.0f positions/s\n",
                      point.epoch, point.value, point.held_out_value, point.policy,
                      point.held_out_policy, 100 * point.held_out_agreement, positions_per_second);
        return;
    }
    Json json = {.out = out};
    json_begin_object(&json, NULL);
    json_number(&json, "epoch", point.epoch, 2);
    for (int series = 0; series < SERIES_COUNT; series++)
        json_number(&json, SERIES[series].key, series_at(point, series), 5);
    json_number(&json, "positions_per_second", positions_per_second, 0);
    json_end_object(&json);
}
