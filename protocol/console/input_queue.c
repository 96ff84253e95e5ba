#include "protocol/console/input_queue.h"

#include "engine/platform/utf8.h"
#include "protocol/formats/ascii.h"
#include "protocol/formats/move_line.h"
#include "protocol/formats/move_list.h"
#include "protocol/formats/pos.h"

#include <inttypes.h>
#include <string.h>

static bool add_folder(PathList *sources, const char *folder, Error *error)
{
    PathList entries = {0};
    const int first = sources->count;
    bool is_added = path_list_add_folder(&entries, folder, error);
    for (int i = 0; is_added && i < entries.count; i++) {
        const char *path = entries.paths[i];
        const GameFormat *format = game_format_named(path);
        if (format && format != &MOVE_LIST_FORMAT && file_kind(path) == FILE_PLAIN)
            is_added = path_list_add(sources, path) || error_set(error, "out of memory");
    }
    path_list_free(&entries);
    return is_added &&
           (sources->count > first ||
            error_set(error, "%s holds no .psq or .sgf file, nor .lib, .rif or .sav", folder));
}

/* As in `h8 i9` or `1. h8 i9 2. j10`, without quotes. */
static bool are_single_cells(char *const *arguments, int count)
{
    for (int i = 0; i < count; i++) {
        Point point;
        const char *rest = NULL;
        const bool is_number = move_line_number(arguments[i], &rest) > 0 && *rest == '.';
        rest = is_number ? rest + 1 : arguments[i];
        const bool is_move = cell_parse(rest, &point) || ascii_equals(rest, "pass");
        if (!(is_move || (is_number && !*rest)) || file_kind(arguments[i]) != FILE_ABSENT)
            return false;
    }
    return true;
}

bool input_sources_collect(char *const *arguments, int count, PathList *sources, Error *error)
{
    if (are_single_cells(arguments, count)) {
        Buffer joined = {0};
        for (int i = 0; i < count; i++)
            buffer_printf(&joined, "%s%s", i > 0 && !ascii_is_letter(*arguments[0]) ? " " : "",
                          arguments[i]);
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

void input_queue_start(InputQueue *queue, const PathList *sources, const Options *options)
{
    *queue = (InputQueue){.sources = sources, .options = options, .file.reading.is_last = true};
}

void queued_game_free(QueuedGame *queued)
{
    tree_free(&queued->tree);
    buffer_free(&queued->notes);
}

void input_queue_close(InputQueue *queue)
{
    game_file_close(&queue->file);
    queued_game_free(&queue->ahead);
    buffer_free(&queue->notes);
}

PRINTF_LIKE(3, 4) static void add_note(Buffer *notes, const char *source, const char *format, ...)
{
    Buffer text = {0};
    buffer_printf(&text, "%s: ", source);
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    utf8_add_line(notes, buffer_text(&text));
    buffer_add_char(notes, '\n');
    buffer_free(&text);
}

static bool is_news(bool is_so, bool *is_told)
{
    const bool is_new = is_so && !*is_told;
    *is_told |= is_so;
    return is_new;
}

static void note_assumptions(InputQueue *queue, const char *name, Assumed assumed, Rule rule,
                             Buffer *notes)
{
    Assumed *told = &queue->told;
    if (is_news(assumed.rule, &told->rule))
        add_note(notes, name, "no rule is named, so %s is assumed; --rule sets another",
                 rule_name(rule));
    if (is_news(assumed.offsets, &told->offsets))
        add_note(notes, name, "the numbers are read as offsets from the centre, not as cells");
    if (is_news(assumed.charset, &told->charset))
        add_note(notes, name,
                 "some text is not %s, and its letters are replaced; name the "
                 "right charset, as in --charset GBK",
                 queue->options->game.charset ? "in that charset" : "UTF-8");
    if (is_news(assumed.many, &told->many))
        add_note(notes, name,
                 "each line is read as a game of its own; if they are one game, add --one-game");
}

static void note_what_is_left_out(const InputQueue *queue, QueuedGame *next)
{
    const Selection *selection = &queue->options->selection;
    const int later = next->game.position.moves.count - game_outcome(&next->game).move_count;
    if (later > 0)
        add_note(&next->notes, next->source,
                 "a five or a foul ends the game before its last %d move%s", later,
                 later == 1 ? "" : "s");
    if (queue->options->uses_variations || selection->then)
        return;
    const TreeCensus census = tree_census(&next->tree);
    if (census.variations > 0)
        add_note(&next->notes, next->source,
                 "only the main line is used, of %d moves in %d lines; --after N --then MOVES "
                 "reaches the others",
                 census.moves, census.variations + 1);
}

/* A mistyped file name must be reported as a missing file, not as a bad move. */
static bool is_path(const char *source, const char *narrow)
{
    const char *rest = NULL;
    const bool is_numbered = move_line_number(narrow, &rest) == 1 &&
                             move_line_kind(narrow) == LINE_CELLS && !game_format_named(source);
    return strcmp(source, "-") == 0 || file_kind(source) != FILE_ABSENT ||
           (strpbrk(source, "./\\") && !is_numbered);
}

static bool read_argument(InputQueue *queue, const char *text, QueuedGame *next)
{
    Error *error = &next->error;
    const Selection *selection = &queue->options->selection;
    if (selection->game > 1 || selection->player)
        return error_set(error, "--game and --player choose among the games of a file");
    const LineKind kind = move_line_kind(text);
    if (kind == LINE_WORDS || (kind == LINE_BLANK && *ascii_skip_spaces(text)))
        return error_set(error, "'%.60s' is neither a file nor moves such as h8i9", text);
    game_start_by(&next->game, &queue->options->game);
    LinePlay play = {.position = &next->game.position, .tree = &next->tree};
    if (!tree_start(&next->tree, play.position))
        return error_set(error, "out of memory");
    const bool is_played = move_line_play(&play, text, error);
    note_assumptions(queue, next->source, (Assumed){.offsets = play.could_be_cells},
                     play.position->rule, &next->notes);
    return is_played;
}

static bool is_players(InputQueue *queue, const Game *game, Buffer *notes)
{
    const Selection *selection = &queue->options->selection;
    const char *name = selection->player ? selection_find_player(selection, game) : "";
    if (name && !queue->player[0])
        utf8_copy_line(queue->player, sizeof queue->player, name);
    if (name && is_news(!ascii_equals(name, queue->player), &queue->has_told_namesake))
        add_note(notes, "--player", "more than one name fits, such as %s and %s", queue->player,
                 name);
    return name != NULL;
}

/* The next game that is wanted. A bad one may be anyone's, and may be all that a file has. */
static void read_ahead(InputQueue *queue)
{
    const int64_t wanted = queue->options->selection.game;
    const Reading *reading = &queue->file.reading;
    QueuedGame *ahead = &queue->ahead;
    queue->has_ahead = false;
    while (!queue->has_ahead && !reading->is_last && (!wanted || queue->number_in_file < wanted)) {
        const ReadStatus status = game_file_next(&queue->file, &ahead->game, &ahead->error);
        const char *name = text_name(reading->reader);
        if (status == READ_END) {
            note_assumptions(queue, name, (Assumed){.many = reading->assumed.many}, RULE_FREESTYLE,
                             &queue->notes);
            return;
        }
        ahead->is_bad = status == READ_BAD;
        const bool is_wanted = ++queue->number_in_file >= wanted;
        queue->has_ahead = ahead->is_bad
                               ? is_wanted || reading->is_last
                               : is_wanted && is_players(queue, &ahead->game, &ahead->notes);
        if (queue->has_ahead && !ahead->is_bad) {
            note_assumptions(queue, name, reading->assumed, ahead->game.position.rule,
                             &ahead->notes);
            ahead->tree = game_file_take_tree(&queue->file);
        }
    }
}

/* With --player, one file among several may well have none of their games. */
static bool open_file(InputQueue *queue, const char *path, Error *error)
{
    const Selection *selection = &queue->options->selection;
    game_file_close(&queue->file);
    TextReader *reader = text_open(path, error);
    if (!reader)
        return false;
    game_file_start(&queue->file, reader, &queue->options->game);
    queue->number_in_file = 0;
    read_ahead(queue);
    const char *name = text_name(reader);
    if (queue->has_ahead)
        return true;
    if (queue->number_in_file == 0)
        return error_set(error, "%s holds no position", name);
    if (queue->number_in_file < selection->game)
        return error_set(error, "--game %" PRId64 ": %s holds only %" PRId64, selection->game, name,
                         queue->number_in_file);
    if (queue->player[0] || queue->next_source < queue->sources->count)
        return true;
    return error_set(error, "no game is by '%.60s'", selection->player);
}

static void take_from_file(InputQueue *queue, QueuedGame *next)
{
    enum { NUMBER_ROOM = 24 };
    const int64_t number = queue->number_in_file;
    TextReader *reader = queue->file.reading.reader;
    *next = queue->ahead;
    queue->ahead.tree = (GameTree){0};
    queue->ahead.notes = (Buffer){0};
    queue->has_ahead = false;
    if (!text_is_awaited(reader, 0))
        read_ahead(queue);
    utf8_copy_line(next->source, sizeof next->source - NUMBER_ROOM, text_name(reader));
    if (queue->number_in_file > 1)
        (void)snprintf(next->source + strlen(next->source), NUMBER_ROOM, " #%" PRId64, number);
    queue->given_from_file++;
}

static bool find_next(InputQueue *queue, QueuedGame *next)
{
    if (!queue->has_ahead)
        read_ahead(queue);
    while (!queue->has_ahead) {
        if (queue->next_source == queue->sources->count)
            return false;
        const char *source = queue->sources->paths[queue->next_source++];
        utf8_copy_line(next->source, sizeof next->source, source);
        queue->told = (Assumed){0};
        queue->given_from_file = 0;
        Buffer copy = {0};
        buffer_add(&copy, source);
        const char *narrow = copy.length ? ascii_narrow(copy.bytes) : source;
        const bool is_file = is_path(source, narrow);
        next->is_bad =
            is_file ? !open_file(queue, source, &next->error) : !read_argument(queue, narrow, next);
        buffer_free(&copy);
        if (next->is_bad || !is_file)
            return true;
    }
    take_from_file(queue, next);
    return true;
}

bool input_queue_next(InputQueue *queue, QueuedGame *next)
{
    next->tree = (GameTree){0};
    next->notes = (Buffer){0};
    if (!find_next(queue, next))
        return false;
    buffer_add(&next->notes, buffer_text(&queue->notes));
    buffer_clear(&queue->notes);
    next->is_bad = next->is_bad || !selection_apply(&queue->options->selection, &next->game,
                                                    &next->tree, &next->error);
    if (!next->is_bad)
        note_what_is_left_out(queue, next);
    return true;
}
