/* What rules, colours, results, fouls and board sizes are called. */
#ifndef PROTOCOL_FORMATS_NAMES_H
#define PROTOCOL_FORMATS_NAMES_H

#include "engine/game/game.h"
#include "engine/platform/error.h"

/* "freestyle", "standard", "renju", "caro" or "caro6". */
const char *rule_name(Rule rule);

/* The `INFO rule` number: 0, 1, 4, 9 or 8. */
int rule_number(Rule rule);

/* Takes a name, in either case, or a number. */
bool rule_parse(const char *text, Rule *rule, Error *error);

/* Takes "15", or a width and a height as "20x15" or "20:15". */
bool size_parse(const char *text, int *width, int *height, Error *error);

/* "Black" or "White". */
const char *colour_name(Colour colour);

/* "Black wins", "White wins", "draw" or "unfinished". */
const char *result_name(GameResult result);

/* "overline", "double four" or "double three"; NULL for a verdict that is no foul. */
const char *foul_name(Verdict verdict);

#endif
