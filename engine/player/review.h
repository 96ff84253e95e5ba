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

/* What kind of fault a move is. */
typedef enum {
    THEME_NONE,
    THEME_MISSED_WIN,
    THEME_UNMET_THREAT, /* The opponent threatened to win by force, and still does. */
    THEME_ALLOWED_WIN,  /* It loses by force, though no threat was seen before it. */
    THEME_HASTY_ATTACK, /* A four or another threat that did harm. */
    THEME_QUIET_MOVE,
    THEME_FOUL
} Theme;
enum { THEME_COUNT = THEME_FOUL + 1 };

enum { REVIEW_DEFAULT_NODES = 50000 };

/* Both scores are the mover's. */
typedef struct {
    int score;
    Variation best;
    MoveList reply; /* The opponent's best line after the move: its refutation, if it loses. */
    Grade grade;
    Theme theme;
    bool loses_by_force; /* It is proved to lose, and `best` is not. */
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

/* The most that one search of a review takes, by which to size the table. */
Limits review_longest_look(Limits limits);

/* The limits are for a first look at each move; one that may be a fault gets up to 16 times as
 * much. Works from the last move back, until `stop` is set. False when memory has run out. */
bool review_game(Player *player, const Game *game, Limits limits, const atomic_bool *stop,
                 void (*on_move)(void *context, int moves_done), void *context, GameReview *review);

#endif
