#include "protocol/brain/database.h"

#include "engine/platform/minmax.h"
#include "protocol/brain/line.h"
#include "protocol/formats/ascii.h"

enum { BOUND_EXACT = 3 };

static void close_file(ShownDatabase *database)
{
    Error ignored;
    store_file_close(database->file, &ignored);
    database->file = NULL;
    database->was_tried = false;
}

void shown_database_set(ShownDatabase *database, const char *text)
{
    const char *const wish = words_after(text, "usedatabase"), *const path =
                                                                   words_after(text, "database");
    int64_t number = 0;
    if (wish || path)
        close_file(database);
    if (wish)
        database->is_on = ascii_parse_integer(wish, &number) && number > 0;
    if (path) {
        buffer_clear(&database->path);
        buffer_add(&database->path, path);
    }
}

void shown_database_free(ShownDatabase *database)
{
    close_file(database);
    buffer_free(&database->path);
}

static void open_file(ShownDatabase *database, const Output *output)
{
    Error error;
    database->was_tried = true;
    database->file = store_file_open(
        database->path.length ? buffer_text(&database->path) : "sente.db", STORE_READ, &error);
    if (!database->file)
        reply(output, "MESSAGE Sente %s", error.message);
}

/* "53%", "W5" or "L4", with the first letter highest. */
static int tag_of(int score, int most_letters)
{
    char text[16];
    const int plies = score_mate_plies(score);
    if (!score_is_mate(score))
        (void)snprintf(text, sizeof text, "%d%%",
                       clamp_int((int)lround(100 * score_win_rate(score)), 1, 99));
    else if (plies > 9 && most_letters == 2)
        (void)snprintf(text, sizeof text, "%c", score > 0 ? 'W' : 'L');
    else
        (void)snprintf(text, sizeof text, "%c%d", score > 0 ? 'W' : 'L', plies);
    int tag = 0;
    for (int i = 0; i < most_letters && text[i]; i++)
        tag = tag << 8 | text[i];
    return tag;
}

static void reply_moves(const StoreEntry *entry, const Output *output, const Position *position,
                        int tag_length)
{
    Grid shown = position->grid;
    const Symmetries symmetries = grid_symmetries(&shown);
    for (const StoredMove *move = entry->moves; move < entry->moves + entry->count; move++) {
        const int score = move->variation.score;
        for (int i = 0; i < symmetries.count; i++) {
            const Point twin =
                grid_transform(&shown, symmetries.kinds[i], variation_move(&move->variation));
            if (grid_at(&shown, twin) == STONE_NONE)
                reply(output, "MESSAGE DATABASE %d %d %d %d %d %d 0", twin.x, twin.y,
                      tag_of(score, tag_length), score, move->work.depth, BOUND_EXACT);
            grid_set(&shown, twin, STONE_DEAD);
        }
    }
}

void shown_database_reply(ShownDatabase *database, const Output *output, const Position *position,
                          int tag_length)
{
    if (!database->is_on)
        return;
    if (!database->was_tried)
        open_file(database, output);
    reply(output, "MESSAGE DATABASE REFRESH");
    if (database->file)
        reply_moves(store_recall(store_file_store(database->file), position), output, position,
                    tag_length);
    reply(output, "MESSAGE DATABASE DONE");
}
