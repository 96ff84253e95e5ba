/* Any bytes as .psq. A game that reads must survive being written. */
#include "protocol/formats/psq.h"
#include "tests/fuzz/readers.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    GameFile file;
    Game game;
    Error error;
    open_bytes(&file, "fuzz.psq", data, size);
    if (psq_read(file.reader, &file.defaults, &game, &error)) {
        Buffer text = {0};
        require(psq_write(&text, &game, &error));
        require_same_game(&text, &game);
        buffer_free(&text);
    }
    game_file_close(&file);
    return 0;
}
