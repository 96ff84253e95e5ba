/* Self-play records. Each game carries its own header and checksum, so files can be appended to
 * and concatenated, and damage costs only the games that it touches. */
#ifndef EVAL_TRAIN_RECORD_H
#define EVAL_TRAIN_RECORD_H

#include "engine/rules/rules.h"

#include <stddef.h>

enum {
    RECORD_VERSION = 2, /* Version 1 has no branches. */
    RECORD_HEADER_BYTES = 16,
    RECORD_MAX_BYTES = RECORD_HEADER_BYTES + 4 * MAX_POINTS + 4
};

/* A branch is a few moves from a position that a search evaluated, and has no result. */
typedef enum { RECORD_WHITE_WON, RECORD_DRAWN, RECORD_BLACK_WON, RECORD_BRANCH } RecordResult;

typedef struct {
    Point played;
    Point best; /* The search's choice, and its score. Meaningless in the opening. */
    int score;
} RecordMove;

/* Black moves first. */
typedef struct {
    Rule rule;
    int width, height;
    RecordResult result;
    uint32_t id; /* Drawn from the seed; it decides whether the game is held out. */
    int opening_count;
    int move_count; /* The opening's included. */
    RecordMove moves[MAX_POINTS];
} Record;

static inline bool record_is_branch(const Record *record)
{
    return record->result == RECORD_BRANCH;
}

typedef enum { RECORD_READ, RECORD_DAMAGED, RECORD_OTHER_VERSION } RecordStatus;

/* Returns how many bytes it wrote. */
size_t record_encode(const Record *record, uint8_t bytes[RECORD_MAX_BYTES]);

/* True when these bytes, however few, begin as a game does. */
bool record_may_start(const uint8_t *bytes, size_t size);

/* Reads the game at the start of `bytes`. `used` is its length or, after a failure, the distance
 * to the next byte where a game might start; at least 1 unless `size` is 0. */
RecordStatus record_decode(const uint8_t *bytes, size_t size, Record *record, size_t *used);

#endif
