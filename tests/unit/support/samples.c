#include "tests/unit/support/samples.h"

#include "engine/platform/file.h"

#include <stdlib.h>
#include <string.h>

DataPath public_data(const char *name)
{
    const char *folder = getenv("SENTE_DATA");
    DataPath path;
    (void)snprintf(path.text, sizeof path.text, "%s/%s", folder ? folder : "../shared/data", name);
    if (file_kind(path.text) == FILE_ABSENT) {
        print_message("%s is absent\n", path.text);
        skip();
    }
    return path;
}

Point point_named(const char *name)
{
    Point point = {0};
    assert_true(cell_parse(name, &point));
    return point;
}

Position position_after(Rule rule, const char *moves)
{
    Position position;
    Error error;
    position_start(&position, rule, DEFAULT_SIDE, DEFAULT_SIDE);
    if (!pos_play(&position, moves, &error))
        fail_msg("%s: %s", moves, error.message);
    return position;
}

PosText game_moves(const Game *game)
{
    const Position position = game->position;
    return pos_spaced_text(position.moves.points, position.moves.count);
}

TextReader *sample_reader(const char *text)
{
    Error error;
    TextReader *reader = text_open_memory("sample", text, strlen(text), &error);
    assert_non_null(reader);
    return reader;
}

ReadStatus sample_game(const char *text, Game *game, Error *error)
{
    const GameDefaults defaults = game_defaults();
    GameFile file;
    game_file_start(&file, sample_reader(text), &defaults);
    const ReadStatus status = game_file_next(&file, game, error);
    game_file_close(&file);
    return status;
}

void assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("'%s' is not in '%s'", part, text);
}
