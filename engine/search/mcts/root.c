#include "engine/search/mcts/root.h"

#include "engine/platform/minmax.h"
#include "engine/search/candidates.h"
#include "engine/search/horizon.h"
#include "engine/search/variation.h"

static Prospect list_all(Walker *walker, const CellSet *set, Edge *edges)
{
    CellList moves;
    cellset_list(set, &moves);
    return playout_list(walker, &moves, UINT16_MAX, edges, MAX_POINTS);
}

static void learn(MctsRoot *root, Cell cell, int value, int visits)
{
    for (Edge *edge = root->edges; edge < root->edges + root->all.count; edge++) {
        if (edge->cell == cell && (!score_is_win(edge->value) || value > edge->value)) {
            edge->value = (int16_t)value;
            edge->visits = max_int(edge->visits, visits);
        }
    }
}

static void recall(MctsRoot *root, Walker *walker)
{
    Board *const board = walker->board;
    uint64_t key = board_key(board);
    for (const Node *node; (node = graph_find(walker->graph, key)) && node->prospect.count > 0;
         key = playout_key_of_rest(key, node))
        for (const Edge *edge = node->edges; edge < node->edges + node->prospect.count; edge++)
            learn(root, edge->cell, edge->value, edge->visits);

    const QuickWin win = horizon_root_win(board);
    if (win.plies)
        learn(root, win.move, score_win_in(win.plies), 1);
    const CellSet in_time = candidates_in_time(board);
    for (const Edge *edge = root->edges; edge < root->edges + root->all.count; edge++) {
        if (board_threats(board, board->to_move, edge->cell) & THREAT_FIVE)
            learn(root, edge->cell, score_win_in(1), 1);
        else if (foul_at(board, board->to_move, edge->cell))
            learn(root, edge->cell, score_loss_in(1), 1);
        else if (!cellset_has(&in_time, edge->cell))
            learn(root, edge->cell, score_loss_in(2), 1);
    }
}

void mcts_root_generate(MctsRoot *root, Walker *walker)
{
    Board *const board = walker->board;
    const SearchRequest *const request = walker->meter.quota->request;
    CellSet far = candidates_allowed(board, request), near = far;
    if (candidates_narrow_to_forced(board, &near)) {
        if (request->variation_count <= 1 && !request->considers_all)
            far = near;
    } else if (!request->considers_all) {
        candidates_narrow(&near, candidates_near(board));
    }
    cellset_subtract(&far, &near);

    root->all = root->near = list_all(walker, &near, root->edges);
    const Prospect others = list_all(walker, &far, root->edges + root->near.count);
    root->all.count = (int16_t)(root->near.count + others.count);
    root->all.odds += others.odds;
    root->wanted = clamp_int(request->variation_count, 1, root->all.count);
    recall(root, walker);
}

void mcts_root_rank(MctsRoot *root, const Params *params)
{
    int merits[MAX_POINTS];
    for (int i = 0; i < root->all.count; i++) {
        const int merit = puct_merit(params, &root->edges[i]);
        int place = i;
        for (; place > 0 && merits[place - 1] < merit; place--) {
            merits[place] = merits[place - 1];
            root->ranking[place] = root->ranking[place - 1];
        }
        merits[place] = merit;
        root->ranking[place] = &root->edges[i];
    }
}

static Cell best_move(void *context, const Board *board)
{
    const Walker *const walker = context;
    uint64_t key = board_key(board);
    for (const Node *node; (node = graph_find(walker->graph, key));
         key = playout_key_of_rest(key, node)) {
        const Edge *best = NULL;
        for (const Edge *edge = node->edges; edge < node->edges + node->prospect.count; edge++)
            if (!best || puct_merit(walker->params, edge) > puct_merit(walker->params, best))
                best = edge;
        if (!best || best->visits == 0)
            break;
        if (best->cell != NO_CELL)
            return best->cell;
    }
    return NO_CELL;
}

void mcts_root_variations(const MctsRoot *root, Walker *walker, Variation *variations)
{
    int guess = root->all.estimate; /* An untried move is no better than any that was tried. */
    for (int i = 0; i < root->wanted; i++) {
        const Edge *const edge = root->ranking[i];
        const int value = edge->visits > 0 ? edge->value : guess;
        const int score = score_of_value(walker->params, value);
        guess = score_is_mate(value) ? guess : min_int(guess, value);
        int place = i;
        for (; place > 0 && variations[place - 1].score < score; place--)
            variations[place] = variations[place - 1];
        variation_read(walker->board, edge->cell, score, best_move, walker, &variations[place]);
        variations[place].visits = edge->visits;
    }
}

void mcts_root_remember_win(const MctsRoot *root, Walker *walker)
{
    const Edge *const best = root->ranking[0];
    if (!score_is_win(best->value))
        return;
    const uint64_t key = board_key(walker->board);
    Node won = {root->all, {*best}};
    won.prospect.count = 1;
    Node *const known = graph_find(walker->graph, key);
    if (known)
        *known = won;
    else
        graph_add(walker->graph, key, &won);
}
