/* Any bytes in the formats that are read line by line: openings, positions and .psq. */
#include "protocol/formats/openings.h"
#include "protocol/formats/pos.h"
#include "protocol/formats/psq.h"
#include "tests/fuzz/readers.h"

static void require_same_position(const char *line, const Position *position)
{
    Position copy;
    Error error;
    position_start(&copy, position->rule, position->grid.width, position->grid.height);
    require(opening_play(&copy, line, &error));
    require(memcmp(&copy, position, sizeof copy) == 0);
}

/* Each opening that reads must be the same in both notations. */
static void read_as_openings(const uint8_t *data, size_t size)
{
    Error error;
    OpeningList list;
    TextReader *reader = text_open_memory("fuzz", data, size, &error);
    require(reader != NULL);
    openings_read(reader, RULE_RENJU, MAX_SIDE, 7, &list, &error);
    text_close(reader);
    for (int i = 0; i < list.count; i++) {
        Position position;
        Buffer offsets = {0};
        openings_position(&list, i, &position);
        opening_write_offsets(&offsets, &position);
        require_same_position(buffer_text(&offsets), &position);
        require_same_position(pos_text(position.moves.points, position.moves.count).text,
                              &position);
        buffer_free(&offsets);
    }
    openings_free(&list);
}

/* A game that reads must survive being written. */
static void read_as_psq(const uint8_t *data, size_t size)
{
    GameFile file;
    Game game;
    Error error;
    open_bytes(&file, "fuzz.psq", data, size);
    file.format = &PSQ_FORMAT;
    if (game_file_next(&file, &game, &error) == READ_OK) {
        Buffer text = {0};
        require(psq_write(&text, &game, &error));
        if (game.position.moves.count > 0 && game.opening_length == 0 && game.ms[0] == 0)
            game.ms[0] = 1; /* As it is written, lest it pass for an opening. */
        require_same_game(&text, &game);
        buffer_free(&text);
    }
    game_file_close(&file);
}

static void read_as_positions(const uint8_t *data, size_t size)
{
    GameFile file;
    Game game;
    Error error;
    open_bytes(&file, "fuzz.txt", data, size);
    for (ReadStatus status; (status = game_file_next(&file, &game, &error)) != READ_END;)
        require(status != READ_OK || game_outcome(&game).move_count <= game.position.moves.count);
    game_file_close(&file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    read_as_openings(data, size);
    read_as_psq(data, size);
    read_as_positions(data, size);
    return 0;
}
