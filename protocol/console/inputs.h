/* Answers each position or game that a command's arguments name. An argument is a pos string, a
 * file of any format in game_file.h, "-" for standard input, or a folder of such files. */
#ifndef PROTOCOL_CONSOLE_INPUTS_H
#define PROTOCOL_CONSOLE_INPUTS_H

#include "protocol/console/options.h"
#include "protocol/formats/output.h"
#include "protocol/terminal/progress.h"

typedef struct {
    const Game *game;   /* The main line, after --after and --then. */
    GameTree *tree;     /* All of the game, which the answer may change or take over. */
    const char *source; /* "h8i9", "a.psq", or "b.sgf #3" in a file of several. */
    int64_t number;     /* From 1, bad ones included. */
    bool is_one_of_many;
    Progress *progress; /* On one thread, a long answer may restart it to show its own steps. */
    Buffer *attachment; /* For what the answer adds to a file. */
    const atomic_bool *stop; /* Set by an interrupt: answer at once, with what is known. */
} Input;

/* Adds what is to be printed to `out`, or fails with an error that is printed in its place. */
typedef bool (*InputAnswer)(void *context, const Input *input, Buffer *out, Error *error);

typedef struct {
    int64_t answered, failed;
} InputTally;

/* Shows progress when there are many. With --json a bad one is {"source": ..., "error": ...}.
 * An interrupt ends the list, and leaves the caller time to save. Returns STATUS_FAILED for that or
 * for a bad input, and STATUS_USAGE without an argument. `tally` may be NULL. */
ExitStatus inputs_answer(const Invocation *invocation, const Options *options, InputAnswer answer,
                         void *context, InputTally *tally);

/* One context for each thread. */
typedef struct {
    InputAnswer answer;
    void *contexts[MAX_SEARCH_THREADS];
    int thread_count;
    Buffer attachments; /* Those of the answers, joined in order. The caller frees it. */
    InputTally tally;
} InputTeam;

/* As inputs_answer, with several inputs at once. The answers are printed in order. */
ExitStatus inputs_answer_together(const Invocation *invocation, const Options *options,
                                  InputTeam *team);

/* outputs_check, against the files that the arguments name. */
bool inputs_check_output(const Invocation *invocation, const OutputFile *output, Error *error);

#endif
