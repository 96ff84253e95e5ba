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
    bool has_own_rule; /* `rule` is the person's choice, and outranks a format's usual one. */
    Rows rows;
    const char *charset; /* Of text that declares none; NULL for UTF-8. */
    bool is_one_game;    /* The lines of a move list go on from each other. */
} GameDefaults;

static inline GameDefaults game_defaults(void)
{
    return (GameDefaults){.rule = RULE_FREESTYLE, .width = DEFAULT_SIDE, .height = DEFAULT_SIDE};
}

/* For a format whose games are nearly all of one rule. */
static inline void game_defaults_prefer(GameDefaults *defaults, Rule usual)
{
    if (!defaults->forces_rule && !defaults->has_own_rule)
        defaults->rule = usual;
}

static inline void game_start_by(Game *game, const GameDefaults *defaults)
{
    game_start(game, defaults->rule, defaults->width, defaults->height);
    game->position.rows = defaults->rows;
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
