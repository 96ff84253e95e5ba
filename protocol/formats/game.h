/* A game or a problem, as the file formats hold it. */
#ifndef PROTOCOL_FORMATS_GAME_H
#define PROTOCOL_FORMATS_GAME_H

#include "engine/platform/error.h"
#include "engine/rules/position.h"

enum { DEFAULT_SIDE = 15, GAME_TEXT_SIZE = 256 };

typedef enum { RESULT_NONE, RESULT_BLACK_WINS, RESULT_WHITE_WINS, RESULT_DRAW } GameResult;

typedef struct {
    Point point;
    Colour colour; /* Colours alternate, but for a pass in an SGF file. */
    int ms;
} GameMove;

/* Until the colours of a Swap2 game are chosen, its stones belong to neither player. */
typedef enum { SWAP2_NOT_OPEN, SWAP2_FIRST_CHOICE, SWAP2_SECOND_CHOICE } OpenSwap2;

/* Every move lies on an empty point of the board. Moves may go on after a five or a foul. */
typedef struct {
    Rule rule;
    Grid setup;     /* The size, and the stones that were there before the first move. */
    Colour to_move; /* After the last move. */
    int move_count;
    int opening_length; /* How many of the moves were given, not chosen by the players. */
    GameMove moves[MAX_POINTS];
    OpenSwap2 open_swap2; /* The choice to come. Black's name is then the opener's. */
    GameResult result;
    char names[2][GAME_TEXT_SIZE]; /* By colour; fill these three with utf8_copy_line. */
    char reason[GAME_TEXT_SIZE];   /* Why it ended. */
} Game;

/* The rule and size for a file that states none or, where forced, whatever it states. */
typedef struct {
    Rule rule;
    int width, height;
    bool forces_rule, forces_size;
} GameDefaults;

static inline GameDefaults game_defaults(void)
{
    return (GameDefaults){.rule = RULE_FREESTYLE, .width = DEFAULT_SIDE, .height = DEFAULT_SIDE};
}

static inline GameResult result_won_by(Colour colour)
{
    return colour == BLACK ? RESULT_BLACK_WINS : RESULT_WHITE_WINS;
}

/* "Black wins", "White wins", "draw" or "unfinished". */
const char *result_name(GameResult result);

void game_start(Game *game, Rule rule, int width, int height);

/* The stones outside the position's moves become set-up stones. */
void game_from_position(Game *game, const Position *position);

/* Adds a move of the side to move. Fails for a point that is occupied or off the board. */
bool game_play(Game *game, Point point, int ms, Error *error);

/* The position after so many moves. */
void game_position(const Game *game, int move_count, Position *position);

/* True without set-up stones and passes. */
bool game_alternates_from_empty(const Game *game);

typedef struct {
    GameResult result;
    int move_count;  /* Up to and including the move that ended it. */
    Verdict verdict; /* Of that move. */
} GameOutcome;

/* Replays the moves up to the first five or foul. Without one, a full board is a draw, and so is a
 * renju game whose moves leave 25 points or fewer, as at Gomocup. Set-up stones do not count toward
 * that limit, since a problem may need the whole board. */
GameOutcome game_outcome(const Game *game);

/* Finds the rule in free text, such as SGF's RU or the name of a Gomocup league. */
bool game_rule_from_text(const char *text, Rule *rule);

#endif
