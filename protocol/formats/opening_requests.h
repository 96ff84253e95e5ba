/* The commands that ask a brain for a turn of an opening, as AlphaGomoku defines them. The brain
 * and the referee both go by this table. */
#ifndef PROTOCOL_FORMATS_OPENING_REQUESTS_H
#define PROTOCOL_FORMATS_OPENING_REQUESTS_H

#include "engine/game/game.h"
#include "engine/platform/error.h"

/* What the number after a command is: the offers declared, or the most that the rule allows. */
typedef enum { NUMBER_NONE, NUMBER_DECLARED, NUMBER_MOST } RequestNumber;

typedef struct {
    const char *command;
    OpeningRule rule;
    int stones; /* That are sent with it. */
    int step;   /* Of the rule's table. */
    RequestNumber number;
    bool has_offers; /* They follow on a line of their own. */
} OpeningRequest;

/* Rows of one command are adjacent, and the last has no command. */
extern const OpeningRequest opening_requests[];

/* For a game in which a turn of the opening begins. */
const OpeningRequest *opening_request_for(const Game *game);
int opening_request_number(const OpeningRequest *request, const Game *game);

/* Brings a game of alternating stones to the step that this command of the table asks about. A
 * number that was not sent is 0. Of offers that are symmetric, one counts. */
bool opening_request_apply(const char *command, int number, const MoveList *offers, Game *game,
                           Error *error);

#endif
