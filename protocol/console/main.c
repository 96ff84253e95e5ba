#include "protocol/console/commands.h"

static const Command COMMANDS[] = {
    {"play", "[OPTIONS] [POSITION]", "Play against the engine or a friend, in the terminal.",
     "sente play --level 3 --rule renju", command_play},
    {"analyze", "[OPTIONS] POSITION...", "Show the best moves, with win rates and lines.",
     "sente analyze --top 3 h8i9j10", command_analyze},
    {"review", "[OPTIONS] GAME...", "Find the mistakes and missed wins of a game, or a folder.",
     "sente review game.psq --html review.html", command_review},
    {"defend", "[OPTIONS] POSITION...",
     "Show the opponent's threat, and the moves that survive it.", "sente defend h8h9i8g9j8",
     command_defend},
    {"solve", "[OPTIONS] POSITION...", "Find a forced win by fours or threats, with its proof.",
     "sente solve --mode vct --proof win.sgf h8h9i8g9j7a1", command_solve},
    {"book", "[OPTIONS] POSITION... --db FILE",
     "Grow an opening book from a position, best lines first.",
     "sente book --db study.db --positions 50 h8i9", command_book},
    {"verify", "[OPTIONS] FILE...", "Check the proofs that solve wrote, by the plain rules.",
     "sente verify win.sgf", command_verify},
    {"convert", "[OPTIONS] IN... OUT", "Write games as .sgf, .lib, .psq or a move list (.txt).",
     "sente convert --player 'Ann Able' renjunet.rif ann.sgf", command_convert},
    {"bench", "[OPTIONS]", "Search fixed positions, for the speed and the signature.",
     "sente bench --depth 12", command_bench},
    {0},
};

static const Program SENTE = {
    .name = "sente",
    .summary = "Works on gomoku and renju positions and games.",
    .commands = COMMANDS,
    .notes = "A position is moves such as h8i9j10 or '1. h8 i9 2. j10', or a file: SGF, RenLib,\n"
             "RenjuNet, PlayOK, Yixin, Piskvork or a move list. \"-\" reads standard input.\n"
             "a1 is the top left, or with --rows bottom the bottom left. SENTE_ROWS and\n"
             "SENTE_RULE set your own defaults.\n",
};

int main(int argc, char **argv)
{
    return program_run(&SENTE, argc, argv);
}
