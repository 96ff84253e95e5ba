/* Sente as a library. docs/library.md has examples, and the fields of each JSON answer.
 *
 * Text is UTF-8, and a cell is named as "h8". A call that fails returns false or NULL, and the
 * handle's _error function then says why. Nothing is printed. Returned text belongs to the call's
 * first handle, and lasts until that handle next returns text. A handle serves one thread at a
 * time, and handles share nothing. */
#ifndef SENTE_H
#define SENTE_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

const char *sente_version(void);

/* A game with its variations and comments, and a current place in it. */
typedef struct SenteGame SenteGame;

/* An empty freestyle board of 15x15, or NULL when memory has run out. */
SenteGame *sente_game_create(void);
void sente_game_destroy(SenteGame *game);
const char *sente_game_error(const SenteGame *game);

/* JSON: the rules, opening rules, sizes, levels and searches that there are. */
const char *sente_game_catalogue(SenteGame *game);

/* Begins anew: ("renju", "15", "taraguchi") or ("freestyle", "20x15", "none"). */
bool sente_game_start(SenteGame *game, const char *rule, const char *size, const char *opening);

/* Begins anew on the same board, from these stones: ("h8 i9", "h9", "white"). */
bool sente_game_set_up(SenteGame *game, const char *black, const char *white, const char *to_move);

/* Sets "black" or "white" (a name), "comment", "rows", or how files are read: "file_rule",
 * "charset" and "one_game". */
bool sente_game_set(SenteGame *game, const char *name, const char *value);

/* Takes actions, parted by spaces: a cell, "black", "white", "add", a number of fifth moves, "pass"
 * or "resign". If one is refused, none is taken. A new move becomes the last variation. */
bool sente_game_play(SenteGame *game, const char *actions);

/* Takes back one action. Its node goes too, unless moves follow it or it has a comment. */
bool sente_game_undo(SenteGame *game);

/* Steps to a node, by the number that sente_game_tree gives it. The start is 0. */
bool sente_game_go(SenteGame *game, int node);

/* Makes the current line the main one. */
void sente_game_promote(SenteGame *game);

/* Removes the current node and all after it, and steps back. */
bool sente_game_remove(SenteGame *game);

/* NULL while play can go on here; otherwise "black", "white" or "draw". */
const char *sente_game_result(const SenteGame *game);

/* JSON: the stones, the legal moves, the opening's step and the outcome, at the current node. */
const char *sente_game_state(SenteGame *game);

/* JSON: the line through the current node, with the variations that leave it. */
const char *sente_game_tree(SenteGame *game);

/* Reads game `number`, from 1, of a file's bytes in any format that `sente` reads, and steps to the
 * end of its main line. The name is for messages. Returns JSON that says what was assumed. */
const char *sente_game_read(SenteGame *game, const char *name, const void *bytes, size_t size,
                            int number);

/* All of the game, in the format that a name's ending means: ".sgf", ".lib", ".psq" or ".txt".
 * `size` may be NULL. */
const char *sente_game_write(SenteGame *game, const char *name, size_t *size);

/* SGF of only the moves that lead to the current node, without names or comments. */
const char *sente_game_write_line(SenteGame *game);

/* A player and a solver, with their tables. */
typedef struct SenteEngine SenteEngine;

/* At full strength, with a second for each call; or NULL when memory has run out. */
SenteEngine *sente_engine_create(void);
void sente_engine_destroy(SenteEngine *engine);
const char *sente_engine_error(const SenteEngine *engine);

/* Sets a limit ("ms", "nodes" or "depth", where "0" is none), "level", "variety", "seed", "search",
 * "threads", "table_mb" or "weights". */
bool sente_engine_set(SenteEngine *engine, const char *name, const char *value);

/* Hears of progress as JSON, on the thread of the call that is running. Returning false stops that
 * call. It must not use the engine or change the game. */
typedef bool SenteProgress(void *context, const char *json);
void sente_engine_watch(SenteEngine *engine, SenteProgress *progress, void *context);

/* From any thread: the call that is running soon returns what it has so far. */
void sente_engine_stop(SenteEngine *engine);

/* The whole turn of whoever acts, at the engine's level, as actions for sente_game_play. */
const char *sente_think(SenteEngine *engine, const SenteGame *game);

/* These four work at full strength, and answer in JSON. */

/* The best `count` moves with their lines, or every legal move for 0. */
const char *sente_analyze(SenteEngine *engine, const SenteGame *game, int count);

/* Whether the side to move wins by force. `proof` may be NULL, or gets a win's whole tree. */
const char *sente_solve(SenteEngine *engine, const SenteGame *game, SenteGame *proof);

/* What the opponent threatens, and which moves survive it. */
const char *sente_defend(SenteEngine *engine, const SenteGame *game);

/* A judgement of each move up to the current node. The limits are for a first look at each. */
const char *sente_review(SenteEngine *engine, const SenteGame *game);

#ifdef __cplusplus
}
#endif

#endif
