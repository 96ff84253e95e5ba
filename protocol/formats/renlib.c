#include "protocol/formats/renlib.h"

#include "engine/platform/text.h"
#include "engine/platform/utf8.h"
#include "protocol/formats/ascii.h"
#include "protocol/formats/pos.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 15, HEADER_BYTES = 20, MAJOR_VERSION = 3, CENTRE_CELL = 0x78, TITLE_END = 0x08 };

enum {
    HAS_SIBLING = 0x80,
    HAS_NO_CHILD = 0x40,
    HAS_OLD_COMMENT = 0x20,
    IS_MARKED = 0x10,
    HAS_COMMENT = 0x08,
    IS_NO_MOVE = 0x02,
    HAS_MORE_FLAGS = 0x01,
    MORE_HAS_LABEL = 0x01 /* In the second of the two bytes that follow. */
};

static const char MAGIC[] = "\xFFRenLib\xFF";

typedef struct {
    int node, depth;
} Place;

typedef struct {
    Buffer stored, text;
    Place place;                          /* What the next node hangs from. */
    Place branches[RENLIB_MAX_DEPTH + 1]; /* Where the promised siblings will. */
    int branch_count;
    bool is_whole, has_branched;
} Library;

static bool has_header(TextReader *reader)
{
    return text_looks_at(reader, MAGIC);
}

/* The oldest files start with the move h8, which is the letter x, and its flags. */
static bool is_library(TextReader *reader)
{
    return has_header(reader) || (text_peek(reader, 0) == CENTRE_CELL &&
                                  text_peek(reader, 1) == 0 && text_peek(reader, 2) != TEXT_END);
}

static bool read_pair(TextReader *reader, int pair[2], Error *error)
{
    pair[0] = text_next_byte(reader);
    pair[1] = text_next_byte(reader);
    return pair[1] != TEXT_END || error_set(error, "the file ends in the middle of a move");
}

/* The title's end and CR LF become line ends. */
static bool read_text(Reading *reading, bool is_old, Error *error)
{
    Library *library = reading->state;
    buffer_clear(&library->stored);
    buffer_clear(&library->text);
    bool has_ended = false;
    for (int count = 0; !has_ended; count += 2) {
        int pair[2];
        if (count > RENLIB_MAX_TEXT_BYTES)
            return error_set(error, "more than %d bytes in one text", RENLIB_MAX_TEXT_BYTES);
        if (!read_pair(reading->reader, pair, error))
            return false;
        has_ended = is_old ? (pair[0] | pair[1]) & 0x80 : !pair[0] || !pair[1];
        for (int i = 0; i < 2; i++) {
            const int byte = is_old ? pair[i] & 0x7F : pair[i];
            if (byte == 0)
                break;
            if (byte != '\r')
                buffer_add_char(&library->stored, (char)(byte == TITLE_END ? '\n' : byte));
        }
    }
    reading_decode(reading, buffer_text(&library->stored), &library->text);
    return !(library->stored.has_failed || library->text.has_failed) ||
           error_set(error, "out of memory");
}

static bool read_note(Reading *reading, int node, NoteKind kind, Point point, bool is_old,
                      Error *error)
{
    const Buffer *text = &((Library *)reading->state)->text;
    return read_text(reading, is_old, error) &&
           (text->length == 0 || tree_add_note(&reading->tree, node, kind, point, text->bytes) ||
            error_set(error, "out of memory"));
}

static bool add_turn(GameTree *tree, Place *place, int cell, Point point, Error *error)
{
    if (tree->count == READING_MAX_NODES)
        return error_set(error, "more than %d moves", READING_MAX_NODES);
    const Stone stone = stone_of(opponent(colour_of(tree->nodes[place->node].stone)));
    place->node = tree_add(tree, place->node, cell ? TREE_MOVE : TREE_PASS, stone, point);
    return place->node != TREE_NO_NODE || error_set(error, "out of memory");
}

static void move_on(Library *library, Place reached, int flags)
{
    if (flags & HAS_SIBLING)
        library->branches[library->branch_count++] = library->place;
    if (!(flags & HAS_NO_CHILD))
        library->place = (Place){reached.node, reached.depth + 1};
    else if (library->branch_count > 0)
        library->place = library->branches[--library->branch_count];
    else
        library->is_whole = true;
}

/* A label is shown where its move is yet to be chosen, so it goes to the parent. */
static bool read_node(Reading *reading, bool is_first, Error *error)
{
    Library *library = reading->state;
    GameTree *tree = &reading->tree;
    int head[2];
    int more[2] = {0, 0};
    if (library->is_whole)
        return error_set(error, "more follows the library's last move");
    if (library->place.depth > RENLIB_MAX_DEPTH)
        return error_set(error, "more than %d moves in one line", RENLIB_MAX_DEPTH);
    if (!read_pair(reading->reader, head, error) ||
        ((head[1] & HAS_MORE_FLAGS) && !read_pair(reading->reader, more, error)))
        return false;
    const int cell = head[0];
    const int flags = head[1];
    const Point point =
        cell ? position_pictured(&tree->start, (Point){(cell - 1) % 16, (cell - 1) / 16})
             : (Point){0, 0};
    if (!grid_contains(&tree->start.grid, point))
        return error_set(error, "the byte %02X is no cell of the board", cell);

    const int parent = library->place.node;
    Place reached = library->place;
    if (!(flags & IS_NO_MOVE) && (cell || !is_first)) {
        library->has_branched |= tree->nodes[parent].first_child != TREE_NO_NODE;
        if (!add_turn(tree, &reached, cell, point, error))
            return false;
    }
    if ((flags & IS_MARKED) && !tree_add_note(tree, reached.node, NOTE_DETAIL, point, RENLIB_MARK))
        return error_set(error, "out of memory");
    if ((flags & (HAS_COMMENT | HAS_OLD_COMMENT)) &&
        !read_note(reading, reached.node, NOTE_COMMENT, point, !(flags & HAS_COMMENT), error))
        return false;
    if ((more[1] & MORE_HAS_LABEL) && !read_note(reading, parent, NOTE_LABEL, point, false, error))
        return false;
    move_on(library, reached, flags);
    return true;
}

static bool read_header(TextReader *reader, Error *error)
{
    if (!has_header(reader))
        return text_peek(reader, 0) == CENTRE_CELL ||
               error_set(error, "this does not start as a RenLib library does");
    const int major = text_peek(reader, (int)strlen(MAGIC));
    if (text_peek(reader, HEADER_BYTES - 1) == TEXT_END)
        return error_set(error, "the file ends in its header");
    for (int i = 0; i < HEADER_BYTES; i++)
        text_next_byte(reader);
    return major <= MAJOR_VERSION ||
           error_set(error, "the library has version %d, and this program reads up to %d", major,
                     MAJOR_VERSION);
}

static bool read_nodes(Reading *reading, Error *error)
{
    const Library *library = reading->state;
    TextReader *reader = reading->reader;
    int64_t offset = 0;
    bool is_read = read_header(reader, error);
    for (bool is_first = true; is_read && text_peek(reader, 0) != TEXT_END; is_first = false) {
        offset = text_offset(reader);
        is_read = read_node(reading, is_first, error);
    }
    /* RenLib saves a single line with the flags that it had in its tree. */
    if (is_read && library->has_branched && !library->is_whole)
        is_read = error_set(error, "the file ends before the library's last variation");
    return text_check(reader, error) &&
           (is_read || error_prefix(error, "%s: byte %" PRId64, text_name(reader), offset));
}

static bool follow_main_line(const GameTree *tree, Game *game, Error *error)
{
    for (int node = TREE_ROOT; (node = tree->nodes[node].first_child);) {
        if (tree->nodes[node].kind == TREE_PASS)
            game->position.to_move = opponent(game->position.to_move);
        else if (!game_record_move(game, tree->nodes[node].point, 0, error))
            return error_prefix(error, "move %d", game->position.moves.count + 1);
    }
    return true;
}

static ReadStatus read_library(Reading *reading, Game *game, Error *error)
{
    reading->is_last = reading->assumed.rule = true;
    game_defaults_prefer(&reading->defaults, RULE_RENJU);
    return reading_start(reading, game, SIDE, SIDE, error) && read_nodes(reading, error) &&
                   (follow_main_line(&reading->tree, game, error) ||
                    error_prefix(error, "%s", text_name(reading->reader)))
               ? READ_OK
               : READ_BAD;
}

static void free_state(void *state)
{
    Library *library = state;
    buffer_free(&library->stored);
    buffer_free(&library->text);
}

typedef struct {
    Buffer *out;
    const GameTree *tree;
    int *label_texts; /* By node: one more than the offset of the label that it carries, or 0. */
    NoteList notes, labels;
    const char *charset;
    Buffer comment;
    Error *error;
    bool has_failed;
} Writer;

static int cell_of(const GameTree *tree, Point point)
{
    const Point place = position_pictured(&tree->start, point);
    return 16 * place.y + place.x + 1;
}

static void write_head(Buffer *out, int cell, int flags)
{
    const char head[] = {(char)cell, (char)flags, 0, MORE_HAS_LABEL};
    buffer_add_bytes(out, head, flags & HAS_MORE_FLAGS ? 4 : 2);
}

static bool add_encoded(Buffer *out, const char *charset, const char *text)
{
    const size_t room = UTF8_MAX_BYTES * strlen(text);
    char *bytes = malloc(room);
    const size_t count = bytes ? charset_encode(charset, text, strlen(text), bytes, room) : 0;
    const bool fits = count > 0 && !memchr(bytes, '\0', count);
    if (fits)
        buffer_add_bytes(out, bytes, count);
    free(bytes);
    return fits;
}

/* The header's length is even, so the file's length tells whether a text needs padding. */
static void write_text(Writer *writer, const char *text)
{
    Buffer *out = writer->out;
    const size_t start = out->length;
    if (!writer->charset || ascii_is_plain(text)) {
        buffer_add(out, text);
    } else if (!add_encoded(out, writer->charset, text)) {
        char shown[48];
        utf8_copy_line(shown, sizeof shown, text);
        writer->has_failed = !error_set(
            writer->error, "%s cannot hold the text '%s': name another charset, or use SGF",
            writer->charset, shown);
    }
    if (out->length - start > RENLIB_MAX_TEXT_BYTES)
        writer->has_failed =
            !error_set(writer->error, ".lib cannot hold more than %d bytes in one text: use SGF",
                       RENLIB_MAX_TEXT_BYTES);
    buffer_add_bytes(out, "\0", 2 - out->length % 2);
}

static void write_comments(Writer *writer)
{
    const GameTree *tree = writer->tree;
    const NoteList *notes = &writer->notes;
    Buffer *out = &writer->comment;
    buffer_clear(out);
    const char *line_end = "\b"; /* The first line is the title. */
    for (int i = 0; i < notes->count; i++) {
        for (const char *text = tree->texts + notes->items[i].text;; text++) {
            if (*text == '\n' || (!*text && i + 1 < notes->count)) {
                buffer_add(out, line_end);
                line_end = "\r\n";
            } else if (*text) {
                buffer_add_char(out, *text);
            }
            if (!*text)
                break;
        }
    }
    write_text(writer, buffer_text(out));
}

/* Hands the node's labels to its children on the same points, and leaves the others listed. */
static void share_labels(Writer *writer, int node)
{
    const GameTree *tree = writer->tree;
    NoteList *labels = &writer->labels;
    writer->out->has_failed |= !tree_list_notes(tree, node, NOTE_LABEL, labels);
    if (labels->count == 0)
        return;
    int children[UINT8_MAX + 1] = {0};
    for (int child = tree->nodes[node].first_child; child; child = tree->nodes[child].next_sibling)
        if (tree->nodes[child].kind == TREE_MOVE &&
            tree->nodes[child].stone != tree->nodes[node].stone)
            children[cell_of(tree, tree->nodes[child].point)] = child;
    int left = 0;
    for (int i = 0; i < labels->count; i++) {
        const int child = children[cell_of(tree, labels->items[i].point)];
        if (child && !writer->label_texts[child])
            writer->label_texts[child] = labels->items[i].text + 1;
        else
            labels->items[left++] = labels->items[i];
    }
    labels->count = left;
}

static bool is_marked(const GameTree *tree, int node)
{
    for (int note = tree->nodes[node].last_note; note; note = tree->notes[note].previous)
        if (tree->notes[note].kind == NOTE_DETAIL &&
            strcmp(tree->texts + tree->notes[note].text, RENLIB_MARK) == 0)
            return true;
    return false;
}

static void write_node(Writer *writer, int index)
{
    Buffer *out = writer->out;
    const GameTree *tree = writer->tree;
    const TreeNode *node = &tree->nodes[index];
    int flags = node->next_sibling ? HAS_SIBLING : 0;
    /* Colours are not stored, so one that moves twice needs a pass between. */
    if (node->stone == (index == TREE_ROOT ? STONE_BLACK : tree->nodes[node->parent].stone)) {
        write_head(out, 0, flags);
        flags = 0;
    }
    share_labels(writer, index);
    out->has_failed |= !tree_list_notes(tree, index, NOTE_COMMENT, &writer->notes);
    const NoteList *labels = &writer->labels;
    const int label = writer->label_texts[index];
    flags |= (node->first_child || labels->count ? 0 : HAS_NO_CHILD) |
             (is_marked(tree, index) ? IS_MARKED : 0) | (writer->notes.count ? HAS_COMMENT : 0) |
             (label ? HAS_MORE_FLAGS : 0);
    write_head(out, node->kind == TREE_MOVE ? cell_of(tree, node->point) : 0, flags);
    if (writer->notes.count)
        write_comments(writer);
    if (label)
        write_text(writer, tree->texts + label - 1);
    for (int i = 0; i < labels->count; i++) {
        const bool is_last = i + 1 == labels->count && !node->first_child;
        write_head(out, cell_of(tree, labels->items[i].point),
                   (is_last ? 0 : HAS_SIBLING) | HAS_NO_CHILD | IS_NO_MOVE | HAS_MORE_FLAGS);
        write_text(writer, tree->texts + labels->items[i].text);
    }
}

/* Version 3.0, which more programs read, has no root and knows only games that start at h8. */
static bool needs_root(const GameTree *tree)
{
    const TreeNode *root = &tree->nodes[TREE_ROOT];
    const TreeNode *first = &tree->nodes[root->first_child];
    for (int node = TREE_ROOT + 1; node < tree->count; node++)
        if (tree->nodes[node].kind == TREE_PASS ||
            tree->nodes[node].stone == tree->nodes[tree->nodes[node].parent].stone)
            return true;
    return root->last_note || first->kind != TREE_MOVE || first->next_sibling ||
           first->stone != STONE_BLACK || cell_of(tree, first->point) != CENTRE_CELL;
}

static bool write_library(Buffer *out, const Game *game, const GameTree *tree, const char *charset,
                          Error *error)
{
    const Grid *grid = &tree->start.grid;
    if (grid->width != SIDE || grid->height != SIDE)
        return error_set(error, ".lib cannot hold a %dx%d board: use SGF", grid->width,
                         grid->height);
    (void)game;
    if (grid_count(grid, STONE_NONE) != SIDE * SIDE || tree_census(tree).setups > 0)
        return error_set(error, ".lib cannot hold set-up stones: use SGF");

    Writer writer = {out, tree, .label_texts = calloc((size_t)tree->count, sizeof(int)),
                     .charset = charset, .error = error};
    if (!writer.label_texts)
        return error_set(error, "out of memory");
    const bool has_root = needs_root(tree);
    buffer_add(out, MAGIC);
    buffer_add_char(out, MAJOR_VERSION);
    buffer_add_char(out, has_root ? 4 : 0);
    buffer_add(out, "\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF");
    int closed = 0;
    if (has_root)
        write_node(&writer, TREE_ROOT);
    for (int node = TREE_ROOT; (node = tree_next(tree, node, &closed));)
        write_node(&writer, node);
    free(writer.label_texts);
    free(writer.notes.items);
    free(writer.labels.items);
    out->has_failed |= writer.comment.has_failed;
    buffer_free(&writer.comment);
    return !writer.has_failed && (!out->has_failed || error_set(error, "out of memory"));
}

const GameFormat RENLIB_FORMAT = {.name = ".lib",
                                  .ending = ".lib",
                                  .recognises = is_library,
                                  .read = read_library,
                                  .state_bytes = sizeof(Library),
                                  .free_state = free_state,
                                  .write = write_library,
                                  .holds = HOLDS_VARIATIONS | HOLDS_COMMENTS | HOLDS_LABELS |
                                           HOLDS_TIMES | HOLDS_SIZE};
