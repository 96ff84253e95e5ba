/* Answers each position or game that a command's arguments name. An argument is a pos string, a
 * file of any format in game_file.h, "-" for standard input, or a folder of .psq and .sgf files. */
#ifndef PROTOCOL_CONSOLE_INPUTS_H
#define PROTOCOL_CONSOLE_INPUTS_H

#include "protocol/console/options.h"
#include "protocol/terminal/progress.h"

typedef struct {
    const Game *game;
    const Position *position; /* After the game's last move. */
    const char *source;       /* "h8i9", "a.psq", or "b.sgf #3" in a file of several. */
    int64_t number;           /* From 1, bad ones included. */
    bool is_one_of_many;
    Progress *progress; /* A long answer may restart it to show its own steps. */
} Input;

/* Adds what is to be printed to `out`, or fails with an error that is printed in its place. */
typedef bool (*InputAnswer)(void *context, const Input *input, Buffer *out, Error *error);

typedef struct {
    int64_t answered, failed;
} InputTally;

/* Shows progress when there are many. With --json a bad one is {"source": ..., "error": ...}.
 * Returns STATUS_FAILED if any was bad, and STATUS_USAGE without an argument. `tally` may be NULL.
 */
ExitStatus inputs_answer(const Invocation *invocation, const Options *options, InputAnswer answer,
                         void *context, InputTally *tally);

/* True when writing to this path would replace one of the inputs. */
bool inputs_include(const Invocation *invocation, const char *path);

#endif
