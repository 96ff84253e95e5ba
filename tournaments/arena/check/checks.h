/* The conformance checks. Each gets a fresh process. */
#ifndef TOURNAMENTS_ARENA_CHECK_CHECKS_H
#define TOURNAMENTS_ARENA_CHECK_CHECKS_H

#include "tournaments/arena/check/probe.h"

typedef struct Check Check;

struct Check {
    const char *name, *summary;
    bool (*run)(Probe *probe, const Check *check);
    Duty duty;
    /* What `run` makes of these is up to it. */
    const char *input, *answer;
    int number;
    bool has_rule;
    Rule rule;
};

/* Each ends with {0}. */
extern const Check COMMAND_CHECKS[], MANAGER_CHECKS[], RULE_CHECKS[], LIMIT_CHECKS[];

/* A quiet position that no book or forced line answers at once. */
#define QUIET_POSITION "d4g6e8k5j10f12"

#endif
