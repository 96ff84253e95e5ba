#include "engine/solver/checker.h"

#include "engine/platform/key_map.h"
#include "engine/solver/checker_runs.h"

typedef struct {
    const GameTree *proof;
    Runs *runs;
    KeyMap checked; /* Nodes, by their position. */
    Finding finding;
} Checker;

static bool check_move(Checker *checker, int node, int depth);

static bool refuse(Checker *checker, Flaw flaw, int node, Point point)
{
    checker->finding =
        (Finding){runs_are_out_of_time(checker->runs) ? FLAW_OUT_OF_TIME : flaw, node, point};
    return false;
}

/* Who plays the moves at this depth; the root's children are at depth 1. */
static Colour player_at(const Checker *checker, int depth)
{
    const Colour attacker = checker->proof->start.to_move;
    return depth % 2 ? attacker : opponent(attacker);
}

/* The key only suggests a node: the stones themselves are compared. */
static bool was_checked(Checker *checker, int depth)
{
    if (!key_map_reserve(&checker->checked))
        return false;
    const int earlier = (int)*key_map_at(&checker->checked, runs_key(checker->runs));
    MoveList path;
    tree_path(checker->proof, earlier, &path);
    if (earlier == TREE_NO_NODE || path.count != depth)
        return false;
    for (int i = 0; i < depth; i++)
        if (grid_at(runs_grid(checker->runs), path.points[i]) !=
            stone_of(player_at(checker, i + 1)))
            return false;
    return true;
}

static bool has_child(const GameTree *proof, int node, Point move)
{
    int child = proof->nodes[node].first_child;
    while (child && !point_equals(proof->nodes[child].point, move))
        child = proof->nodes[child].next_sibling;
    return child != TREE_NO_NODE;
}

static bool loses_to_fours(Checker *checker, Colour defender, Point point)
{
    Runs *const runs = checker->runs;
    runs_place(runs, defender, point);
    const bool loses = runs_win(runs);
    runs_lift(runs, point);
    return loses;
}

static bool check_omitted_defences(Checker *checker, int node, Colour defender)
{
    const Grid *const grid = runs_grid(checker->runs);
    const Rule rule = checker->proof->start.rule;
    Point point = {0, 0};
    if (grid_count(grid, STONE_NONE) == 0)
        return refuse(checker, FLAW_DRAW, node, point);
    for (point.y = 0; point.y < grid->height; point.y++) {
        for (point.x = 0; point.x < grid->width; point.x++) {
            if (grid_at(grid, point) != STONE_NONE)
                continue;
            const Verdict verdict = rules_judge(grid, rule, defender, point);
            if (verdict == VERDICT_WINS)
                return refuse(checker, FLAW_DEFENDER_WINS, node, point);
            if (!verdict_is_foul(verdict) && !has_child(checker->proof, node, point) &&
                !loses_to_fours(checker, defender, point))
                return refuse(checker, FLAW_MISSING_DEFENCE, node, point);
        }
    }
    return true;
}

/* With the node's move on the board, and the game not over. */
static bool check_position(Checker *checker, int node, int depth)
{
    const TreeNode *const nodes = checker->proof->nodes;
    const bool is_leaf = nodes[node].first_child == TREE_NO_NODE;
    if (is_leaf && was_checked(checker, depth))
        return true;
    if (depth % 2 && !check_omitted_defences(checker, node, player_at(checker, depth + 1)))
        return false;
    if (depth % 2 == 0 && is_leaf && !runs_win(checker->runs))
        return refuse(checker, FLAW_MISSING_ATTACK, node, nodes[node].point);
    for (int child = nodes[node].first_child; child; child = nodes[child].next_sibling)
        if (!check_move(checker, child, depth + 1))
            return false;
    if (!key_map_reserve(&checker->checked))
        return refuse(checker, FLAW_OUT_OF_MEMORY, node, nodes[node].point);
    *key_map_at(&checker->checked, runs_key(checker->runs)) = node;
    return true;
}

static bool check_move(Checker *checker, int node, int depth)
{
    const Point move = checker->proof->nodes[node].point;
    const Grid *const grid = runs_grid(checker->runs);
    if (grid_at(grid, move) != STONE_NONE)
        return refuse(checker, FLAW_TAKEN_POINT, node, move);
    const Colour player = player_at(checker, depth);
    const Verdict verdict = rules_judge(grid, checker->proof->start.rule, player, move);
    if (verdict_is_foul(verdict) && depth % 2)
        return refuse(checker, FLAW_FORBIDDEN_MOVE, node, move);
    /* The defender has no five here: that was checked with its omitted moves. */
    if (verdict != VERDICT_CONTINUES)
        return checker->proof->nodes[node].first_child == TREE_NO_NODE ||
               refuse(checker, FLAW_GAME_IS_OVER, node, move);

    runs_place(checker->runs, player, move);
    const bool holds = check_position(checker, node, depth);
    runs_lift(checker->runs, move);
    return holds;
}

Finding checker_check(const GameTree *proof, int64_t deadline_us)
{
    if (proof->count <= 1)
        return (Finding){.flaw = FLAW_NO_MOVES};
    Checker checker = {.proof = proof, .runs = runs_create(&proof->start, deadline_us)};
    if (!checker.runs)
        return (Finding){.flaw = FLAW_OUT_OF_MEMORY};
    check_position(&checker, TREE_ROOT, 0);
    key_map_free(&checker.checked);
    runs_destroy(checker.runs);
    return checker.finding;
}
