/* Any bytes as SGF. Each game that reads must survive being written. */
#include "protocol/formats/sgf_write.h"
#include "tests/fuzz/readers.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    GameFile file;
    Game game;
    Error error;
    open_bytes(&file, "fuzz.sgf", data, size);
    for (ReadStatus status; (status = game_file_next(&file, &game, &error)) != READ_END;) {
        if (status != READ_OK)
            continue;
        Buffer text = {0};
        sgf_write_game(&text, &game);
        require_same_game(&text, &game);
        require_same_tree(&game, &file.reading.tree);
        buffer_free(&text);
    }
    game_file_close(&file);
    return 0;
}
