/* What a SenteGame holds. */
#ifndef PROTOCOL_LIBRARY_GAME_H
#define PROTOCOL_LIBRARY_GAME_H

#include "engine/game/opening_notes.h"
#include "engine/game/tree.h"
#include "protocol/formats/names.h"
#include "protocol/library/answer.h"
#include "protocol/library/sente.h"

struct SenteGame {
    GameTree tree;
    int node;
    Game now; /* At that node. It has no names, and no result but what its moves show. */

    /* What a record says of its main line. */
    OpeningNotes notes;
    int opening_length;
    char names[2][GAME_TEXT_SIZE]; /* By Role, which no swap changes. */
    GameResult result;
    char reason[GAME_TEXT_SIZE];

    GameDefaults defaults; /* For reading. */
    char charset[64];
    Answer answer;
};

/* Takes a tree over, with what the record of its main line says, and stands at its start. */
void handle_adopt(SenteGame *game, GameTree tree, const Game *record);

/* The game at a node, as far into the opening's choices as the record tells. */
bool handle_game_at(const SenteGame *game, int node, Game *found, Error *error);

/* The game at the main line's end, with its names and result. */
bool handle_record(const SenteGame *game, Game *record, Error *error);

static inline bool handle_is_at_end(const SenteGame *game)
{
    return game->node == tree_main_end(&game->tree);
}

/* "black", "white", "draw" or NULL. */
const char *result_word(GameResult result);

#endif
