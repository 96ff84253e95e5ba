/* Any bytes as an analysis database, with its books read out. */
#include "eval/network/checksum.h"
#include "protocol/formats/store_record.h"
#include "tests/fuzz/readers.h"

/* No mutation would get past the checksums. */
static void seal(uint8_t *bytes, size_t size)
{
    for (size_t at = STORE_HEADER_BYTES; at + RECORD_LEAD_BYTES <= size;) {
        const size_t length = record_length(bytes + at);
        if (length == 0 || at + length > size)
            return;
        const uint32_t sum = checksum(bytes + at, length - sizeof sum);
        at += length;
        memcpy(bytes + at - sizeof sum, &sum, sizeof sum);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *const bytes = malloc(size + 1);
    memcpy(bytes, data, size);
    if (size > 0 && data[size - 1] % 8 != 0)
        seal(bytes, size);
    GameFile file;
    Game game;
    Error error;
    open_bytes(&file, "fuzz.db", bytes, size);
    for (ReadStatus status; (status = game_file_next(&file, &game, &error)) != READ_END;)
        require(status == READ_BAD || game_outcome(&game).move_count <= game.position.moves.count);
    game_file_close(&file);
    free(bytes);
    return 0;
}
