/* What the stones do not show of an opening, as files and protocols keep it. */
#ifndef ENGINE_GAME_OPENING_NOTES_H
#define ENGINE_GAME_OPENING_NOTES_H

#include "engine/game/game.h"

enum { MAX_OPENING_CHOICES = 5 };

/* To offer ten fifth moves under Taraguchi-10 is to stay. */
typedef enum { CHOICE_STAY, CHOICE_SWAP, CHOICE_ADD_STONES } Choice;

typedef struct {
    OpeningRule rule;
    int choice_count;
    Choice choices[MAX_OPENING_CHOICES];
    int declared; /* 0 for none. */
    int offer_count;
    Point offers[MAX_OFFERS]; /* The one that was kept may be left out. */
} OpeningNotes;

OpeningNotes game_opening_notes(const Game *game);

/* Puts a game under a rule, as if its stones had been placed by it, and goes as far as they and the
 * notes tell. Later stones stand in for missing notes: nobody swapped, and nothing else was
 * offered. The names stay with their colours. False, changing nothing, when the rule does not
 * allow the board, a stone or a note. */
bool game_follow_notes(Game *game, const OpeningNotes *notes);

/* The same without notes, for a game whose stones must all belong to the opening. */
bool game_enter_opening(Game *game, OpeningRule rule);

#endif
