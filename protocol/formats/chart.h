/* SVG charts for a page from html.h. Values that are not finite are left out. */
#ifndef PROTOCOL_FORMATS_CHART_H
#define PROTOCOL_FORMATS_CHART_H

#include "engine/platform/buffer.h"

typedef struct {
    double x, y;
    bool is_marked; /* Stands out, as a mistake does. Needs `linked_game`. */
} ChartPoint;

/* A labelled horizontal line, such as a bound. */
typedef struct {
    double y;
    const char *label;
} ChartGuide;

typedef struct {
    const char *x_label, *y_label;
    const ChartPoint *points; /* By rising x. A long series is thinned to what can be seen. */
    int point_count;
    const ChartGuide *guides;
    int guide_count;
    double y_min, y_max; /* Equal: fit the points and guides. */
    int linked_game;     /* From 1: each point shows move x of this game on the replay board. */
} LineChart;

void chart_write_line(Buffer *out, const LineChart *chart);

/* A bar with an end that is not finite runs to the chart's edge. */
typedef struct {
    const char *label;
    double value, low, high;
} ErrorBar;

void chart_write_error_bars(Buffer *out, const char *axis_label, const ErrorBar *bars, int count);

#endif
