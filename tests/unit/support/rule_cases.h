/* Cases of fives and fouls, for any judge. Each check fails on the first wrong answer. */
#ifndef TESTS_UNIT_SUPPORT_RULE_CASES_H
#define TESTS_UNIT_SUPPORT_RULE_CASES_H

#include "engine/rules/position.h"

/* What the mover's stone on an empty point would do. */
typedef Verdict Judge(void *context, const Position *position, Point point);

/* Black's moves in diagrams, in every symmetry. */
void rule_cases_check_renju(Judge *judge, void *context, bool names_the_foul);

/* Which runs win under each rule. */
void rule_cases_check_runs(Judge *judge, void *context);

/* Any foul may stand for any other. Skips the test when the public data is absent. */
void rule_cases_check_public(Judge *judge, void *context);

#endif
