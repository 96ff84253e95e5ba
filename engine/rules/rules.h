/* The plain rules, slow and obvious. The fast code is tested against these. */
#ifndef ENGINE_RULES_RULES_H
#define ENGINE_RULES_RULES_H

#include "engine/rules/grid.h"

/* The values are stored in files. RULE_CARO needs exactly five (`INFO rule 9`); under RULE_CARO6
 * an overline wins too (`INFO rule 8`). */
typedef enum { RULE_FREESTYLE, RULE_STANDARD, RULE_RENJU, RULE_CARO, RULE_CARO6 } Rule;
enum { RULE_COUNT = RULE_CARO6 + 1 };

/* The last three are Black's fouls in renju. */
typedef enum {
    VERDICT_CONTINUES,
    VERDICT_WINS,
    VERDICT_OVERLINE,
    VERDICT_DOUBLE_FOUR,
    VERDICT_DOUBLE_THREE
} Verdict;

static inline bool verdict_is_foul(Verdict verdict)
{
    return verdict >= VERDICT_OVERLINE;
}

static inline bool rules_restrict(Rule rule, Colour colour)
{
    return rule == RULE_RENJU && colour == BLACK;
}

/* The win test. A run is enclosed when an opponent's stone touches each of its ends. */
bool rules_run_wins(Rule rule, Colour colour, int length, bool is_enclosed);

/* What a stone on this empty point would do. */
Verdict rules_judge(const Grid *grid, Rule rule, Colour colour, Point point);

/* The empty points where the colour's stone would win, or be a foul, row by row. */
void rules_list_wins(const Grid *grid, Rule rule, Colour colour, MoveList *found);
void rules_list_fouls(const Grid *grid, Rule rule, Colour colour, MoveList *found);

#endif
