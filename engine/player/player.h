/* A search and an evaluator at work. The brain, the console and self-play all think through one. */
#ifndef ENGINE_PLAYER_PLAYER_H
#define ENGINE_PLAYER_PLAYER_H

#include "engine/evaluator.h"
#include "engine/search/params.h"
#include "engine/search/request.h"

#include <stddef.h>

enum { MAX_LEVEL = 10 };

/* How freely it chooses among nearly equal moves. */
typedef enum { VARIETY_FIXED, VARIETY_MODERATE, VARIETY_RICH } Variety;

/* All zeros is full strength on one thread, with a small table. */
typedef struct {
    EvaluatorKind evaluator;
    size_t table_bytes; /* An upper bound: the table shrinks if the system refuses it. */
    int threads;
    const Params *params; /* For tuning, and kept by the caller; NULL for the defaults. */
    int level;            /* From 1 to MAX_LEVEL, which like 0 is full strength. */
    Variety variety;
    uint64_t seed; /* For the variety. */
} PlayerSettings;

typedef struct Player Player;

/* Takes the source over, also when it returns NULL because memory has run out. Cheap: tables are
 * built when first needed. */
Player *player_create(const PlayerSettings *settings, EvaluatorSource source);
void player_destroy(Player *player);

/* Takes effect at the next search. The old table is freed before a new one is made. */
void player_configure(Player *player, const PlayerSettings *settings);

/* Takes this source over, in place of the last. */
void player_change_source(Player *player, EvaluatorSource source);

/* Lends the evaluator until the player is next used; reset it first. NULL without memory. */
Evaluator *player_evaluator(Player *player);

/* Forgets all that earlier searches learned. */
void player_forget(Player *player);

/* As player_forget, before a search of this position within these limits. Under a time limit it
 * also builds the table and the rule's network now, which would use up a short search. */
void player_start_afresh(Player *player, const Position *position, Limits limits);

/* Finds a move in any position with an empty point: a legal one, unless all are forbidden. Fives
 * already on the board are ignored. False when the board is full or memory has run out. */
bool player_think(Player *player, const Position *position, const SearchRequest *request,
                  SearchResult *result);

#endif
