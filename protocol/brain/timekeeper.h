/* Turns what a manager says about time, and what it leaves out, into a search's limits. */
#ifndef PROTOCOL_BRAIN_TIMEKEEPER_H
#define PROTOCOL_BRAIN_TIMEKEEPER_H

#include "engine/search/request.h"

/* All zeros until the manager speaks. */
typedef struct {
    int64_t turn_ms;  /* 0 for no limit. */
    int64_t match_ms; /* 0 for no limit. */
    int64_t increment_ms;
    bool is_called_unlimited; /* timeout_match has been sent as 0. */

    bool has_report;      /* time_left has been sent for this game. */
    bool is_report_fresh; /* No move has been made since. */
    int64_t reported_ms;
    int64_t spent_us;    /* Since the report or the game's start, less increments. */
    int64_t gains_ms[2]; /* By how much the last two reports exceeded our own reckoning. */

    bool has_gain;      /* That of the next move is among them. */
    int64_t overlap_us; /* The part of `spent_us` that passed before the report was taken up. */

    int64_t started_us, answered_us; /* Of the last search; 0 before the first. */
} Timekeeper;

/* INFO timeout_turn, timeout_match, time_increment and time_left. */
typedef enum { TIME_TURN, TIME_MATCH, TIME_INCREMENT, TIME_LEFT, TIME_KEY_COUNT } TimeKey;

void timekeeper_set(Timekeeper *keeper, TimeKey key, int64_t ms, int64_t read_us);
void timekeeper_start_game(Timekeeper *keeper);

/* The time limits of a request that arrived at `read_us`. */
Limits timekeeper_limits(const Timekeeper *keeper, int64_t read_us);

/* Charges a search that ran under these limits. */
void timekeeper_charge(Timekeeper *keeper, const Limits *limits, int64_t now_us);

#endif
