/* `sente book`: grows an opening book in a database. */
#include "engine/player/book.h"
#include "protocol/console/commands.h"
#include "protocol/console/database.h"
#include "protocol/console/ranked_moves.h"
#include "protocol/formats/appraisal.h"
#include "protocol/terminal/terminal.h"

#include <inttypes.h>

enum { DEFAULT_NODES = 500000, DEFAULT_POSITIONS = 100, DEFAULT_WIDTH = 3, DEFAULT_PLIES = 20 };

typedef struct {
    Options options;
    Database database;
    BookRequest request;
    Player *player;
    Book book;
} Booker;

static void write_json(Buffer *out, const Book *book, const Input *input)
{
    Json json = {.out = out};
    json_begin_object(&json, NULL);
    json_text(&json, "source", input->source);
    json_integer(&json, "added", book->added);
    json_bool(&json, "complete", book->is_complete);
    ranked_moves_json(&json, &input->game->position, &book->root);
    json_end_object(&json);
}

static void write_text(Buffer *out, const Book *book, const Input *input)
{
    const Position *position = &input->game->position;
    BoardView view;
    board_view_start(&view, position);
    ranked_moves_label(&view, &book->root);
    write_position_title(out, position, input);
    board_view_draw(&view, terminal_has_colour(stdout), out);
    ranked_moves_write(out, position, &book->root, MAX_POINTS);
    buffer_printf(out, "\nPositions added: %" PRId64 ". %s\n", book->added,
                  book->is_complete ? "Every line is proved, or as long as --plies allows."
                                    : "The same command goes on from here.");
}

static void show_progress(void *progress, int64_t added)
{
    progress_update(progress, added, NULL);
}

static bool grow_input(void *context, const Input *input, Buffer *out, Error *error)
{
    Booker *booker = context;
    const Position *root = &input->game->position;
    if (!check_unfinished(input->game, error))
        return false;
    BookRequest request = booker->request;
    request.stop = input->stop;
    request.on_position = show_progress;
    request.context = input->progress;
    progress_start(input->progress, "positions", 0, request.positions);
    store_file_add_root(booker->database.file, root);
    player_start_afresh(booker->player, root, request.limits);
    if (!book_grow(booker->player, root, &request, &booker->book))
        return error_set(error, "out of memory");
    (booker->options.is_json ? write_json : write_text)(out, &booker->book, input);
    return true;
}

static ExitStatus run(Invocation *invocation, Booker *booker)
{
    BookRequest *request = &booker->request;
    *request = (BookRequest){
        .width = DEFAULT_WIDTH, .most_plies = DEFAULT_PLIES, .positions = DEFAULT_POSITIONS};
    const Flag flags[] = {
        database_flag(&booker->database),
        {"--positions", "N", "how many to add (default 100)", .integer = &request->positions,
         .min = 1, .max = INT32_MAX},
        {"--top", "N", "how many moves each position gets (default 3)",
         .small_integer = &request->width, .min = 1, .max = MAX_POINTS},
        {"--plies", "N", "the longest line (default 20)", .small_integer = &request->most_plies,
         .min = 1, .max = MAX_POINTS},
        {0},
    };
    ExitStatus status;
    static const char *const UNUSED[] = {"--search", NULL};
    if (!options_parse_without(invocation, flags, UNUSED, &booker->options, &status))
        return status;
    if (!booker->database.path || invocation->count == 0)
        return invocation_misuse(invocation, "give a position such as h8i9, and --db FILE");

    Error error;
    request->limits = options_node_limits(&booker->options, DEFAULT_NODES);
    booker->player = options_create_analyst(&booker->options, request->limits, &error);
    status = booker->player && database_open(&booker->database, STORE_WRITE, &booker->options,
                                             booker->player, &error)
                 ? inputs_answer(invocation, &booker->options, grow_input, booker, NULL)
                 : invocation_fail(invocation, "%s", error.message);
    player_destroy(booker->player);
    return database_close(&booker->database, invocation, status);
}

ExitStatus command_book(Invocation *invocation)
{
    Booker *booker = calloc(1, sizeof *booker);
    const ExitStatus status =
        booker ? run(invocation, booker) : invocation_fail(invocation, "out of memory");
    free(booker);
    return status;
}
