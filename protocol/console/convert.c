/* `sente convert`: games from any format that we read, into one that we write. */
#include "engine/platform/interrupt.h"
#include "protocol/console/commands.h"
#include "protocol/console/inputs.h"
#include "protocol/formats/ascii.h"
#include "protocol/formats/game_file.h"
#include "protocol/formats/json.h"
#include "protocol/formats/renlib.h"
#include "protocol/formats/timing.h"
#include "protocol/terminal/terminal.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    Options options;
    const GameFormat *format;
    OutputFile output;
    Buffer bytes;
    GameTree joined; /* For a format that holds one tree. */
    Game first;
    bool has_too_many;
    bool has_foreign_text; /* In a comment or a label: more than ASCII. */
    unsigned needs;        /* Holds */
    int64_t games, moves, comments, labels;
} Converter;

static const struct {
    Holds what;
    const char *name;
} CONTENTS[] = {
    {HOLDS_VARIATIONS, "variations"}, {HOLDS_COMMENTS, "comments"},
    {HOLDS_LABELS, "labels"},         {HOLDS_NAMES, "names"},
    {HOLDS_RESULT, "results"},        {HOLDS_RULE, "the rule"},
    {HOLDS_SIZE, "the board's size"}, {HOLDS_TIMES, "times"},
    {HOLDS_DETAILS, "other details"},
};

static unsigned needs_of_note(const TreeNote *note, const char *text)
{
    if (note->kind == NOTE_COMMENT)
        return comment_is_timing(text) ? HOLDS_TIMES : HOLDS_COMMENTS;
    return note->kind == NOTE_LABEL || strcmp(text, RENLIB_MARK) == 0 ? HOLDS_LABELS
                                                                      : HOLDS_DETAILS;
}

static void count_game(Converter *converter, const Game *game, const GameTree *tree)
{
    const unsigned holds = converter->format->holds;
    const TreeCensus census = tree_census(tree);
    const Grid *grid = &game->position.grid;
    unsigned needs = HOLDS_RULE | (census.variations ? HOLDS_VARIATIONS : 0) |
                     (game->names[BLACK][0] || game->names[WHITE][0] ? HOLDS_NAMES : 0) |
                     (game->result != RESULT_NONE ? HOLDS_RESULT : 0) |
                     (grid->width != DEFAULT_SIDE || grid->height != DEFAULT_SIDE ? HOLDS_SIZE : 0);
    for (int index = 1; index <= tree->note_count; index++) {
        const TreeNote *note = &tree->notes[index];
        const char *text = tree->texts + note->text;
        needs |= needs_of_note(note, text);
        converter->has_foreign_text |= note->kind != NOTE_DETAIL && !ascii_is_plain(text);
    }
    converter->needs |= needs;
    converter->games++;
    converter->moves += holds & HOLDS_VARIATIONS ? census.moves : game->position.moves.count;
    converter->comments += holds & HOLDS_COMMENTS ? census.notes[NOTE_COMMENT] : 0;
    converter->labels += holds & HOLDS_LABELS ? census.notes[NOTE_LABEL] : 0;
}

/* All games share the root, where nobody could tell which of them a note is about. */
static void move_notes_to_end(GameTree *tree)
{
    const TreeCensus census = tree_census(tree);
    if (census.moves == 0 || census.variations > 0 || census.notes[NOTE_LABEL] > 0)
        return;
    int *oldest = &tree->nodes[tree_main_end(tree)].last_note;
    while (*oldest)
        oldest = &tree->notes[*oldest].previous;
    *oldest = tree->nodes[TREE_ROOT].last_note;
    tree->nodes[TREE_ROOT].last_note = 0;
}

static bool join(Converter *converter, const Input *input, Error *error)
{
    if (input->is_one_of_many)
        move_notes_to_end(input->tree);
    if (converter->joined.count == 0) {
        converter->first = *input->game;
        converter->joined = *input->tree;
        *input->tree = (GameTree){0};
        return true;
    }
    return tree_merge(&converter->joined, input->tree) || error_set(error, "out of memory");
}

static bool convert_input(void *context, const Input *input, Buffer *out, Error *error)
{
    (void)out;
    Converter *converter = context;
    const GameFormat *format = converter->format;
    const bool holds_games = format->holds & HOLDS_GAMES;
    const bool joins = !holds_games && (format->holds & HOLDS_VARIATIONS);
    converter->has_too_many |= !holds_games && !joins && converter->games > 0;
    if (converter->has_too_many)
        return true;
    /* A game to be joined is first written by itself, so that a bad one spoils no other. */
    if (joins)
        buffer_clear(&converter->bytes);
    if (!format->write(&converter->bytes, input->game, input->tree, converter->options.game.charset,
                       error))
        return error_prefix(error, "%s", input->source);
    count_game(converter, input->game, input->tree);
    return !joins || join(converter, input, error);
}

static bool finish(Converter *converter, Error *error)
{
    const GameFormat *format = converter->format;
    if (converter->has_too_many)
        return error_set(error, "%s holds only one game: pick it with --game N, or use SGF",
                         format->name);
    if (converter->joined.count > 0) {
        buffer_clear(&converter->bytes);
        converter->moves = tree_census(&converter->joined).moves;
        if (!format->write(&converter->bytes, &converter->first, &converter->joined,
                           converter->options.game.charset, error))
            return false;
    }
    return output_save(&converter->output, &converter->bytes, error);
}

static void report(const Converter *converter)
{
    Buffer text = {0};
    Buffer dropped = {0};
    Json json = {.out = &text};
    json_begin_object(&json, NULL);
    json_text(&json, "file", converter->output.path);
    json_integer(&json, "games", converter->games);
    json_integer(&json, "moves", converter->moves);
    json_integer(&json, "comments", converter->comments);
    json_integer(&json, "labels", converter->labels);
    json_begin_list(&json, "dropped");
    for (size_t i = 0; i < sizeof CONTENTS / sizeof *CONTENTS; i++) {
        if (converter->needs & ~converter->format->holds & CONTENTS[i].what) {
            json_text(&json, NULL, CONTENTS[i].name);
            buffer_printf(&dropped, "%s%s", dropped.length ? ", " : "", CONTENTS[i].name);
        }
    }
    json_end_list(&json);
    json_end_object(&json);
    if (converter->options.is_json)
        terminal_print(stdout, &text);
    else
        terminal_print_line(stdout, "Wrote %s: %" PRId64 " game%s, %" PRId64 " move%s.",
                            converter->output.path, converter->games,
                            converter->games == 1 ? "" : "s", converter->moves,
                            converter->moves == 1 ? "" : "s");
    if (dropped.length)
        terminal_print_line(stderr, "%s: left out, since %s cannot hold them: %s",
                            converter->output.path, converter->format->name, dropped.bytes);
    if (converter->format == &RENLIB_FORMAT && converter->has_foreign_text &&
        !converter->options.game.charset)
        terminal_print_line(stderr,
                            "%s: its text is UTF-8; for RenLib, name the charset of your Windows, "
                            "as in --charset GBK",
                            converter->output.path);
    buffer_free(&text);
    buffer_free(&dropped);
}

static bool is_nothing(const char *path, const Buffer *head)
{
    (void)path;
    (void)head;
    return false;
}

static bool is_of_its_endings_format(const char *path, const Buffer *head)
{
    Error ignored;
    TextReader *reader = text_open_memory("", head->bytes, head->length, &ignored);
    const bool is_so = reader && game_format_of(reader) == game_format_named(path);
    text_close(reader);
    return is_so;
}

/* Any file of games may be a player's only copy, which one swap of the arguments would destroy. */
static const OutputKind NEW_FILE = {"empty; choose another name, or add --replace",
                                    .recognises = is_nothing};
static const OutputKind SAME_FORMAT = {"in the format that its name means",
                                       .recognises = is_of_its_endings_format};

static ExitStatus run(Invocation *invocation, Converter *converter)
{
    static const char *const FOR_SEARCHES[] = {"--time",      "--nodes",   "--depth",
                                               "--threads",   "--memory",  "--search",
                                               "--evaluator", "--weights", NULL};
    bool replaces = false;
    const Flag flags[] = {{"--replace", NULL, "write over OUT if it exists", .is_given = &replaces},
                          {0}};
    ExitStatus status;
    if (!options_parse_without(invocation, flags, FOR_SEARCHES, &converter->options, &status))
        return status;
    if (invocation->count < 2)
        return invocation_misuse(invocation, "give what to read, and then the file to write");
    const char *path = invocation->arguments[--invocation->count];
    converter->format = game_format_named(path);
    if (!converter->format || !converter->format->write)
        return invocation_misuse(
            invocation, "%s must end in .sgf, .lib, .psq or .txt, to say what to write", path);
    converter->output = (OutputFile){.path = path, .kind = replaces ? &SAME_FORMAT : &NEW_FILE};
    converter->options.uses_variations = true;

    Error error;
    if (!inputs_check_output(invocation, &converter->output, &error))
        return invocation_fail(invocation, "%s", error.message);
    status = inputs_answer(invocation, &converter->options, convert_input, converter, NULL);
    if (converter->games == 0 || interrupt_is_pending())
        return STATUS_FAILED;
    if (!finish(converter, &error))
        return invocation_fail(invocation, "%s", error.message);
    report(converter);
    return status;
}

ExitStatus command_convert(Invocation *invocation)
{
    Converter converter = {0};
    const ExitStatus status = run(invocation, &converter);
    buffer_free(&converter.bytes);
    tree_free(&converter.joined);
    return status;
}
