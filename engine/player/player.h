/* A search and an evaluator at work. The brain, the console and self-play all think through one. */
#ifndef ENGINE_PLAYER_PLAYER_H
#define ENGINE_PLAYER_PLAYER_H

#include "engine/player/prover.h"
#include "engine/player/settings.h"
#include "engine/player/store.h"

typedef struct Player Player;

/* Takes the source over, also when it returns NULL because memory has run out. Cheap: tables are
 * built when first needed. */
Player *player_create(const PlayerSettings *settings, EvaluatorSource source);
void player_destroy(Player *player);

/* Takes effect at the next search. The old table is freed before a new one is made. */
void player_configure(Player *player, const PlayerSettings *settings);

/* As its level allows them. */
const PlayerSettings *player_settings(const Player *player);

/* Takes this source over, in place of the last. */
void player_change_source(Player *player, EvaluatorSource source);

/* Lends the evaluator until the player is next used; reset it first. NULL without memory. */
Evaluator *player_evaluator(Player *player);

/* Lends the solver, whose table is a quarter as large as the search's. NULL without memory. */
Prover *player_prover(Player *player);

/* Analysis then reads and adds to the store, and play takes its moves from it. The caller keeps
 * it. NULL is none. */
void player_use_store(Player *player, Store *store);
Store *player_store(const Player *player);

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
