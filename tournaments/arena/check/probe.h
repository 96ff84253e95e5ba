/* The steps from which conformance checks are made. Each returns false once the check is over. */
#ifndef TOURNAMENTS_ARENA_CHECK_PROBE_H
#define TOURNAMENTS_ARENA_CHECK_PROBE_H

#include "engine/rules/position.h"
#include "tournaments/arena/game/link.h"
#include "tournaments/arena/game/reply.h"

enum { PROBE_TURN_MS = 50 };

typedef enum { CHECK_PASSED, CHECK_FAILED, CHECK_SKIPPED } CheckResult;

typedef struct {
    Link link;
    int tolerance_ms, patience_ms;
    Rule rule;         /* For checks that are not about a rule. */
    int size;          /* The same. */
    bool is_optional;  /* ERROR, UNKNOWN and silence then skip the check. */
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

/* The last move is one of these cells. */
bool probe_moved_to(Probe *probe, const char *cells);

#endif
