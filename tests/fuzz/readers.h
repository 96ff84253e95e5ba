/* What the fuzzers of the file readers share. */
#ifndef TESTS_FUZZ_READERS_H
#define TESTS_FUZZ_READERS_H

#include "protocol/formats/game_file.h"
#include "protocol/formats/sgf_write.h"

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

/* The tree, written as SGF, must read back with as many moves. */
static inline void require_same_tree(const Game *game, const GameTree *tree)
{
    Buffer text = {0};
    sgf_write_tree(&text, game, tree);
    GameFile file;
    Game copy;
    Error error;
    open_bytes(&file, "copy", text.bytes, text.length);
    require(game_file_next(&file, &copy, &error) == READ_OK);
    const TreeCensus ours = tree_census(tree), read = tree_census(&file.reading.tree);
    require(read.moves == ours.moves && read.variations == ours.variations &&
            read.notes[NOTE_LABEL] == ours.notes[NOTE_LABEL]);
    game_file_close(&file);
    buffer_free(&text);
}

/* Reads the bytes in this format, whatever they look like, and as what they look like. */
static inline void read_in_format(const GameFormat *format, const uint8_t *data, size_t size)
{
    for (int is_forced = 0; is_forced < 2; is_forced++) {
        GameFile file;
        Game game;
        Error error;
        open_bytes(&file, "fuzz", data, size);
        const bool is_known = file.format == format;
        file.format = is_forced ? format : file.format;
        for (ReadStatus status; (status = game_file_next(&file, &game, &error)) != READ_END;)
            if (status == READ_OK && file.format == format)
                require_same_tree(&game, &file.reading.tree);
        game_file_close(&file);
        if (is_known)
            return;
    }
}

#endif
