/* Scores and finished games, put in words for people. */
#ifndef PROTOCOL_FORMATS_APPRAISAL_H
#define PROTOCOL_FORMATS_APPRAISAL_H

#include "engine/platform/buffer.h"
#include "engine/search/request.h"
#include "protocol/formats/names.h"

typedef struct {
    char text[96];
} Phrase;

/* As score_win_rate, but only a proven result is 0 or 1, also after rounding. */
double shown_win_rate(int score);

/* "57.3%", "win" or "loss". */
Phrase score_phrase(int score);

/* Why a move with a mate score wins or loses. */
Phrase proof_phrase(const Position *position, Point move, int score);

/* "five in a row at h8", "double three at h8", "the board is full" and so on. Requires a result. */
Phrase outcome_phrase(const Game *game, GameOutcome outcome);

/* "renju 15x15" */
Phrase board_phrase(Rule rule, const Grid *grid);

/* "Forbidden for Black (!): h8 double three, j9 overline", as a line; nothing without any. */
void write_fouls(Buffer *out, const Grid *grid, Rule rule);

/* Fails, saying how it ended, for a game in which no move can follow. */
bool check_unfinished(const Game *game, Error *error);

/* Sets the record's result and reason to what the moves show. */
void game_note_outcome(Game *game);

#endif
