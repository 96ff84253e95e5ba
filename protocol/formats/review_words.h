/* A review's findings, in words. */
#ifndef PROTOCOL_FORMATS_REVIEW_WORDS_H
#define PROTOCOL_FORMATS_REVIEW_WORDS_H

#include "engine/player/review.h"

/* For a fault: what it allows and what was better, and the better move as a mark. */
typedef struct {
    char text[256];
    bool has_mark;
    Point mark;
} Advice;

Advice review_advice(const GameReview *review, int index);

const char *grade_name(Grade grade);

/* "unmet-threat", and "left a threat unanswered". NULL for THEME_NONE. */
const char *theme_name(Theme theme);
const char *theme_phrase(Theme theme);

#endif
