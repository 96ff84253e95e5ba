#include "protocol/console/commands.h"

static const Command COMMANDS[] = {
    {0},
};

static const Program SENTE = {
    .name = "sente",
    .summary = "Works on gomoku and renju positions and games.",
    .commands = COMMANDS,
    .notes = "A position is a string of moves such as h8i9j10, where a1 is the top left, or a\n"
             "file: SGF, .psq, or one position to a line. \"-\" reads standard input.\n",
};

int main(int argc, char **argv)
{
    return program_run(&SENTE, argc, argv);
}
