#include "protocol/formats/sgf_format.h"

#include "protocol/formats/ascii.h"
#include "protocol/formats/sgf_game.h"
#include "protocol/formats/sgf_write.h"

#include <stdlib.h>
#include <string.h>

/* Where an SGF node leaves the game's tree. */
typedef struct {
    int node;
    Colour to_move;
} Place;

/* Those that the game, the nodes or the writer stand for. Any other is kept as a detail. */
static bool is_understood(const char *name)
{
    return sgf_name_is_among(name, " B W AB AE AP AW CA FF GM PB PL PV PW QPR QSLB QSLW RE RU SZ"
                                   " TE XC XD XV ");
}

static bool add_node(GameTree *tree, Place *place, TreeNode node, Error *error)
{
    if (tree->count == READING_MAX_NODES)
        return error_set(error, "more than %d moves and stones in one game", READING_MAX_NODES);
    place->node = tree_add(tree, place->node, node.kind, node.stone, node.point);
    if (node.kind != TREE_SETUP)
        place->to_move = opponent(colour_of(node.stone));
    return place->node != TREE_NO_NODE || error_set(error, "out of memory");
}

static TreeNode turn_at(const Place *place, TreeKind kind, Point point)
{
    return (TreeNode){
        .kind = (uint8_t)kind, .stone = (uint8_t)stone_of(place->to_move), .point = point};
}

static bool add_setup(const SgfTree *sgf, int node, GameTree *tree, Place *place, Error *error)
{
    Position changes = tree->start;
    memset(changes.grid.stones, STONE_DEAD, sizeof changes.grid.stones);
    if (!sgf_read_setup(sgf, node, &changes, error))
        return false;
    for (Point point = {0, 0}; point.y < changes.grid.height; point.y++) {
        for (point.x = 0; point.x < changes.grid.width; point.x++) {
            const TreeNode stone = {.kind = TREE_SETUP,
                                    .stone = (uint8_t)grid_at(&changes.grid, point),
                                    .point = point};
            if (stone.stone != STONE_DEAD && !add_node(tree, place, stone, error))
                return sgf_blame(sgf, node, error);
        }
    }
    return true;
}

static bool add_moves(const SgfTree *sgf, int node, GameTree *tree, Place *place, Error *error)
{
    TreeNode move;
    Colour player = place->to_move;
    if (!sgf_read_move(sgf, node, &tree->start, &move, error) ||
        !sgf_read_player(sgf, node, &player, error))
        return false;
    bool is_added = move.stone || player == place->to_move ||
                    add_node(tree, place, turn_at(place, TREE_PASS, (Point){0, 0}), error);
    const int first = sgf->nodes[node].first_value;
    for (int i = first; is_added && i < first + sgf->nodes[node].value_count; i++) {
        const char *text = sgf_value_text(sgf, i);
        if (sgf_is_quest_move(sgf->values[i].name))
            for (Point point; is_added && sgf_scan_point(&text, &tree->start, &point);
                 ascii_scan_letter(&text, ','))
                is_added = add_node(tree, place, turn_at(place, TREE_MOVE, point), error);
    }
    return (is_added && (!move.stone || add_node(tree, place, move, error))) ||
           sgf_blame(sgf, node, error);
}

static bool add_note(Reading *reading, int node, const char *name, const char *text)
{
    GameTree *tree = &reading->tree;
    if (strcmp(name, "C") == 0)
        return !*text || tree_add_note(tree, node, NOTE_COMMENT, (Point){0, 0}, text);
    Point point;
    const char *label = text;
    if (strcmp(name, "LB") == 0 && sgf_scan_point(&label, &tree->start, &point) && *label == ':')
        return tree_add_note(tree, node, NOTE_LABEL, point, label + 1);
    /* ORC's 5A is no name that SGF allows, and FA means the same. */
    return is_understood(name) ||
           reading_add_detail(reading, node, strcmp(name, "5A") == 0 ? "FA" : name, text);
}

/* The notes of a node without a move belong to the position, and so to the node before it. */
static bool add_sgf_node(const SgfTree *sgf, int node, Reading *reading, Place *place, Error *error)
{
    if (node != SGF_ROOT && sgf_has_setup(sgf, node) &&
        !add_setup(sgf, node, &reading->tree, place, error))
        return false;
    if (!add_moves(sgf, node, &reading->tree, place, error))
        return false;
    const int first = sgf->nodes[node].first_value;
    for (int i = first; i < first + sgf->nodes[node].value_count; i++)
        if (!add_note(reading, place->node, sgf->values[i].name, sgf_value_text(sgf, i)))
            return error_set(error, "out of memory");
    return true;
}

static bool build_tree(const SgfTree *sgf, Reading *reading, Error *error)
{
    Position start;
    if (!sgf_read_start(sgf, &reading->defaults, &start, error))
        return false;
    Place *places = malloc((size_t)sgf->node_count * sizeof *places);
    bool is_read = places && tree_start(&reading->tree, &start);
    if (!is_read)
        error_set(error, "out of memory");
    /* Nodes are numbered in the file's order, so a parent comes before its children. */
    for (int node = SGF_ROOT; is_read && node < sgf->node_count; node++) {
        places[node] =
            node == SGF_ROOT ? (Place){TREE_ROOT, start.to_move} : places[sgf->nodes[node].parent];
        is_read = add_sgf_node(sgf, node, reading, &places[node], error);
    }
    free(places);
    return is_read;
}

static ReadStatus read_sgf(Reading *reading, Game *game, Error *error)
{
    SgfTree *sgf = reading->state;
    sgf->charset = reading->defaults.charset;
    const ReadStatus status = sgf_read_tree(reading->reader, sgf, error);
    if (status != READ_OK)
        return status;
    reading->assumed.rule = !sgf_names_rule(sgf);
    reading->assumed.charset = sgf->has_broken_text;
    return sgf_read_game(sgf, &reading->defaults, game, error) && build_tree(sgf, reading, error)
               ? READ_OK
               : READ_BAD;
}

/* A title, or the mail that a game came in, may stand before it. */
static bool is_sgf(TextReader *reader)
{
    const int start = text_spaces_end(reader, 0);
    if (text_peek(reader, start) == '(') {
        const int name = text_spaces_end(reader, start + 1);
        const int end = text_letters_end(reader, name);
        if (end == name || text_peek(reader, end) == '[')
            return true;
    }
    return text_find_ahead(reader, "(;") >= 0;
}

static void free_state(void *state)
{
    sgf_tree_free(state);
}

static bool write_sgf(Buffer *out, const Game *game, const GameTree *tree, const char *charset,
                      Error *error)
{
    (void)charset;
    sgf_write_tree(out, game, tree);
    return !out->has_failed || error_set(error, "out of memory");
}

const GameFormat SGF_FORMAT = {.name = "SGF",
                               .ending = ".sgf",
                               .recognises = is_sgf,
                               .read = read_sgf,
                               .state_bytes = sizeof(SgfTree),
                               .free_state = free_state,
                               .write = write_sgf,
                               .holds = HOLDS_ALL};
