/* Each player's faults over many games, by their kind. */
#ifndef PROTOCOL_CONSOLE_REVIEW_HABITS_H
#define PROTOCOL_CONSOLE_REVIEW_HABITS_H

#include "engine/platform/buffer.h"
#include "engine/player/review.h"

typedef struct PlayerHabits PlayerHabits;

/* All zeros is empty. */
typedef struct {
    PlayerHabits *players;
    int count, capacity;
} Habits;

/* A player without a name goes by the colour. False when memory has run out. */
bool habits_add(Habits *habits, const GameReview *review, const char *source);

/* Each player's commonest first, with the worst case of each. */
void habits_write(Buffer *out, const Habits *habits);
void habits_free(Habits *habits);

#endif
