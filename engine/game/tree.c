#include "engine/game/tree.h"

#include "engine/platform/buffer.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(TreeNode) == 32, "a library holds millions of nodes");

static bool append(GameTree *tree, TreeNode node)
{
    TreeNode *nodes = array_grow(tree->nodes, tree->count, &tree->capacity, sizeof *nodes);
    if (!nodes)
        return false;
    tree->nodes = nodes;
    nodes[tree->count++] = node;
    return true;
}

bool tree_start(GameTree *tree, const Position *start)
{
    tree->start = *start;
    tree->count = tree->note_count = tree->text_bytes = 0;
    const Stone other = stone_of(opponent(start->to_move));
    return append(tree, (TreeNode){.kind = TREE_PASS, .stone = (uint8_t)other});
}

void tree_free(GameTree *tree)
{
    free(tree->nodes);
    free(tree->notes);
    free(tree->texts);
    *tree = (GameTree){0};
}

int tree_add(GameTree *tree, int parent, TreeKind kind, Stone stone, Point point)
{
    const int node = tree->count;
    const TreeNode added = {
        .parent = parent, .point = point, .kind = (uint8_t)kind, .stone = (uint8_t)stone};
    if (!append(tree, added))
        return TREE_NO_NODE;
    TreeNode *above = &tree->nodes[parent];
    *(above->last_child ? &tree->nodes[above->last_child].next_sibling : &above->first_child) =
        node;
    above->last_child = node;
    return node;
}

int tree_add_move(GameTree *tree, int parent, Point point)
{
    const TreeNode *last = &tree->nodes[parent];
    while (last->kind == TREE_SETUP)
        last = &tree->nodes[last->parent];
    return tree_add(tree, parent, TREE_MOVE, stone_of(opponent(colour_of(last->stone))), point);
}

bool tree_add_note(GameTree *tree, int node, NoteKind kind, Point point, const char *text)
{
    const size_t bytes = strlen(text) + 1;
    if (bytes > (size_t)(INT_MAX - tree->text_bytes))
        return false;
    char *texts = array_grow(tree->texts, tree->text_bytes + (int)bytes, &tree->text_capacity, 1);
    tree->texts = texts ? texts : tree->texts;
    TreeNote *notes =
        array_grow(tree->notes, tree->note_count + 1, &tree->note_capacity, sizeof *notes);
    tree->notes = notes ? notes : tree->notes;
    if (!texts || !notes)
        return false;
    memcpy(texts + tree->text_bytes, text, bytes);
    notes[++tree->note_count] =
        (TreeNote){kind, point, tree->text_bytes, tree->nodes[node].last_note};
    tree->nodes[node].last_note = tree->note_count;
    tree->text_bytes += (int)bytes;
    return true;
}

bool tree_list_notes(const GameTree *tree, int node, NoteKind kind, NoteList *list)
{
    list->count = 0;
    int count = 0;
    for (int note = tree->nodes[node].last_note; note; note = tree->notes[note].previous)
        count += tree->notes[note].kind == kind;
    TreeNote *items = array_grow(list->items, count, &list->capacity, sizeof *items);
    if (!items)
        return false;
    list->items = items;
    list->count = count;
    for (int note = tree->nodes[node].last_note; note; note = tree->notes[note].previous)
        if (tree->notes[note].kind == kind)
            items[--count] = tree->notes[note];
    return true;
}

static int find_or_add(GameTree *tree, int parent, const TreeNode *like)
{
    for (int child = tree->nodes[parent].first_child; child;
         child = tree->nodes[child].next_sibling) {
        const TreeNode *node = &tree->nodes[child];
        if (node->kind == like->kind && node->stone == like->stone &&
            (node->kind == TREE_PASS || point_equals(node->point, like->point)))
            return child;
    }
    return tree_add(tree, parent, like->kind, like->stone, like->point);
}

static bool copy_notes(GameTree *tree, int node, const GameTree *other, int from, NoteList *list)
{
    bool is_copied = true;
    for (int kind = NOTE_COMMENT; is_copied && kind <= NOTE_DETAIL; kind++) {
        is_copied = tree_list_notes(other, from, (NoteKind)kind, list);
        for (int i = 0; is_copied && i < list->count; i++)
            is_copied = tree_add_note(tree, node, (NoteKind)kind, list->items[i].point,
                                      other->texts + list->items[i].text);
    }
    return is_copied;
}

bool tree_merge(GameTree *tree, const GameTree *other)
{
    int *places = calloc((size_t)other->count, sizeof *places);
    NoteList list = {0};
    bool is_merged = places && copy_notes(tree, TREE_ROOT, other, TREE_ROOT, &list);
    int closed = 0;
    for (int node = TREE_ROOT; is_merged && (node = tree_next(other, node, &closed));) {
        places[node] = find_or_add(tree, places[other->nodes[node].parent], &other->nodes[node]);
        is_merged =
            places[node] != TREE_NO_NODE && copy_notes(tree, places[node], other, node, &list);
    }
    free(places);
    free(list.items);
    return is_merged;
}

TreeCensus tree_census(const GameTree *tree)
{
    TreeCensus census = {0};
    int closed = 0;
    int index = TREE_ROOT;
    do {
        const TreeNode *node = &tree->nodes[index];
        census.moves += node->kind == TREE_MOVE;
        census.passes += node->kind == TREE_PASS && index != TREE_ROOT;
        census.setups += node->kind == TREE_SETUP;
        census.variations += node->next_sibling != TREE_NO_NODE;
        for (int note = node->last_note; note; note = tree->notes[note].previous)
            census.notes[tree->notes[note].kind]++;
    } while ((index = tree_next(tree, index, &closed)) != TREE_NO_NODE);
    return census;
}

int tree_main_end(const GameTree *tree)
{
    int node = TREE_ROOT;
    while (tree->nodes[node].first_child)
        node = tree->nodes[node].first_child;
    return node;
}

bool tree_starts_variation(const GameTree *tree, int node)
{
    const TreeNode *above = &tree->nodes[tree->nodes[node].parent];
    return node != TREE_ROOT && above->first_child != above->last_child;
}

int tree_next(const GameTree *tree, int node, int *closed)
{
    *closed = 0;
    if (tree->nodes[node].first_child)
        return tree->nodes[node].first_child;
    for (; node != TREE_ROOT; node = tree->nodes[node].parent) {
        *closed += tree_starts_variation(tree, node);
        if (tree->nodes[node].next_sibling)
            return tree->nodes[node].next_sibling;
    }
    return TREE_NO_NODE;
}

void tree_path(const GameTree *tree, int node, MoveList *path)
{
    int first = MAX_POINTS;
    for (; node != TREE_ROOT && first > 0; node = tree->nodes[node].parent)
        if (tree->nodes[node].kind == TREE_MOVE)
            path->points[--first] = tree->nodes[node].point;
    path->count = MAX_POINTS - first;
    memmove(path->points, path->points + first, path->count * sizeof(Point));
}

static bool apply(const TreeNode *node, Position *position)
{
    if (node->kind == TREE_SETUP) {
        grid_set(&position->grid, node->point, node->stone);
        position->moves.count = 0;
    } else if (node->kind == TREE_PASS) {
        position->to_move = opponent(colour_of(node->stone));
    } else if (grid_at(&position->grid, node->point) == STONE_NONE) {
        position->to_move = colour_of(node->stone);
        position_play(position, node->point);
    } else {
        return false;
    }
    return true;
}

bool tree_position(const GameTree *tree, int node, Position *position)
{
    int depth = 0;
    for (int above = node; above != TREE_ROOT; above = tree->nodes[above].parent)
        depth++;
    int *line = malloc((depth + 1) * sizeof *line);
    bool is_sound = line != NULL;
    for (int i = depth; is_sound && i-- > 0; node = tree->nodes[node].parent)
        line[i] = node;
    *position = tree->start;
    for (int i = 0; is_sound && i < depth; i++)
        is_sound = apply(&tree->nodes[line[i]], position);
    free(line);
    return is_sound;
}

void tree_drop_notes(GameTree *tree, int node, bool (*is_unwanted)(NoteKind kind, const char *text))
{
    for (int *link = &tree->nodes[node].last_note; *link;) {
        TreeNote *const note = &tree->notes[*link];
        if (is_unwanted(note->kind, tree->texts + note->text))
            *link = note->previous;
        else
            link = &note->previous;
    }
}
