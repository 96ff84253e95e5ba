/* Any bytes as a tournament's games.sgf, as a transcript, and as a brain's line. */
#include "tournaments/arena/game/transcript.h"
#include "tournaments/arena/report/report.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Whatever is accepted must give a report of finite figures. */
static void report_on(const PlayedGame *played)
{
    if (schedule_length(&played->tournament.schedule) > 100000)
        return;
    Standing *standing = standing_create(&played->tournament);
    Buffer text = {0};
    Error error;
    if (!standing || !standing_add(standing, played, &error))
        abort();
    report_write_json(&text, standing);
    if (strstr(buffer_text(&text), "\"elo_low\": null"))
        abort();
    report_write_text(&text, standing);
    played_game_write(&text, played);
    buffer_free(&text);
    standing_destroy(standing);
}

static void read_as_games(const uint8_t *data, size_t size)
{
    Error error;
    TextReader *reader = text_open_memory("games.sgf", data, size, &error);
    SgfTree tree = {0};
    PlayedGame played;
    while (sgf_read_tree(reader, &tree, &error) == READ_OK)
        if (played_game_read(&tree, &played, &error))
            report_on(&played);
    sgf_tree_free(&tree);
    text_close(reader);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    read_as_games(data, size);
    Buffer text = {0};
    buffer_add_bytes(&text, (const char *)data, size);
    const char *cursor = buffer_text(&text);
    for (TranscriptLine line; transcript_next(&cursor, &line);) {
        char name[16];
        if (line.length <= 0 || reply_parse(line.text).count > MAX_REPLY_POINTS)
            abort();
        reply_about_name(line.text, name, sizeof name);
    }
    buffer_free(&text);
    return 0;
}
