#include "tournaments/trainer/commands.h"

static const Command COMMANDS[] = {
    {"fit", "[OPTIONS] --out WEIGHTS RECORDS...", "train a network on self-play records",
     "sente-train fit --rule renju --from freestyle.net --out renju.net renju-*.rec", command_fit},
    {"assess", "[OPTIONS] GAME...", "compare the network's moves and win rates with real games",
     "sente-train assess --weights renju.net --rule renju games/", command_assess},
    {0},
};

static const Program TRAINER = {
    .name = "sente-train",
    .summary = "Turns self-play records into network weights.",
    .commands = COMMANDS,
    .notes = "`sente-arena selfplay` writes the records.\n",
};

int main(int argc, char **argv)
{
    return program_run(&TRAINER, argc, argv);
}
