/* The ways to lose a game other than on the board. */
#ifndef TOURNAMENTS_ARENA_GAME_FORFEIT_H
#define TOURNAMENTS_ARENA_GAME_FORFEIT_H

typedef enum {
    FORFEIT_NONE,
    FORFEIT_CRASH,
    FORFEIT_TIME,
    FORFEIT_HANG,
    FORFEIT_FLOOD,
    FORFEIT_MEMORY,
    FORFEIT_ILLEGAL,
    FORFEIT_REFUSAL
} Forfeit;
enum { FORFEIT_COUNT = FORFEIT_REFUSAL + 1 };

/* These words are stored in games.sgf and results.json. */
static inline const char *forfeit_name(Forfeit forfeit)
{
    static const char NAMES[FORFEIT_COUNT][8] = {"none",  "crash",  "time",    "hang",
                                                 "flood", "memory", "illegal", "refusal"};
    return NAMES[forfeit];
}

#endif
