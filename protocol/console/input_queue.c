#include "protocol/console/input_queue.h"

#include "engine/platform/utf8.h"
#include "protocol/formats/ascii.h"
#include "protocol/formats/openings.h"
#include "protocol/formats/pos.h"
#include "protocol/terminal/terminal.h"

#include <inttypes.h>
#include <string.h>

static bool add_folder(PathList *sources, const char *folder, Error *error)
{
    PathList entries = {0};
    const int first = sources->count;
    bool is_added = path_list_add_folder(&entries, folder, error);
    for (int i = 0; is_added && i < entries.count; i++) {
        const char *path = entries.paths[i];
        if ((ascii_ends_with(path, ".psq") || ascii_ends_with(path, ".sgf")) &&
            file_kind(path) == FILE_PLAIN)
            is_added = path_list_add(sources, path) || error_set(error, "out of memory");
    }
    path_list_free(&entries);
    return is_added &&
           (sources->count > first || error_set(error, "%s holds no .psq or .sgf file", folder));
}

static bool are_single_cells(char *const *arguments, int count)
{
    Point point;
    for (int i = 0; i < count; i++)
        if (!cell_parse(arguments[i], &point) || file_kind(arguments[i]) != FILE_ABSENT)
            return false;
    return true;
}

bool input_sources_collect(char *const *arguments, int count, PathList *sources, Error *error)
{
    if (are_single_cells(arguments, count)) {
        Buffer joined = {0};
        for (int i = 0; i < count; i++)
            buffer_add(&joined, arguments[i]);
        const bool is_added = !joined.has_failed && path_list_add(sources, buffer_text(&joined));
        buffer_free(&joined);
        return is_added || error_set(error, "out of memory");
    }
    for (int i = 0; i < count; i++) {
        if (file_kind(arguments[i]) == FILE_FOLDER) {
            if (!add_folder(sources, arguments[i], error))
                return false;
        } else if (!path_list_add(sources, arguments[i])) {
            return error_set(error, "out of memory");
        }
    }
    return true;
}

void input_queue_start(InputQueue *queue, const PathList *sources, const GameDefaults *defaults)
{
    *queue = (InputQueue){.sources = sources, .defaults = *defaults};
}

void input_queue_close(InputQueue *queue)
{
    game_file_close(&queue->file);
}

/* A mistyped file name must be reported as a missing file, not as a bad move. */
static bool is_path(const char *source)
{
    return strcmp(source, "-") == 0 || strpbrk(source, "./\\") || file_kind(source) != FILE_ABSENT;
}

static bool read_moves(const char *text, const GameDefaults *defaults, Game *game, Error *error)
{
    game_start_by(game, defaults);
    if (opening_play(&game->position, text, error))
        return true;
    const char *cursor = text;
    Point point;
    if (ascii_is_letter(*text) && !cell_scan(&cursor, &point))
        return error_set(error, "'%.60s' is neither a file nor moves such as h8i9", text);
    return false;
}

static void read_ahead(InputQueue *queue)
{
    const ReadStatus status = game_file_next(&queue->file, &queue->ahead.game, &queue->ahead.error);
    queue->has_ahead = status != READ_END;
    queue->ahead.is_bad = status == READ_BAD;
}

static bool open_file(InputQueue *queue, const char *path, Error *error)
{
    input_queue_close(queue);
    TextReader *reader = text_open(path, error);
    if (!reader)
        return false;
    game_file_start(&queue->file, reader, &queue->defaults);
    queue->number_in_file = 0;
    read_ahead(queue);
    return queue->has_ahead || error_set(error, "%s holds no position", text_name(reader));
}

static void take_from_file(InputQueue *queue, QueuedGame *next)
{
    enum { NUMBER_ROOM = 24 };
    *next = queue->ahead;
    read_ahead(queue);
    utf8_copy_line(next->source, sizeof next->source - NUMBER_ROOM,
                   text_name(queue->file.reading.reader));
    if (++queue->number_in_file > 1 || queue->has_ahead)
        (void)snprintf(next->source + strlen(next->source), NUMBER_ROOM, " #%" PRId64,
                       queue->number_in_file);
}

int input_later_moves(const Game *game)
{
    return game->position.moves.count - game_outcome(game).move_count;
}

void input_warn_of_later_moves(const char *source, int count)
{
    if (count > 0)
        terminal_print_line(stderr, "%s: a five or a foul ends the game before its last %d move%s",
                            source, count, count == 1 ? "" : "s");
}

bool input_queue_next(InputQueue *queue, QueuedGame *next)
{
    if (!queue->has_ahead) {
        if (queue->next_source == queue->sources->count)
            return false;
        const char *source = queue->sources->paths[queue->next_source++];
        utf8_copy_line(next->source, sizeof next->source, source);
        next->is_bad = is_path(source)
                           ? !open_file(queue, source, &next->error)
                           : !read_moves(source, &queue->defaults, &next->game, &next->error);
    }
    if (queue->has_ahead)
        take_from_file(queue, next);
    return true;
}
