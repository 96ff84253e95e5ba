/* `sente analyze --opening`: advice on the opening's decision at hand. */
#ifndef PROTOCOL_CONSOLE_OPENING_ADVICE_H
#define PROTOCOL_CONSOLE_OPENING_ADVICE_H

#include "protocol/console/inputs.h"

/* Reads --offers, a number or the cells, into the options' opening. The text may be NULL. */
bool advice_parse_offers(const char *text, Options *options, Error *error);

/* For the input's game, once it has been put at a step of its rule. */
bool advice_write(Player *player, const Game *game, Limits limits, const Input *input, bool is_json,
                  Buffer *out, Error *error);

#endif
