#include "tournaments/trainer/curves.h"

#include "protocol/formats/html_report.h"

#include <math.h>

static bool is_curves_page(const char *path, const Buffer *head)
{
    (void)path;
    return html_report_is_kind(head, HTML_TRAINING);
}

const OutputKind CURVES_KIND = {"a page of training curves", .recognises = is_curves_page};

void curves_write_page(Buffer *out, const Checkpoint *run)
{
    Buffer lines = {0};
    for (int i = 0; i < run->point_count; i++)
        curves_write_point(&lines, run->curve[i], NAN, true);
    html_report_write(out, HTML_TRAINING, "Training", &lines);
    buffer_free(&lines);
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
    json_number(&json, "value_loss", point.value, 5);
    json_number(&json, "held_out_value_loss", point.held_out_value, 5);
    json_number(&json, "policy_loss", point.policy, 5);
    json_number(&json, "held_out_policy_loss", point.held_out_policy, 5);
    json_number(&json, "held_out_agreement", point.held_out_agreement, 5);
    json_number(&json, "positions_per_second", positions_per_second, 0);
    json_end_object(&json);
}
