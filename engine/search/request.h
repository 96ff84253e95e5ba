/* What a search is asked, and what it answers. */
#ifndef ENGINE_SEARCH_REQUEST_H
#define ENGINE_SEARCH_REQUEST_H

#include "engine/rules/position.h"
#include "engine/score.h"

#include <stdatomic.h>

enum { MAX_LINE_LENGTH = 64, MAX_SEARCH_THREADS = 64 };

/* Zero means no limit in every field, so "at once" is a `turn_ms` of 1. */
typedef struct {
    int64_t turn_ms;
    int64_t clock_ms; /* Left for the rest of the game; at least 1 when there is a game clock. */
    int64_t increment_ms;
    int64_t nodes;
    int depth;
    int64_t started_us; /* When the time began to run, by clock_now_us; 0 for now. */
} Limits;

typedef struct {
    int score;
    MoveList line;  /* From 1 to MAX_LINE_LENGTH moves. */
    int64_t visits; /* The playouts that began with the move; 0 from a search that has none. */
} Variation;

typedef struct {
    int depth;
    int64_t nodes;
    int64_t elapsed_us;
    int count;                   /* At least 1. */
    const Variation *variations; /* Best first. Valid until the next search. */
} SearchResult;

typedef enum { ROOT_MOVE_BEGUN, ROOT_MOVE_DONE, ROOT_MOVE_LOSES } RootProgress;

/* Hears of each root move before and after it is searched, on the caller's thread. */
typedef struct {
    void (*on_move)(void *context, Point move, RootProgress progress);
    void *context;
} RootWatcher;

/* All zeros asks for the best move with no limit. */
typedef struct {
    Limits limits;
    int variation_count; /* How many best moves to score exactly; 0 means 1. */
    bool considers_all;  /* Every legal point is a root move, also far or losing ones. */
    bool is_analysis;    /* Searches on when the move is forced, to learn its score. */
    /* NULL, or root moves to leave out unless no other is left. Each lies within MAX_SIDE. */
    const MoveList *excluded;
    const atomic_bool *stop; /* Another thread sets it to end the search at once. */
    void (*on_iteration)(void *context, const SearchResult *result); /* On the caller's thread. */
    void *context;
    const RootWatcher *watcher;
} SearchRequest;

#endif
