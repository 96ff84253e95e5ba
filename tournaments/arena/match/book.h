/* The series of openings. Its order and symmetries are c-gomoku-cli's. */
#ifndef TOURNAMENTS_ARENA_MATCH_BOOK_H
#define TOURNAMENTS_ARENA_MATCH_BOOK_H

#include "protocol/formats/openings.h"

/* With no openings in the list, every game starts on the empty board. */
typedef struct {
    OpeningList list;
    bool repeats;    /* Each opening serves two games in a row. */
    bool transforms; /* Each pass through the list is in the next of the eight symmetries. */
} Book;

void book_shuffle(Book *book, uint64_t seed);

/* Plays the opening at this place of the series on a started position. */
void book_play(const Book *book, int deal, Position *position);

#endif
