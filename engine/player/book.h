/* An opening book: a tree of analysed positions in the player's store. */
#ifndef ENGINE_PLAYER_BOOK_H
#define ENGINE_PLAYER_BOOK_H

#include "engine/player/analysis.h"

typedef struct {
    Limits limits;     /* For each position. */
    int width;         /* How many distinct moves each position gets. */
    int most_plies;    /* From the root to the last move in the book. */
    int64_t positions; /* How many to analyse that the store does not yet answer. */
    const atomic_bool *stop;
    void (*on_position)(void *context, int64_t added);
    void *context;
} BookRequest;

typedef struct {
    int64_t added;
    bool is_complete; /* Every line is proved, or as long as was asked. */
    Analysis root;    /* With the values that were backed up. */
} Book;

/* Always takes next the line that strays least from best play, and backs its value up to the root.
 * All its state is in the store, so a second call goes on where the first stopped. Requires a
 * player with a store, and an empty point. False when memory has run out. */
bool book_grow(Player *player, const Position *root, const BookRequest *request, Book *book);

#endif
