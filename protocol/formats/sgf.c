#include "protocol/formats/sgf.h"

#include "protocol/formats/ascii.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int node;       /* The node that the next one hangs from, or SGF_NO_NODE before the root. */
    int last_child; /* Its last child so far, or SGF_NO_NODE. */
    int first;      /* The first node of the open variation, or SGF_NO_NODE. */
} Place;

typedef struct {
    TextReader *reader;
    SgfText text;
    SgfTree *tree;
    Error *error;
    ReadStatus status; /* After READ_BAD the parser only looks for the end of the game. */
    Place place;
    bool takes_values; /* `place.node` is the newest node, and its properties are not over. */
    SgfValue property; /* Its name is empty unless a value may follow. */
    bool needs_value;
    int depth;
    Place *outer; /* Where each open variation began. */
    int outer_capacity;
} Parser;

static void report(Parser *parser, ReadStatus status, const char *cause)
{
    if (status <= parser->status)
        return;
    parser->status = status;
    error_set(parser->error, "%s:%" PRId64 ": %s", text_name(parser->reader),
              text_line_number(parser->reader), cause);
}

static void refuse_over(Parser *parser, int limit, const char *what)
{
    Error cause;
    error_set(&cause, "more than %d %s", limit, what);
    report(parser, READ_FAILED, cause.message);
}

static void *grow(Parser *parser, void *items, int count, int *capacity, size_t item_size)
{
    if (parser->tree->node_count + parser->tree->value_count >= SGF_MAX_ITEMS) {
        refuse_over(parser, SGF_MAX_ITEMS, "nodes and values in one game");
        return NULL;
    }
    void *grown = array_grow(items, count, capacity, item_size);
    if (!grown)
        report(parser, READ_FAILED, "out of memory");
    return grown;
}

static void add_node(Parser *parser)
{
    SgfTree *tree = parser->tree;
    SgfNode *nodes =
        grow(parser, tree->nodes, tree->node_count, &tree->node_capacity, sizeof *nodes);
    if (!nodes)
        return;
    tree->nodes = nodes;

    const Place place = parser->place;
    const int node = tree->node_count++;
    const int64_t line = text_line_number(parser->reader);
    nodes[node] = (SgfNode){.parent = place.node,
                            .first_child = SGF_NO_NODE,
                            .next_sibling = SGF_NO_NODE,
                            .first_value = tree->value_count,
                            .line = line < INT_MAX ? (int)line : INT_MAX};
    if (place.last_child != SGF_NO_NODE) {
        nodes[place.last_child].next_sibling = node;
        if (place.first != SGF_NO_NODE)
            report(parser, READ_BAD, "a node follows a variation without its own '('");
    } else if (place.node != SGF_NO_NODE) {
        nodes[place.node].first_child = node;
    }
    parser->place = (Place){node, SGF_NO_NODE, place.first == SGF_NO_NODE ? node : place.first};
    parser->takes_values = true;
}

static void open_variation(Parser *parser)
{
    if (parser->depth == SGF_MAX_NESTING) {
        refuse_over(parser, SGF_MAX_NESTING, "nested variations");
        return;
    }
    if (parser->depth > 0 && parser->place.first == SGF_NO_NODE)
        report(parser, READ_BAD, "'(' is not followed by a node");
    Place *outer =
        grow(parser, parser->outer, parser->depth, &parser->outer_capacity, sizeof *outer);
    if (!outer)
        return;
    parser->outer = outer;
    outer[parser->depth++] = parser->place;
    parser->place.first = SGF_NO_NODE;
    parser->takes_values = false;
}

static void close_variation(Parser *parser)
{
    const int first = parser->place.first;
    parser->place = parser->outer[--parser->depth];
    if (first != SGF_NO_NODE)
        parser->place.last_child = first;
    parser->takes_values = false;
}

static void read_value(Parser *parser)
{
    SgfTree *tree = parser->tree;
    const bool has_owner = parser->takes_values && parser->property.name[0];
    if (!has_owner)
        report(parser, READ_BAD, "a value stands outside a node or has no property name");
    parser->needs_value = false;
    parser->property.text_offset = (int)tree->texts.length;
    const SgfTextStatus status = sgf_text_read(&parser->text, &tree->texts);
    if (status == SGF_TEXT_TOO_LONG)
        refuse_over(parser, SGF_MAX_VALUE_BYTES, "bytes in one value");
    if (status == SGF_TEXT_UNCLEAR_END)
        report(parser, READ_BAD,
               "a text is not in the game's charset, so its end is unclear: name the right one, "
               "as in CA[Shift_JIS] or --charset GBK");
    if (tree->texts.has_failed)
        report(parser, READ_FAILED, "out of memory");
    if (!has_owner || parser->status == READ_FAILED)
        return;
    if (strcmp(parser->property.name, "CA") == 0)
        sgf_text_declare(&parser->text, tree->texts.bytes + parser->property.text_offset);

    SgfValue *values =
        grow(parser, tree->values, tree->value_count, &tree->value_capacity, sizeof *values);
    if (!values)
        return;
    tree->values = values;
    values[tree->value_count++] = parser->property;
    tree->nodes[parser->place.node].value_count++;
}

/* Old files spell names out, and only the capitals count: AddBlack is AB. Short names and those
 * without capitals are taken in any case. */
static void read_name(Parser *parser, int first)
{
    enum { MAX_LENGTH = sizeof parser->property.name - 1 };
    SgfValue all = {0};
    SgfValue capitals = {0};
    int length = 0;
    int capital_count = 0;
    for (int letter = first;; letter = text_next(parser->reader)) {
        const bool is_capital = letter <= 'Z';
        if (is_capital && capital_count < MAX_LENGTH)
            capitals.name[capital_count++] = (char)letter;
        if (length < MAX_LENGTH)
            all.name[length] = (char)(is_capital ? letter : letter - 'a' + 'A');
        if (++length == TEXT_MAX_RUN || !ascii_is_letter(text_peek(parser->reader, 0)))
            break;
    }
    parser->property = length <= 2 || capital_count == 0 ? all : capitals;
    parser->needs_value = true;
}

static void read_token(Parser *parser, int letter)
{
    if (letter == '[') {
        read_value(parser);
        return;
    }
    Error cause;
    if (parser->needs_value) {
        error_set(&cause, "the property %s has no value", parser->property.name);
        report(parser, READ_BAD, cause.message);
    }
    parser->needs_value = false;
    parser->property.name[0] = '\0';
    if (letter == ';') {
        add_node(parser);
    } else if (letter == '(') {
        open_variation(parser);
    } else if (letter == ')') {
        close_variation(parser);
    } else if (ascii_is_letter(letter) || (letter == '5' && text_looks_at(parser->reader, "A["))) {
        if (parser->depth == 1 && parser->tree->node_count == 0) /* The root lacks its ';'. */
            add_node(parser);
        read_name(parser, letter);
    } else if (parser->status == READ_OK) {
        error_set(&cause, "unexpected '%c'", letter > ' ' && letter < 0x7F ? letter : '?');
        report(parser, READ_BAD, cause.message);
    }
}

static void read_game(Parser *parser)
{
    TextReader *reader = parser->reader;
    do {
        text_skip_blanks(reader);
        if (text_offset(reader) - parser->tree->start_offset > SGF_MAX_GAME_BYTES) {
            refuse_over(parser, SGF_MAX_GAME_BYTES, "bytes in one game");
            return;
        }
        /* Only a root has these, so a game that lacks its end does not swallow the next. */
        if (parser->depth > 0 &&
            (text_looks_at(reader, "(;FF[") || text_looks_at(reader, "(;GM["))) {
            report(parser, READ_BAD, "a new game starts before the last one's ')'");
            return;
        }
        const int letter = text_next(reader);
        if (letter == TEXT_END)
            report(parser, READ_CUT, "the file ends in the middle of a game");
        else
            read_token(parser, letter);
    } while (parser->depth > 0 && parser->status < READ_CUT);
}

/* In prose, as in "see[1]", a longer word is no property. */
static bool is_at_property(TextReader *reader, int ahead)
{
    const int end = text_letters_end(reader, ahead);
    return end > ahead && end <= ahead + 2 && text_peek(reader, end) == '[';
}

static bool is_at_game(TextReader *reader)
{
    if (text_peek(reader, 0) != '(')
        return false;
    const int start = text_spaces_end(reader, 1);
    const int next = text_peek(reader, start);
    return next == ';' || next == '#' || next <= ' ' || is_at_property(reader, start);
}

/* Prose between games is skipped, as SGF asks. A property there means that a game has lost its
 * start or ended early, which must not pass in silence. */
static void find_game(Parser *parser)
{
    TextReader *reader = parser->reader;
    int previous = '\n';
    for (int count = 0; count <= SGF_MAX_VALUE_BYTES; count++) {
        if (previous == '\n') /* In "Game #1 (;" there is no comment. */
            text_skip_blanks(reader);
        if (is_at_game(reader))
            return;
        if (!ascii_is_letter(previous) && is_at_property(reader, 0))
            report(parser, READ_BAD, "moves or properties stand outside any game");
        const int letter = text_next(reader);
        if (letter == TEXT_END) {
            report(parser, READ_END, "no more games");
            return;
        }
        previous = letter;
    }
    refuse_over(parser, SGF_MAX_VALUE_BYTES, "bytes outside any game: this is not SGF");
}

ReadStatus sgf_read_tree(TextReader *reader, SgfTree *tree, Error *error)
{
    tree->node_count = tree->value_count = 0;
    buffer_clear(&tree->texts);
    tree->file_name = text_name(reader);
    Parser parser = {.reader = reader,
                     .text = {.reader = reader, .usual_charset = tree->charset},
                     .tree = tree,
                     .error = error,
                     .place = {SGF_NO_NODE, SGF_NO_NODE, SGF_NO_NODE}};
    find_game(&parser);
    tree->start_offset = text_offset(reader);
    if (parser.status == READ_OK)
        read_game(&parser);
    if (parser.status == READ_OK && tree->node_count == 0)
        report(&parser, READ_BAD, "the game is empty");
    tree->end_offset = text_offset(reader);
    tree->has_broken_text = parser.text.is_broken;
    free(parser.outer);
    sgf_text_end(&parser.text);
    return text_check(reader, error) ? parser.status : READ_FAILED;
}

void sgf_tree_free(SgfTree *tree)
{
    free(tree->nodes);
    free(tree->values);
    buffer_free(&tree->texts);
    *tree = (SgfTree){0};
}

bool sgf_name_is_among(const char *name, const char *names)
{
    const size_t length = strlen(name);
    for (const char *found = names; (found = strstr(found + 1, name));)
        if (found[-1] == ' ' && found[length] == ' ')
            return true;
    return false;
}

const char *sgf_value_text(const SgfTree *tree, int index)
{
    return tree->texts.bytes + tree->values[index].text_offset;
}

const char *sgf_find(const SgfTree *tree, int node, const char *name)
{
    const int first = tree->nodes[node].first_value;
    for (int i = first; i < first + tree->nodes[node].value_count; i++)
        if (strcmp(tree->values[i].name, name) == 0)
            return sgf_value_text(tree, i);
    return NULL;
}

bool sgf_blame(const SgfTree *tree, int node, Error *error)
{
    return error_prefix(error, "%s:%d", tree->file_name, tree->nodes[node].line);
}
