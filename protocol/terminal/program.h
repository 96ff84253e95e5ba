/* A program made of commands, with --help, --version and the exit statuses. */
#ifndef PROTOCOL_TERMINAL_PROGRAM_H
#define PROTOCOL_TERMINAL_PROGRAM_H

#include "protocol/terminal/flags.h"

typedef enum { STATUS_DONE, STATUS_FAILED, STATUS_USAGE } ExitStatus;

typedef struct Invocation Invocation;

typedef struct {
    const char *name;
    const char *usage; /* What follows the name: "[OPTIONS] POSITION". */
    const char *summary;
    const char *example; /* A whole command line. */
    ExitStatus (*run)(Invocation *invocation);
} Command;

typedef struct {
    const char *name, *summary;
    const Command *commands; /* Ends with {0}. */
    const char *notes;       /* NULL, or lines that end the help. */
    bool has_one_dash;       /* Its flags are named with one dash, and may be typed with two. */
    const char
        *telling_flag; /* NULL, or one that stands for the first command, if that is left out. */
} Program;

struct Invocation {
    const Program *program;
    const Command *command;
    char **arguments; /* Those after the command, in UTF-8; after parsing, all but the flags. */
    int count;
};

/* The whole of `main`. It also fails when the standard output could not be written. */
int program_run(const Program *program, int argc, char **argv);

/* Parses the flags of these tables, which end with NULL. False when the command must return
 * `status` at once: its help, or a usage error, has been printed. */
bool invocation_parse(Invocation *invocation, const Flag *const *tables, ExitStatus *status);

/* The same, for a command that takes no other arguments. */
bool invocation_parse_flags_only(Invocation *invocation, const Flag *const *tables,
                                 ExitStatus *status);

/* Each prints "program command: message" on stderr, as terminal_print_line does, and returns its
 * status. */
ExitStatus invocation_fail(const Invocation *invocation, const char *format, ...) PRINTF_LIKE(2, 3);
ExitStatus invocation_misuse(const Invocation *invocation, const char *format, ...)
    PRINTF_LIKE(2, 3);

#endif
