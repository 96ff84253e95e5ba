/* What the fuzzers of the file readers share. */
#ifndef TESTS_FUZZ_READERS_H
#define TESTS_FUZZ_READERS_H

#include "protocol/formats/game_file.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool condition)
{
    if (!condition)
        abort();
}

/* The name's ending decides the format where the text does not. */
static inline void open_bytes(GameFile *file, const char *name, const void *bytes, size_t size)
{
    const GameDefaults defaults = game_defaults();
    Error error;
    TextReader *reader = text_open_memory(name, bytes, size, &error);
    require(reader != NULL);
    game_file_start(file, reader, &defaults);
}

/* The text must read as the same board, rule and moves. */
static inline void require_same_game(const Buffer *text, const Game *game)
{
    GameFile file;
    Game copy;
    Error error;
    open_bytes(&file, "copy", text->bytes, text->length);
    require(game_file_next(&file, &copy, &error) == READ_OK);
    game_file_close(&file);
    const Position *ours = &game->position, *read = &copy.position;
    require(read->rule == ours->rule && read->to_move == ours->to_move &&
            read->moves.count == ours->moves.count &&
            game_open_choice(&copy) == game_open_choice(game));
    require(memcmp(&read->grid, &ours->grid, sizeof(Grid)) == 0);
    for (int i = 0; i < ours->moves.count; i++)
        require(point_equals(read->moves.points[i], ours->moves.points[i]) &&
                copy.ms[i] == game->ms[i]);
}

#endif
