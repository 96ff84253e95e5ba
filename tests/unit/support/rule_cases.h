/* The public cases of fives and fouls. */
#ifndef TESTS_UNIT_SUPPORT_RULE_CASES_H
#define TESTS_UNIT_SUPPORT_RULE_CASES_H

#include "engine/rules/position.h"

/* What the mover's stone on an empty point would do. Any foul may stand for any other. */
typedef Verdict Judge(void *context, const Position *position, Point point);

/* Fails on the first wrong answer. Skips the test when the cases are absent. */
void rule_cases_check(Judge *judge, void *context);

#endif
