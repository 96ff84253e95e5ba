#include "engine/player/book.h"

#include "engine/platform/buffer.h"

/* A line costs the score that its moves give away, and this much for each of them. */
enum { PLY_COST = 20, CLOSED = INT32_MAX };

typedef struct {
    int parent, first_child, next_sibling; /* 0, the root, is none. */
    Point move;
    int cost;  /* Of this move, or CLOSED. */
    int below; /* Of the cheapest line on from here that is still open, or CLOSED. */
} Node;

typedef struct {
    Player *player;
    const BookRequest *request;
    Book *book;
    Position position;
    int root_moves;
    Node *nodes;
    int count, capacity;
    Analysis analysis;
} Grower;

static bool is_stopped(const Grower *grower)
{
    return (grower->request->stop && atomic_load(grower->request->stop)) ||
           player_store(grower->player)->shelf->has_failed;
}

static int line_cost(const Node *node)
{
    return node->cost == CLOSED || node->below == CLOSED ? CLOSED : node->cost + node->below;
}

/* 0 when all are closed. */
static int cheapest_child(const Grower *grower, int parent)
{
    const Node *const nodes = grower->nodes;
    int cheapest = 0;
    for (int child = nodes[parent].first_child; child; child = nodes[child].next_sibling)
        if (line_cost(&nodes[child]) < (cheapest ? line_cost(&nodes[cheapest]) : CLOSED))
            cheapest = child;
    return cheapest;
}

/* The index of a new node, or -1 when memory has run out. */
static int add_node(Grower *grower, Node node)
{
    Node *const nodes = array_grow(grower->nodes, grower->count, &grower->capacity, sizeof *nodes);
    if (!nodes)
        return -1;
    grower->nodes = nodes;
    nodes[grower->count] = node;
    return grower->count++;
}

static int child_for(Grower *grower, int parent, Point move)
{
    const int first = grower->nodes[parent].first_child;
    for (int child = first; child; child = grower->nodes[child].next_sibling)
        if (point_equals(grower->nodes[child].move, move))
            return child;
    const int child =
        add_node(grower, (Node){.parent = parent, .next_sibling = first, .move = move});
    if (child >= 0)
        grower->nodes[parent].first_child = child;
    return child;
}

/* Prices the node's moves by its analysis. That comes from the store, unless the node is new or
 * one of its moves was refuted and another must be found. */
static bool visit(Grower *grower, int node)
{
    const BookRequest *const request = grower->request;
    const Analysis *const analysis = &grower->analysis;
    const AnalysisRequest asked = {.limits = request->limits,
                                   .wanted = request->width,
                                   .is_distinct = true,
                                   .stop = request->stop};
    if (!analysis_run(grower->player, &grower->position, &asked, &grower->analysis))
        return false;
    for (int child = grower->nodes[node].first_child; child;
         child = grower->nodes[child].next_sibling)
        grower->nodes[child].cost = CLOSED;
    const bool goes_on =
        grower->position.moves.count - grower->root_moves + 1 < request->most_plies &&
        grid_count(&grower->position.grid, STONE_NONE) > 1;
    for (int i = 0; goes_on && i < analysis->count && !score_is_mate(analysis->moves[i].score);
         i++) {
        const int child = child_for(grower, node, variation_move(&analysis->moves[i]));
        if (child < 0)
            return false;
        grower->nodes[child].cost = PLY_COST + analysis->moves[0].score - analysis->moves[i].score;
    }
    const int cheapest = cheapest_child(grower, node);
    grower->nodes[node].below = cheapest ? line_cost(&grower->nodes[cheapest]) : CLOSED;
    return true;
}

/* Analyses the end of the cheapest line, and each position back to the root. */
static bool extend(Grower *grower)
{
    int node = 0;
    for (int child; (child = cheapest_child(grower, node)) != 0; node = child)
        position_play(&grower->position, grower->nodes[child].move);
    if (!visit(grower, node))
        return false;
    const Analysis *const analysis = &grower->analysis;
    grower->book->added += !analysis->is_recalled && !is_stopped(grower);
    while (node != 0 && !is_stopped(grower)) {
        const Variation none = {.score = score_loss_in(1)}; /* Every point is forbidden. */
        const Variation backed =
            variation_through(grower->nodes[node].move, analysis->count ? analysis->moves : &none);
        position_undo(&grower->position);
        store_back_up(player_store(grower->player), &grower->position, &backed, analysis->depth);
        node = grower->nodes[node].parent;
        if (!visit(grower, node))
            return false;
    }
    if (node == 0) {
        Analysis *const root = &grower->book->root;
        ranking_clear(root);
        root->depth = analysis->depth;
        for (int i = 0; i < analysis->count; i++)
            ranking_put(root, &analysis->moves[i]);
    }
    return true;
}

bool book_grow(Player *player, const Position *root, const BookRequest *request, Book *book)
{
    Grower *const grower = calloc(1, sizeof *grower);
    if (!grower)
        return false;
    grower->player = player;
    grower->request = request;
    grower->book = book;
    grower->position = *root;
    grower->root_moves = root->moves.count;
    book->added = 0;
    book->is_complete = false;
    ranking_clear(&book->root);

    bool is_sound = add_node(grower, (Node){0}) == 0;
    while (is_sound && book->added < request->positions && !book->is_complete &&
           !is_stopped(grower)) {
        is_sound = extend(grower);
        book->is_complete = grower->nodes[0].below == CLOSED;
        request->on_position(request->context, book->added);
    }
    free(grower->nodes);
    free(grower);
    return is_sound;
}
