#include "protocol/brain/display.h"

#include "engine/platform/clock.h"

/* Until then the moves go by too fast to be seen, and would only flood the GUI. */
enum { FIRST_MOVE_MARK_US = 100000 };

static void mark(const Display *display, const char *kind, Point point)
{
    reply(&display->output, "MESSAGE REALTIME %s %d,%d", kind, point.x, point.y);
}

static void mark_move(void *context, Point move, RootProgress progress)
{
    Display *display = context;
    if (clock_now_us() - display->started_us >= FIRST_MOVE_MARK_US)
        mark(display, progress == ROOT_MOVE_BEGUN ? "POS" : "DONE", move);
    if (progress == ROOT_MOVE_LOSES && !display->is_marked_lost[move.y][move.x]) {
        display->is_marked_lost[move.y][move.x] = true;
        mark(display, "LOSE", move);
    }
}

static void mark_best(const Display *display, const Variation *best)
{
    reply(&display->output, "MESSAGE REALTIME REFRESH");
    mark(display, "BEST", best->line.points[0]);
    reply(&display->output, "MESSAGE REALTIME VAL %d", best->score);
    reply(&display->output, "MESSAGE REALTIME PV %s", reply_line_text(best, display->labels).text);
}

static void label_move(const Output *output, const SearchResult *result, int index)
{
    const Variation *variation = &result->variations[index];
    reply(output, "INFO PV %d", index);
    reply(output, "INFO NUMPV %d", result->count);
    reply(output, "INFO DEPTH %d", result->depth);
    reply(output, "INFO EVAL %s", reply_score_text(variation->score).text);
    reply(output, "INFO WINRATE %.4f", score_win_rate(variation->score));
    reply_points(output, "INFO BESTLINE ", variation->line.points, variation->line.count);
    reply(output, "INFO PV DONE");
}

static void show_iteration(void *context, const SearchResult *result)
{
    const Display *display = context;
    if (display->details & DETAIL_MARKS)
        mark_best(display, &result->variations[0]);
    for (int i = 0; (display->details & DETAIL_LABELS) && i < result->count; i++)
        label_move(&display->output, result, i);
}

void display_attach(Display *display, Output output, Labels labels, int details,
                    SearchRequest *request)
{
    *display = (Display){.output = output,
                         .labels = labels,
                         .details = details,
                         .started_us = clock_now_us(),
                         .watcher = {mark_move, display}};
    if (details != 0) {
        request->on_iteration = show_iteration;
        request->context = display;
    }
    if (details & DETAIL_MARKS)
        request->watcher = &display->watcher;
}
