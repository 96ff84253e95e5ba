/* What rules, colours, results, fouls and board sizes are called. */
#ifndef PROTOCOL_FORMATS_NAMES_H
#define PROTOCOL_FORMATS_NAMES_H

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

/* "freestyle", "standard", "renju", "caro" or "caro6". */
const char *rule_name(Rule rule);

/* The `INFO rule` number: 0, 1, 4, 9 or 8. */
int rule_number(Rule rule);

/* Takes a name, in either case, or a number. */
bool rule_parse(const char *text, Rule *rule, Error *error);

/* Finds the rule in free text, such as SGF's RU or the name of a Gomocup league. */
bool rule_find_in_text(const char *text, Rule *rule);

/* Takes "15", or a width and a height as "20x15" or "20:15". */
bool size_parse(const char *text, int *width, int *height, Error *error);

/* "Black" or "White". */
const char *colour_name(Colour colour);

/* "Black wins", "White wins", "draw" or "unfinished". */
const char *result_name(GameResult result);

/* "overline", "double four" or "double three"; NULL for a verdict that is no foul. */
const char *foul_name(Verdict verdict);

#endif
