#include "protocol/library/tree_edits.h"

#include "protocol/formats/ascii.h"
#include "protocol/formats/timing.h"

#include <stdlib.h>

enum { CUT_OFF = -1 };

int tree_follow(GameTree *tree, int parent, TreeKind kind, Stone stone, Point point)
{
    const TreeNode *const nodes = tree->nodes;
    for (int child = nodes[parent].first_child; child; child = nodes[child].next_sibling)
        if (nodes[child].kind == kind && nodes[child].stone == stone &&
            (kind == TREE_PASS || point_equals(nodes[child].point, point)))
            return child;
    return tree_add(tree, parent, kind, stone, point);
}

bool tree_holds(const GameTree *tree, int node)
{
    while (node > TREE_ROOT && node < tree->count)
        node = tree->nodes[node].parent;
    return node == TREE_ROOT;
}

static void leave_siblings(GameTree *tree, int node)
{
    TreeNode *const parent = &tree->nodes[tree->nodes[node].parent];
    int previous = TREE_NO_NODE;
    int *link = &parent->first_child;
    for (; *link != node; link = &tree->nodes[previous].next_sibling)
        previous = *link;
    *link = tree->nodes[node].next_sibling;
    if (parent->last_child == node)
        parent->last_child = previous;
}

void tree_cut(GameTree *tree, int node)
{
    leave_siblings(tree, node);
    tree->nodes[node].parent = CUT_OFF;
}

void tree_promote(GameTree *tree, int node)
{
    for (; node != TREE_ROOT; node = tree->nodes[node].parent) {
        TreeNode *const parent = &tree->nodes[tree->nodes[node].parent];
        if (parent->first_child == node)
            continue;
        leave_siblings(tree, node);
        tree->nodes[node].next_sibling = parent->first_child;
        parent->first_child = node;
    }
}

static bool is_opening_detail(NoteKind kind, const char *text)
{
    return kind == NOTE_DETAIL &&
           (ascii_starts_with(text, "OR=") || ascii_starts_with(text, "SW=") ||
            ascii_starts_with(text, "FN=") || ascii_starts_with(text, "FA="));
}

void tree_drop_opening_details(GameTree *tree)
{
    tree_drop_notes(tree, TREE_ROOT, is_opening_detail);
}

static bool is_comment(const GameTree *tree, const TreeNote *note)
{
    return note->kind == NOTE_COMMENT && !comment_is_timing(tree->texts + note->text);
}

bool tree_has_comment(const GameTree *tree, int node)
{
    for (int note = tree->nodes[node].last_note; note; note = tree->notes[note].previous)
        if (is_comment(tree, &tree->notes[note]))
            return true;
    return false;
}

void tree_write_comment(Buffer *out, const GameTree *tree, int node)
{
    NoteList notes = {0};
    out->has_failed |= !tree_list_notes(tree, node, NOTE_COMMENT, &notes);
    for (int i = 0; i < notes.count; i++)
        if (is_comment(tree, &notes.items[i]))
            buffer_printf(out, "%s%s", out->length ? "\n" : "", tree->texts + notes.items[i].text);
    free(notes.items);
}

/* A time goes too when a comment comes, since a file would join the two. */
bool tree_set_comment(GameTree *tree, int node, const char *text)
{
    if (*text && !tree_add_note(tree, node, NOTE_COMMENT, (Point){0, 0}, text))
        return false;
    int *link = &tree->nodes[node].last_note;
    if (*text)
        link = &tree->notes[*link].previous;
    while (*link) {
        TreeNote *const note = &tree->notes[*link];
        if (*text ? note->kind == NOTE_COMMENT : is_comment(tree, note))
            *link = note->previous;
        else
            link = &note->previous;
    }
    return true;
}
