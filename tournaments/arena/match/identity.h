/* What makes games belong to one tournament, and words for why they do not. */
#ifndef TOURNAMENTS_ARENA_MATCH_IDENTITY_H
#define TOURNAMENTS_ARENA_MATCH_IDENTITY_H

#include "protocol/formats/openings.h"
#include "tournaments/arena/match/options.h"

/* The settings of a match, in the forms that its games keep. */
typedef struct {
    const MatchOptions *options;
    const OpeningList *openings;
    Buffer terms, machine;
    Buffer engine_terms[MAX_ENGINES], limits[MAX_ENGINES];
    Schedule last_schedule; /* With its id, since many games in a row ask for the same. */
    int64_t last_id;
} Identity;

/* For engines that have their names. False when memory has run out. */
bool identity_start(Identity *identity, const MatchOptions *options, const OpeningList *openings);
void identity_free(Identity *identity);

/* The id that the tournament has, or had, under a schedule with at most all its engines. */
int64_t identity_id(Identity *identity, const Schedule *schedule);

/* Gives a game, whose sides have their engines, the settings and the machine. */
void identity_stamp(const Identity *identity, PlayedGame *played);

/* True for a game of this tournament, also from before more engines or games were added. */
bool identity_owns(Identity *identity, const PlayedGame *played);

/* False, naming the setting, when the game's record shows one that is different now. */
bool identity_compare(const Identity *identity, const PlayedGame *played, Error *error);

#endif
