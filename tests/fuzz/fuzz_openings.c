/* Any bytes as openings. Each that reads must be the same in both notations. */
#include "protocol/formats/openings.h"
#include "protocol/formats/pos.h"
#include "tests/fuzz/readers.h"

static void require_same_position(const char *line, const Position *position)
{
    Position copy;
    Error error;
    position_start(&copy, position->rule, position->grid.width, position->grid.height);
    require(opening_play(&copy, line, &error));
    require(memcmp(&copy, position, sizeof copy) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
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
        require_same_position(pos_text(position.moves, position.move_count).text, &position);
        buffer_free(&offsets);
    }
    openings_free(&list);
    return 0;
}
