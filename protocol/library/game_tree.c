/* The part of a tree that a front end shows: one line, and the start of each branch from it. So the
 * answer stays small for a library of millions of moves. */
#include "protocol/library/game.h"
#include "protocol/library/tree_edits.h"

enum { MOST_NODES_EACH_WAY = 2 * MAX_POINTS, BRANCH_NODES = 5 };

static void add_move(Json *json, const GameTree *tree, int node)
{
    static const char *const KINDS[] = {
        [TREE_MOVE] = "move", [TREE_PASS] = "pass", [TREE_SETUP] = "setup"};
    const TreeNode *const found = &tree->nodes[node];
    json_integer(json, "node", node);
    json_text(json, "kind", node == TREE_ROOT ? "start" : KINDS[found->kind]);
    if (found->kind != TREE_PASS)
        json_cell(json, "cell", found->point);
    if (node != TREE_ROOT && found->stone != STONE_NONE)
        json_text(json, "colour", colour_word(colour_of(found->stone)));
    json_bool(json, "has_comment", tree_has_comment(tree, node));
}

static void add_branches(Json *json, const GameTree *tree, int node)
{
    const TreeNode *const nodes = tree->nodes;
    json_begin_list(json, "branches");
    if (tree_starts_variation(tree, node)) {
        for (int first = nodes[nodes[node].parent].first_child; first;
             first = nodes[first].next_sibling) {
            json_begin_list(json, NULL);
            for (int next = first, count = 0; next && count < BRANCH_NODES; count++) {
                json_begin_object(json, NULL);
                add_move(json, tree, next);
                json_end_object(json);
                next = nodes[next].first_child;
            }
            json_end_list(json);
        }
    }
    json_end_list(json);
}

static void add_line_node(Json *json, const GameTree *tree, int node)
{
    json_begin_object(json, NULL);
    add_move(json, tree, node);
    add_branches(json, tree, node);
    json_end_object(json);
}

const char *sente_game_tree(SenteGame *game)
{
    const GameTree *const tree = &game->tree;
    int path[MOST_NODES_EACH_WAY], count = 0;
    for (int node = game->node; node != TREE_ROOT && count < MOST_NODES_EACH_WAY;
         node = tree->nodes[node].parent)
        path[count++] = node;

    Json json = answer_begin_object(&game->answer);
    json_integer(&json, "size", tree->count);
    json_begin_list(&json, "line");
    add_line_node(&json, tree, TREE_ROOT);
    while (count > 0)
        add_line_node(&json, tree, path[--count]);
    for (int node = tree->nodes[game->node].first_child; node && count++ < MOST_NODES_EACH_WAY;
         node = tree->nodes[node].first_child)
        add_line_node(&json, tree, node);
    json_end_list(&json);
    return answer_end_object(&game->answer, &json);
}
