/* A program to run, as `cmd=` names it. */
#ifndef TOURNAMENTS_ARENA_SYSTEM_COMMAND_LINE_H
#define TOURNAMENTS_ARENA_SYSTEM_COMMAND_LINE_H

#include "protocol/formats/buffer.h"

enum { MAX_COMMAND_BYTES = 4096, MAX_COMMAND_WORDS = 128 };

/* The words point into `storage`, so a CommandLine cannot be copied. */
typedef struct {
    char *words[MAX_COMMAND_WORDS + 1]; /* Ends with NULL. The first is relative to `folder`. */
    char folder[MAX_COMMAND_BYTES];     /* Where it runs; empty for a program on the PATH. */
    const char *file_name;              /* The program without its folder. */
    char storage[MAX_COMMAND_BYTES + 3];
} CommandLine;

/* Spaces part the words, unless they are in double quotes or follow a backslash, or the words
 * together are the program's path. As in c-gomoku-cli, a program that is named with a folder runs
 * in that folder. */
bool command_line_parse(const char *text, CommandLine *command, Error *error);

/* Where this process finds a file that the program is given, and the program's own file. `out`
 * starts empty. */
void command_line_locate_file(Buffer *out, const CommandLine *command, const char *path);
void command_line_locate_program(Buffer *out, const CommandLine *command);

/* For a command that was given as one argument: a file's path needs no quotes of its own. */
void command_line_from_argument(Buffer *out, const char *argument);

#endif
