/* One game: its moves, whose turn it is, what they may do, and how it ended. A plain value, which
 * may be copied. */
#ifndef ENGINE_GAME_GAME_H
#define ENGINE_GAME_GAME_H

#include "engine/game/opening.h"
#include "engine/rules/position.h"

enum { DEFAULT_SIDE = 15, GAME_TEXT_SIZE = 256 };

typedef enum { RESULT_NONE, RESULT_BLACK_WINS, RESULT_WHITE_WINS, RESULT_DRAW } GameResult;

typedef struct {
    /* After the last move. A pass shows as one colour moving twice. A record's moves may go on
     * after a five or a foul. */
    Position position;
    int ms[MAX_POINTS]; /* The time that each move took. */
    int opening_length; /* How many of the moves were given, or placed under an opening rule. */
    Opening opening;
    int draw_after; /* Moves; 0 for the rule's own limit, and MAX_POINTS for none. */
    bool has_resigned;
    bool has_passed_twice; /* Each player has, after the last stone. */

    /* What the record says, which may be more than the moves show: a forfeit, for one. */
    GameResult result;
    char reason[GAME_TEXT_SIZE];
    char names[2][GAME_TEXT_SIZE]; /* By the colour that each player holds. */
} Game;

void game_start(Game *game, Rule rule, int width, int height);

/* The position after so many moves. After none, it holds the set-up stones. */
Position game_position(const Game *game, int move_count);

/* True without set-up stones and passes. */
bool game_alternates_from_empty(const Game *game);

typedef enum {
    END_NONE,
    END_FIVE,
    END_FOUL,
    END_FULL_BOARD,
    END_MOVE_LIMIT,
    END_RESIGNED,
    END_PASSES
} Ending;

typedef struct {
    GameResult result;
    Ending ending;
    int move_count;  /* Up to and including the move that ended it. */
    Verdict verdict; /* Of that move. */
} GameOutcome;

/* Replays the moves by the plain rules, up to the first five or foul. Renju's own limit is
 * Gomocup's: a draw when the moves leave 25 points. Set-up stones do not count toward a limit,
 * since a problem may need the whole board. */
GameOutcome game_outcome(const Game *game);

static inline bool game_is_over(const Game *game)
{
    return game_outcome(game).ending != END_NONE;
}

static inline GameResult result_won_by(Colour colour)
{
    return colour == BLACK ? RESULT_BLACK_WINS : RESULT_WHITE_WINS;
}

/* True once the players have their colours for good, and take turns. */
static inline bool game_is_in_free_play(const Game *game)
{
    return !opening_step(&game->opening);
}

/* Who acts next. */
Role game_actor(const Game *game);

/* Which choice of Swap2 is still to come, counting from 1; 0 for none, or with a result. */
int game_open_choice(const Game *game);

/* For a game that is not over. */
bool game_allows(const Game *game, Action action);
bool game_may_declare(const Game *game, int number);

/* How many points the actor names in a turn that begins with this allowed action: stones, offers,
 * or the offer kept and the next stone. */
int game_stones_in_turn(const Game *game, Action action);

/* The step at which such a turn ends by declaring a number of the actor's choice, or NULL. */
const OpeningStep *game_declaration_in_turn(const Game *game, Action action);

/* Protocols tell an opening's choice by its number of points. False when no turn has so many. */
bool game_action_with_stones(const Game *game, int stone_count, Action *action);

typedef enum {
    STONE_ALLOWED,
    STONE_OFF_BOARD,
    STONE_ON_STONE,
    STONE_BEFORE_CHOICE,
    STONE_OUT_OF_ZONE,
    STONE_LIKE_AN_OFFER, /* It has been offered, or its twin has. */
    STONE_NOT_OFFERED,
    STONE_AVOIDABLE_FOUL /* It may be played, and loses. */
} StoneCheck;

/* Both take the point as the step does: as a stone, an offer or the offer kept. To be played it
 * must be empty, and the step must take a point. Only a move of free play keeps its time, since a
 * turn of an opening may place several stones. */
StoneCheck game_check_stone(const Game *game, Point point);
void game_play(Game *game, Point point, int ms);

/* The points that are STONE_ALLOWED, row by row. */
void game_list_allowed(const Game *game, MoveList *points);

/* Takes an allowed action. One that needs a point does nothing, since game_play follows it, and
 * ACTION_DECLARE is of the fewest offers allowed. */
void game_choose(Game *game, Action action);

/* Requires game_may_declare. */
void game_declare(Game *game, int number);

/* All that one player does before the other acts. */
typedef struct {
    Action action;   /* The first. */
    MoveList stones; /* The points, in order. */
    int declared;    /* For game_declaration_in_turn; otherwise 0. */
} GameTurn;

/* Requires an allowed action, and as many points as it calls for. It stops at a point that may not
 * be played, and returns how many were; or else at a number that may not be declared. */
int game_take_turn(Game *game, const GameTurn *turn, int ms);

/* Takes back one action or a resignation. False at the start. */
bool game_undo(Game *game);

/* Goes back to so many moves. Among the opening's stones, the choices that followed are open again.
 */
void game_rewind(Game *game, int move_count);

#endif
