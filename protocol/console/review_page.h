/* The page of `sente review --html`, as data for protocol/web/review.js. */
#ifndef PROTOCOL_CONSOLE_REVIEW_PAGE_H
#define PROTOCOL_CONSOLE_REVIEW_PAGE_H

#include "engine/platform/buffer.h"
#include "engine/player/review.h"
#include "protocol/formats/output.h"

/* All zeros is empty. */
typedef struct {
    int game_count;
    Buffer lines;
} ReviewPage;

void review_page_add(ReviewPage *page, const GameReview *review, const char *title);
bool review_page_save(const ReviewPage *page, const OutputFile *output, Error *error);
void review_page_free(ReviewPage *page);

#endif
