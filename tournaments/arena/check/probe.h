/* The steps from which conformance checks are made. Each returns false once the check is over. */
#ifndef TOURNAMENTS_ARENA_CHECK_PROBE_H
#define TOURNAMENTS_ARENA_CHECK_PROBE_H

#include "engine/rules/position.h"
#include "tournaments/arena/game/link.h"
#include "tournaments/arena/game/reply.h"

enum { PROBE_TURN_MS = 50 };

/* Values of `end` that leave cells empty which no brain would try by habit. */
enum { FIRST_GAP = 58, SECOND_GAP = 171 };

/* A weak move keeps to the protocol, and so is no failure. */
typedef enum { CHECK_PASSED, CHECK_FAILED, CHECK_SKIPPED, CHECK_WEAK, CHECK_RESULTS } CheckResult;

/* How a brain may decline what a check asks for, which skips the check. */
typedef enum { REQUIRED, MAY_REFUSE, MAY_IGNORE } Duty;

typedef struct {
    Link link;
    int tolerance_ms, patience_ms;
    Rule rule; /* For checks that are not about a rule. */
    int size;  /* The same. */
    Duty duty;
    Position position; /* As the brain should see it. */
    Reply reply;       /* The last one, and its text. */
    const char *line;
    int waited_ms;
    CheckResult result;
    char detail[200];
} Probe;

/* Ends the check. Returns false. */
bool probe_end(Probe *probe, CheckResult result, const char *format, ...) PRINTF_LIKE(3, 4);

/* Queues lines, parted by '\n'. They are sent when an answer is next awaited. */
void probe_say(Probe *probe, const char *format, ...) PRINTF_LIKE(2, 3);

/* The next line but MESSAGE and DEBUG must be of one of these kinds, a bit for each. */
bool probe_expect(Probe *probe, unsigned kinds, const char *wanted, int limit_ms);
bool probe_expect_ok(Probe *probe);

/* The brain says nothing but messages, and lives on, for this long. */
bool probe_expect_silence(Probe *probe, int ms);
bool probe_expect_exit(Probe *probe);

/* START and its OK, then the rule, then all settings taken in. */
bool probe_start(Probe *probe, Rule rule, int size);

/* The same for the probe's own rule and size, with a short move limit. */
bool probe_start_game(Probe *probe);

/* Empties the position and plays these cells on it, telling the brain nothing. */
void probe_set_up(Probe *probe, const char *pos);

/* Queues the position after a heading such as BOARD. */
void probe_say_board(Probe *probe, const char *heading);

/* Plays a quiet move for the opponent and queues TURN. */
void probe_say_turn(Probe *probe);

/* A legal move, alone on its line, within the time and the tolerance. It is played. */
bool probe_expect_move(Probe *probe, int turn_ms);

/* Sets up the position, sends BOARD and expects a move within PROBE_TURN_MS. */
bool probe_ask(Probe *probe, const char *pos);

/* Fills the board but for one cell, shortly before the one whose index is `end`, telling the brain
 * nothing. Only a brain with the right board then finds a legal move, however well it plays. */
void probe_crowd(Probe *probe, int end);

/* Sends BOARD with a single empty cell, and expects that move. */
bool probe_ask_last_cell(Probe *probe, int end);

/* Answers the brain's last move, and expects the next. */
bool probe_play_on(Probe *probe);

/* After a command that must have emptied a full board: BEGIN, and some more moves. */
bool probe_expect_empty_board(Probe *probe);

/* The last move is one of these cells; otherwise the check ends with this result. */
bool probe_moved_to(Probe *probe, const char *cells, CheckResult otherwise);

#endif
