/* What the formats of games share. */
#ifndef PROTOCOL_FORMATS_GAME_H
#define PROTOCOL_FORMATS_GAME_H

#include "engine/game/game.h"
#include "engine/platform/error.h"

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

/* Adds a file's move, for the side to move. Fails for a point that is occupied or off the board. */
bool game_record_move(Game *game, Point point, int ms, Error *error);

/* Which choice of colours is still to come, counting from 1; 0 for none. */
int game_open_choice(const Game *game);

/* Finds the rule in free text, such as SGF's RU or the name of a Gomocup league. */
bool game_rule_from_text(const char *text, Rule *rule);

#endif
