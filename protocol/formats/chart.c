#include "protocol/formats/chart.h"

#include "engine/platform/utf8.h"
#include "protocol/formats/html.h"

#include <math.h>
#include <string.h>

/* In the units of the SVG's view box. */
enum {
    WIDTH = 560,
    LINE_HEIGHT = 280,
    LINE_LEFT = 56,
    NAMES_WIDTH = 170,
    RIGHT = WIDTH - 16,
    TOP = 14,
    AXIS_HEIGHT = 42,
    BAR_HEIGHT = 26
};
enum { MAX_DRAWN_POINTS = 1000, MAX_NAME_BYTES = 24, MAX_TICKS = 6 };

/* Maps the values from `low` to `high` onto the coordinates from `start` to `end`. */
typedef struct {
    double low, high;
    double start, end;
} Axis;

static Axis empty_axis(double start, double end)
{
    return (Axis){INFINITY, -INFINITY, start, end};
}

static void axis_include(Axis *axis, double value)
{
    if (isfinite(value)) {
        axis->low = fmin(axis->low, value);
        axis->high = fmax(axis->high, value);
    }
}

/* Adds a margin, as a share of the range, and gives a range to an axis that has none. */
static void axis_settle(Axis *axis, double margin)
{
    if (axis->low > axis->high)
        axis->low = axis->high = 0;
    const double range = axis->high - axis->low;
    const double extra = range > 1e-9 ? range * margin : 1;
    axis->low -= extra;
    axis->high += extra;
}

static double axis_place(const Axis *axis, double value)
{
    const double share = (value - axis->low) / (axis->high - axis->low);
    return axis->start + fmin(fmax(share, 0), 1) * (axis->end - axis->start);
}

typedef struct {
    int count;
    double values[MAX_TICKS + 1];
} Ticks;

/* Round values: multiples of 1, 2 or 5 times a power of ten. */
static Ticks axis_ticks(const Axis *axis, double smallest_step)
{
    const double rough = fmax((axis->high - axis->low) / MAX_TICKS, smallest_step);
    const double power = pow(10, floor(log10(rough)));
    double step = 10 * power;
    static const double FACTORS[] = {5, 2, 1};
    for (int i = 0; i < 3 && FACTORS[i] * power >= rough; i++)
        step = FACTORS[i] * power;

    Ticks ticks = {0};
    const double first = ceil(axis->low / step);
    while (ticks.count <= MAX_TICKS && (first + ticks.count) * step <= axis->high + step * 1e-6) {
        ticks.values[ticks.count] = (first + ticks.count) * step;
        ticks.count++;
    }
    return ticks;
}

static void write_rule(Buffer *out, const char *style, double x1, double y1, double x2, double y2)
{
    buffer_printf(out, "<path class=\"%s\" d=\"M%.1f %.1fL%.1f %.1f\"/>", style, x1, y1, x2, y2);
}

static void write_label(Buffer *out, double x, double y, const char *anchor, const char *text)
{
    buffer_printf(out, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">", x, y, anchor);
    html_text(out, text ? text : "");
    buffer_add(out, "</text>\n");
}

static void write_tick_label(Buffer *out, double x, double y, const char *anchor, double value)
{
    buffer_printf(out, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">%.9g</text>\n", x, y, anchor,
                  value);
}

/* Opens the chart, with its horizontal axis under `bottom`. */
static void begin_chart(Buffer *out, const Axis *x, double smallest_step, int bottom,
                        const char *label)
{
    buffer_printf(out, "<svg class=\"chart\" viewBox=\"0 0 %d %d\">\n", WIDTH,
                  bottom + AXIS_HEIGHT);
    const Ticks ticks = axis_ticks(x, smallest_step);
    for (int i = 0; i < ticks.count; i++) {
        const double place = axis_place(x, ticks.values[i]);
        write_rule(out, "grid", place, TOP, place, bottom);
        write_tick_label(out, place, bottom + 16, "middle", ticks.values[i]);
    }
    write_label(out, (x->start + x->end) / 2, bottom + 35, "middle", label);
}

static void write_y_axis(Buffer *out, const LineChart *chart, const Axis *y)
{
    const Ticks ticks = axis_ticks(y, 0);
    for (int i = 0; i < ticks.count; i++) {
        const double place = axis_place(y, ticks.values[i]);
        write_rule(out, "grid", LINE_LEFT, place, RIGHT, place);
        write_tick_label(out, LINE_LEFT - 6, place + 4, "end", ticks.values[i]);
    }
    buffer_add(out, "<g transform=\"rotate(-90)\">");
    write_label(out, -(y->start + y->end) / 2, 12, "middle", chart->y_label);
    buffer_add(out, "</g>\n");
    for (int i = 0; i < chart->guide_count; i++) {
        if (!isfinite(chart->guides[i].y))
            continue;
        const double place = axis_place(y, chart->guides[i].y);
        write_rule(out, "guide", LINE_LEFT, place, RIGHT, place);
        write_label(out, LINE_LEFT + 6, place - 4, "start", chart->guides[i].label);
    }
}

static bool is_drawable(const ChartPoint *point)
{
    return isfinite(point->x) && isfinite(point->y);
}

static void write_series(Buffer *out, const LineChart *chart, const Axis *x, const Axis *y)
{
    const int stride = chart->point_count / MAX_DRAWN_POINTS + 1;
    buffer_add(out, "<polyline class=\"series\" points=\"");
    for (int i = 0; i < chart->point_count; i++) {
        const ChartPoint *point = &chart->points[i];
        if (is_drawable(point) && (i % stride == 0 || i == chart->point_count - 1))
            buffer_printf(out, "%.1f,%.1f ", axis_place(x, point->x), axis_place(y, point->y));
    }
    buffer_add(out, "\"/>\n");
}

static void write_links(Buffer *out, const LineChart *chart, const Axis *x, const Axis *y)
{
    for (int i = 0; i < chart->point_count; i++) {
        const ChartPoint *point = &chart->points[i];
        if (!is_drawable(point))
            continue;
        const double left = axis_place(x, point->x - 0.5);
        buffer_printf(out,
                      "<a href=\"#game-%d-%.0f\" tabindex=\"-1\"><title>%.0f: %.0f</title>"
                      "<rect x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"%.1f\"/>",
                      chart->linked_game, point->x, point->x, point->y, left, TOP,
                      axis_place(x, point->x + 0.5) - left, y->start - TOP);
        if (point->is_marked)
            buffer_printf(out, "<circle class=\"marked\" cx=\"%.1f\" cy=\"%.1f\" r=\"4\"/>",
                          axis_place(x, point->x), axis_place(y, point->y));
        buffer_add(out, "</a>\n");
    }
}

void chart_write_line(Buffer *out, const LineChart *chart)
{
    Axis x = empty_axis(LINE_LEFT, RIGHT);
    Axis y = empty_axis(LINE_HEIGHT - AXIS_HEIGHT, TOP);
    bool has_whole_xs = true;
    for (int i = 0; i < chart->point_count; i++) {
        axis_include(&x, chart->points[i].x);
        axis_include(&y, chart->points[i].y);
        has_whole_xs = has_whole_xs && chart->points[i].x == floor(chart->points[i].x);
    }
    for (int i = 0; i < chart->guide_count; i++)
        axis_include(&y, chart->guides[i].y);
    axis_settle(&x, 0);
    axis_settle(&y, 0.08);
    if (chart->y_min < chart->y_max) {
        y.low = chart->y_min;
        y.high = chart->y_max;
    }

    begin_chart(out, &x, has_whole_xs ? 1 : 0, LINE_HEIGHT - AXIS_HEIGHT, chart->x_label);
    write_y_axis(out, chart, &y);
    write_series(out, chart, &x, &y);
    if (chart->linked_game > 0)
        write_links(out, chart, &x, &y);
    buffer_add(out, "</svg>\n");
}

static void write_bar_name(Buffer *out, const char *name, double y)
{
    char shown[MAX_NAME_BYTES];
    utf8_copy_line(shown, sizeof shown, name);
    buffer_printf(out, "<text class=\"name\" x=\"%d\" y=\"%.1f\" text-anchor=\"end\">",
                  NAMES_WIDTH - 10, y + 4);
    html_text(out, shown);
    if (strlen(shown) < strlen(name))
        buffer_add(out, "&#8230;");
    html_element(out, "title", name);
    buffer_add(out, "</text>\n");
}

static void write_bar(Buffer *out, const ErrorBar *bar, const Axis *x, double y)
{
    const double left = isfinite(bar->low) ? axis_place(x, bar->low) : x->start;
    const double right = isfinite(bar->high) ? axis_place(x, bar->high) : x->end;
    write_bar_name(out, bar->label, y);
    write_rule(out, "series", left, y, right, y);
    if (isfinite(bar->low))
        write_rule(out, "series", left, y - 5, left, y + 5);
    if (isfinite(bar->high))
        write_rule(out, "series", right, y - 5, right, y + 5);
    if (isfinite(bar->value))
        buffer_printf(out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"4\"><title>%.1f</title></circle>\n",
                      axis_place(x, bar->value), y, bar->value);
}

void chart_write_error_bars(Buffer *out, const char *axis_label, const ErrorBar *bars, int count)
{
    Axis x = empty_axis(NAMES_WIDTH, RIGHT);
    for (int i = 0; i < count; i++) {
        axis_include(&x, bars[i].low);
        axis_include(&x, bars[i].value);
        axis_include(&x, bars[i].high);
    }
    axis_settle(&x, 0.08);
    begin_chart(out, &x, 0, TOP + count * BAR_HEIGHT, axis_label);
    for (int i = 0; i < count; i++)
        write_bar(out, &bars[i], &x, TOP + (i + 0.5) * BAR_HEIGHT);
    buffer_add(out, "</svg>\n");
}
