/* A judgement of each move of a game. */
#ifndef PROTOCOL_CONSOLE_GAME_REVIEW_H
#define PROTOCOL_CONSOLE_GAME_REVIEW_H

#include "protocol/formats/game.h"
#include "protocol/player.h"
#include "protocol/terminal/progress.h"

typedef enum {
    GRADE_OPENING,
    GRADE_BEST,
    GRADE_GOOD,
    GRADE_INACCURACY,
    GRADE_MISTAKE,
    GRADE_BLUNDER,
    GRADE_MISSED_WIN,
    GRADE_FORBIDDEN
} Grade;
enum { GRADE_COUNT = GRADE_FORBIDDEN + 1 };

/* Both scores are the mover's. */
typedef struct {
    int score;
    Variation best;
    Grade grade;
} MoveReview;

typedef struct {
    Game game; /* Without any moves after its end, and with the result that they give. */
    int first; /* The moves before this index are not reviewed; 0 unless it was stopped. */
    MoveReview moves[MAX_POINTS];
} GameReview;

static inline bool grade_is_fault(Grade grade)
{
    return grade >= GRADE_INACCURACY;
}

const char *grade_name(Grade grade);

/* The limits are for each move. Works from the last move back, until `stop` is set. False when
 * memory has run out. */
bool review_game(Player *player, const Game *game, Limits limits, const atomic_bool *stop,
                 Progress *progress, GameReview *review);

/* From 0 to 1, after the move with this index. */
double review_black_win_rate(const GameReview *review, int index);

/* For a fault: the better move, in words and as a mark. */
typedef struct {
    char text[160];
    bool has_mark;
    Point mark;
} Advice;

Advice review_advice(const GameReview *review, int index);

#endif
