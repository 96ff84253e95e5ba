/* Yixin-Board's live view of a search: marks on its board, and the fork's labels for each move. */
#ifndef PROTOCOL_BRAIN_DISPLAY_H
#define PROTOCOL_BRAIN_DISPLAY_H

#include "protocol/brain/reply.h"

/* The bits of INFO show_detail. */
typedef enum { DETAIL_MARKS = 1, DETAIL_LABELS = 2 } Detail;

typedef struct {
    Output output;
    Labels labels;
    int details;
    int64_t started_us;
    RootWatcher watcher;
    bool is_marked_lost[MAX_SIDE][MAX_SIDE];
} Display;

/* Makes the request report to the display, which must stay in place until the search ends. With no
 * details it shows nothing. */
void display_attach(Display *display, Output output, Labels labels, int details,
                    SearchRequest *request);

#endif
