#include "tournaments/arena/commands.h"

static const Command COMMANDS[] = {
    {"match", "-engine SETTINGS -engine SETTINGS ... [OPTIONS]", "play a tournament between brains",
     "sente-arena match -engine cmd=./pbrain-new -engine cmd=./pbrain-old -each tc=10/1 "
     "-games 100 -out run",
     run_match},
    {"merge", "-out DIR [OPTIONS] SHARD...", "join the folders of a tournament's shards",
     "sente-arena merge -out whole shard-1 shard-2", run_merge},
    {0}};

int main(int argc, char **argv)
{
    static const Program PROGRAM = {"sente-arena", "tournaments between gomoku and renju brains",
                                    COMMANDS, NULL};
    return program_run(&PROGRAM, argc, argv);
}
