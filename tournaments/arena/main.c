#include "tournaments/arena/commands.h"
#include "tournaments/trainer/commands.h"

static const Command COMMANDS[] = {
    {"match", "-engine SETTINGS -engine SETTINGS ... [OPTIONS]", "play a tournament between brains",
     "sente-arena match -engine cmd=./pbrain-new -engine cmd=./pbrain-old -each tc=10/1 "
     "-games 100 -out run",
     command_match},
    {"merge", "-out DIR [OPTIONS] SHARD...", "join the folders of a tournament's shards",
     "sente-arena merge -out whole shard-1 shard-2", command_merge},
    {"check", "[OPTIONS] BRAIN", "test how well a brain keeps to the protocol",
     "sente-arena check ./pbrain-sente", command_check},
    {"replay", "[OPTIONS] TRANSCRIPT BRAIN", "feed a forfeit's transcript to a brain again",
     "sente-arena replay run/forfeits/game-7.txt ./pbrain-new", command_replay},
    {"openings", "[OPTIONS]", "generate distinct balanced openings",
     "sente-arena openings -rule renju -count 200 > renju.txt", command_openings},
    {"selfplay", "-out FILE [OPTIONS]", "record our engine's games against itself, for training",
     "sente-arena selfplay -rule renju -games 10000 -nodes 3500 -seed 1 -out renju-1.rec",
     command_selfplay},
    {"tune", "[OPTIONS]", "tune the search's parameters by SPSA",
     "sente-arena tune -games 10000 -nodes 10000", command_tune},
    {0}};

int main(int argc, char **argv)
{
    static const Program PROGRAM = {
        .name = "sente-arena",
        .summary = "tournaments between gomoku and renju brains",
        .commands = COMMANDS,
        .notes = "With -engine, the word match may be left out, as in c-gomoku-cli.\n",
        .has_one_dash = true,
        .telling_flag = "-engine"};
    return program_run(&PROGRAM, argc, argv);
}
