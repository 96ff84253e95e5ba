/* Opening rules in plain words, for every front end. */
#ifndef PROTOCOL_FORMATS_OPENING_WORDS_H
#define PROTOCOL_FORMATS_OPENING_WORDS_H

#include "engine/game/opening_notes.h"
#include "engine/platform/error.h"

#define OPENING_RULE_NAMES "swap2, swap, swap1, pro, longpro, rif, yamaguchi, soosyrv or taraguchi"

typedef struct {
    char text[256];
} OpeningWords;

/* "taraguchi" and "Taraguchi-10". Free play is "none" and "no opening rule". */
const char *opening_rule_name(OpeningRule rule);
const char *opening_rule_title(OpeningRule rule);

/* How it goes, in a sentence or two. */
const char *opening_rule_summary(OpeningRule rule);

/* Takes a name or a title, in any case and in the usual spellings. */
bool opening_rule_parse(const char *text, OpeningRule *rule, Error *error);

/* Notes from the rule's name in a record, such as "Gomoku - Swap 2", and its swaps: for each choice
 * R to swap, - to stay or A to add stones. What is not understood is left out. */
OpeningNotes opening_notes_parse(const char *rule, const char *swaps);
OpeningWords opening_swaps_text(const OpeningNotes *notes);

/* Fails, saying why, for a board that is too small for the rule. */
bool opening_rule_check_size(OpeningRule rule, int width, int height, Error *error);

/* "D4 Kagetsu" when the first three moves are one of renju's 26 openings, and otherwise NULL. */
const char *opening_name(const Position *position);

/* What the actor is to do, such as "place stone 2 (White) within the central 3x3". */
OpeningWords opening_prompt(const Game *game);

/* What a turn does that has not been taken yet: "stays White, places g9 and declares 5 fifth
 * moves"; or, as advice, "stay White, place g9 and declare 5 fifth moves". */
OpeningWords turn_words(const Game *game, const GameTurn *turn, bool is_advice);

/* Fails, saying why, unless game_check_stone finds the point allowed. */
bool game_check_point(const Game *game, Point point, Error *error);

#endif
