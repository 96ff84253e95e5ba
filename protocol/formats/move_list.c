#include "protocol/formats/move_list.h"

#include "protocol/formats/openings.h"

static ReadStatus read_list(Reading *reading, Game *game, Error *error)
{
    const char *line = NULL;
    const ReadStatus status = text_next_line(reading->reader, &line, error);
    if (status != READ_OK)
        return status;
    game_start_by(game, &reading->defaults);
    reading->assumed.rule = true;
    return opening_play(&game->position, line, error) || text_blame_line(reading->reader, error)
               ? READ_OK
               : READ_BAD;
}

const GameFormat MOVE_LIST_FORMAT = {.name = "a move list", .ending = ".txt", .read = read_list};
