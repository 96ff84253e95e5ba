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

    /* What the record says, which may be more than the moves show: a forfeit, for one. */
    GameResult result;
    char reason[GAME_TEXT_SIZE];
    char names[2][GAME_TEXT_SIZE]; /* By the colour that each player holds. */
} Game;

void game_start(Game *game, Rule rule, int width, int height);

/* Puts a game under an opening rule, as if its stones had been placed by it. False, changing
 * nothing, when they cannot have been placed before the colours were chosen. */
bool game_enter_opening(Game *game, OpeningRule rule);

/* The position after so many moves. After none, it holds the set-up stones. */
Position game_position(const Game *game, int move_count);

/* True without set-up stones and passes. */
bool game_alternates_from_empty(const Game *game);

typedef enum { END_NONE, END_FIVE, END_FOUL, END_FULL_BOARD, END_MOVE_LIMIT, END_RESIGNED } Ending;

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

/* Which choice of colours is still to come, counting from 1; 0 for none, or with a result. */
int game_open_choice(const Game *game);

/* For a game that is not over. */
static inline bool game_allows(const Game *game, Action action)
{
    return opening_allows(&game->opening, action);
}

/* How many stones the actor places in a turn that begins with this allowed action. */
int game_stones_in_turn(const Game *game, Action action);

/* Protocols tell a choice by its number of stones. False when no turn has so many. */
bool game_action_with_stones(const Game *game, int stone_count, Action *action);

typedef enum {
    STONE_ALLOWED,
    STONE_OFF_BOARD,
    STONE_ON_STONE,
    STONE_BEFORE_CHOICE,
    STONE_OUT_OF_ZONE,
    STONE_AVOIDABLE_FOUL /* It may be played, and loses. */
} StoneCheck;

StoneCheck game_check_stone(const Game *game, Point point);

/* The point must be empty, and the opening must allow a stone. */
void game_play(Game *game, Point point, int ms);

/* Takes an allowed action. ACTION_STONE does nothing, since game_play follows it. */
void game_choose(Game *game, Action action);

/* Takes back one stone, choice or resignation. False at the start. */
bool game_undo(Game *game);

/* Goes back to so many moves. The players keep their colours, so going back among the opening's
 * stones ends the opening. */
void game_rewind(Game *game, int move_count);

#endif
