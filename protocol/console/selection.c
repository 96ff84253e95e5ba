#include "protocol/console/selection.h"

#include "engine/game/opening_notes.h"
#include "engine/platform/buffer.h"
#include "protocol/formats/ascii.h"
#include "protocol/formats/move_line.h"

#include <string.h>

#define BETWEEN_WORDS " \t,()"

static const char *next_word(const char *text, size_t *length)
{
    text += *length;
    text += strspn(text, BETWEEN_WORDS);
    *length = strcspn(text, BETWEEN_WORDS);
    return text;
}

static bool has_word(const char *name, const char *word, size_t word_length)
{
    for (size_t length = 0; *(name = next_word(name, &length));) {
        size_t same = 0;
        while (length == word_length && same < length &&
               ascii_lower(name[same]) == ascii_lower(word[same]))
            same++;
        if (same == word_length)
            return true;
    }
    return false;
}

static bool has_words(const char *name, const char *words)
{
    for (size_t length = 0; *(words = next_word(words, &length));)
        if (!has_word(name, words, length))
            return false;
    return true;
}

const char *selection_find_player(const Selection *selection, const Game *game)
{
    for (int colour = BLACK; colour <= WHITE; colour++)
        if (has_words(game->names[colour], selection->player))
            return game->names[colour];
    return NULL;
}

/* What the record says of the end no longer holds. */
static void forget_result(Game *game)
{
    game->result = RESULT_NONE;
    game->reason[0] = '\0';
}

/* Gives the node at which the line now ends. */
static int cut(Game *game, GameTree *tree, int move_count)
{
    int node = tree_main_end(tree);
    for (int extra = game->position.moves.count - move_count; extra > 0 && node != TREE_ROOT;
         node = tree->nodes[node].parent)
        extra -= tree->nodes[node].kind == TREE_MOVE;
    tree->nodes[node].first_child = tree->nodes[node].last_child = TREE_NO_NODE;
    if (move_count < game->position.moves.count)
        forget_result(game);
    game_rewind(game, move_count);
    return node;
}

static bool play_on(const char *moves, Game *game, GameTree *tree, int node, Error *error)
{
    Position played = game->position;
    LinePlay play = {.position = &played, .tree = tree, .node = node};
    Buffer copy = {0};
    buffer_add(&copy, moves);
    const bool is_played =
        move_line_play(&play, copy.length ? ascii_narrow(copy.bytes) : moves, error);
    buffer_free(&copy);
    if (!is_played)
        return error_prefix(error, "--then");
    /* Moves that the opening rule does not allow leave it behind. */
    const OpeningNotes notes = game_opening_notes(game);
    game->opening = opening_start(OPENING_FREE);
    for (int i = game->position.moves.count; i < played.moves.count; i++) {
        game->position.to_move = position_mover(&played, i);
        game_play(game, played.moves.points[i], 0);
    }
    game->position.to_move = played.to_move;
    game_follow_notes(game, &notes);
    forget_result(game);
    return true;
}

bool selection_apply(const Selection *selection, Game *game, GameTree *tree, Error *error)
{
    const int count = game->position.moves.count;
    if (selection->stops_early && selection->after > count)
        return error_set(error, "--after %d: the game has only %d moves", selection->after, count);
    if (!selection->stops_early && !selection->then)
        return true;
    const int node = cut(game, tree, selection->stops_early ? selection->after : count);
    return !selection->then || play_on(selection->then, game, tree, node, error);
}
