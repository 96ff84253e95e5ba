/* A program to run, as `cmd=` names it. */
#ifndef TOURNAMENTS_ARENA_GAME_COMMAND_LINE_H
#define TOURNAMENTS_ARENA_GAME_COMMAND_LINE_H

#include "engine/platform/buffer.h"
#include "engine/platform/process/process.h"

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
