/* A tournament under way. */
#ifndef TOURNAMENTS_ARENA_MATCH_MATCH_H
#define TOURNAMENTS_ARENA_MATCH_MATCH_H

#include "engine/platform/thread.h"
#include "protocol/terminal/progress.h"
#include "tournaments/arena/match/book.h"
#include "tournaments/arena/match/identity.h"
#include "tournaments/arena/report/report.h"

typedef struct {
    /* Fixed while games are played. */
    MatchOptions options;
    Tournament tournament;
    Book book;
    Identity identity;
    int64_t checksums[MAX_ENGINES];
    atomic_bool stop;

    /* Guarded by the monitor. */
    Monitor *monitor;
    Standing *standing;
    Folder folder;
    Digest digest; /* Empty without a folder. */
    Exports exports;
    Journal messages, log, samples;
    Sampler sampler;
    int next_slot, next_number;
    int busy_workers;
    int share_done, share_size; /* Of this shard's games. */
    Progress progress;
    int64_t next_refresh_us;
    bool has_news; /* For results.json and report.html. */
    bool has_missed_refresh;
    KeyMap shown_errors; /* By engine and text. */
    int shown_error_counts[MAX_ENGINES];
    Buffer text;
    int drawn_lines; /* Of the watched board, while it is the last thing on the terminal. */
    bool has_failed;
    Error failure;
} Match;

/* Given its options: reads the openings, tries the engines and takes up the folder's games. Free
 * the match after a failure too. */
bool match_prepare(Match *match, Error *error);
void match_free(Match *match);

/* Plays until no game is left, the SPRT has decided, an interrupt comes or `has_failed` is set. */
void match_play(Match *match);

#endif
