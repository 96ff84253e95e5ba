/* A judgement of each move of a game. */
#ifndef ENGINE_PLAYER_REVIEW_H
#define ENGINE_PLAYER_REVIEW_H

#include "engine/game/game.h"
#include "engine/player/player.h"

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
    Game game; /* Without any moves after its end. */
    int first; /* The moves before this index are not reviewed; 0 unless it was stopped. */
    MoveReview moves[MAX_POINTS];
} GameReview;

static inline bool grade_is_fault(Grade grade)
{
    return grade >= GRADE_INACCURACY;
}

/* The limits are for each move. Works from the last move back, until `stop` is set. False when
 * memory has run out. */
bool review_game(Player *player, const Game *game, Limits limits, const atomic_bool *stop,
                 void (*on_move)(void *context, int moves_done), void *context, GameReview *review);

#endif
