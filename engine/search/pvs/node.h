/* A node of the tree, and the estimates that decide how much of it to search. */
#ifndef ENGINE_SEARCH_PVS_NODE_H
#define ENGINE_SEARCH_PVS_NODE_H

#include "engine/search/pvs/picker.h"

/* A cut node is expected to fail high, and an all node low. */
typedef enum { NODE_PV, NODE_CUT, NODE_ALL } NodeKind;

enum { USUAL_DOUBT = 64 };

typedef struct {
    int alpha, beta;
    int depth;
    NodeKind kind;
    int raw_eval; /* The evaluator's own, which the table keeps. */
    int eval;
    int fall, rise;     /* How far a search is expected to end below and above the evaluation. */
    int letdown;        /* How far the moves so far fall short of the evaluation. */
    bool is_improving;  /* The evaluation has risen since the mover's last turn. */
    bool is_threatened; /* The opponent threatens to win by fours. */
} Node;

/* What to add to the network's doubts. An evaluation that needs much correcting, or a lopsided one,
 * is less sure than the network thinks. */
static inline int node_distrust(const Params *params, int eval, int correction)
{
    enum { USUAL_CORRECTION = 20, USUAL_LEAD = 250, LARGEST_LEAD = 800 };
    return params->doubt_by_correction * (abs(correction) - USUAL_CORRECTION) / 16 +
           params->doubt_by_eval * (min_int(abs(eval), LARGEST_LEAD) - USUAL_LEAD) / 128;
}

/* True when the evaluation clears beta by more than the remaining depth is likely to take away.
 * An estimate must never settle a mate bound. */
static inline bool node_is_safely_above_beta(const Node *node, const Params *params)
{
    if (node->kind == NODE_PV || node->is_threatened || score_is_mate(node->beta))
        return false;
    const int margin =
        params->futility_base + params->futility_per_ply * node->depth / ONE_PLY -
        params->futility_improving * node->is_improving +
        node->fall *
            (params->futility_doubt + params->futility_doubt_per_ply * node->depth / ONE_PLY) / 16;
    return node->eval - max_int(margin, 0) >= node->beta;
}

/* True when only a win by fours is likely to reach alpha. */
static inline bool node_is_far_below_alpha(const Node *node, const Params *params)
{
    if (node->kind == NODE_PV || score_is_mate(node->alpha))
        return false;
    const int64_t margin =
        params->razor_base +
        (int64_t)params->razor_per_square_ply * node->depth * node->depth / ONE_PLY / ONE_PLY +
        node->rise * (params->razor_doubt + params->razor_doubt_per_ply * node->depth / ONE_PLY) /
            16;
    return node->eval + margin <= node->alpha;
}

/* How much depth a node loses because its evaluation lies outside the window, by its doubt. */
static inline int node_reduction_by_margin(const Node *node, const Params *params)
{
    enum { LEAST_DOUBT = 20 };
    if (node->kind == NODE_PV || node->depth <= ONE_PLY || score_is_mate(node->beta))
        return 0;
    const int reduction =
        node->eval >= node->beta
            ? params->reduction_above * (node->eval - node->beta) / (node->fall + LEAST_DOUBT)
            : params->reduction_below * (node->alpha - node->eval) / (node->rise + LEAST_DOUBT);
    return min_int(min_int(reduction, 2 * ONE_PLY), node->depth - ONE_PLY);
}

/* Depth pays only where earlier searches have put the moves in order. So a node loses some if it is
 * far deeper than its entry, or if it needs a good move and the entry has none. */
static inline int node_reduction_by_novelty(const Node *node, const Params *params, Entry entry)
{
    enum { LONGEST_LEAP = 6 * ONE_PLY, LEAST_UNGUIDED_DEPTH = 3 * ONE_PLY };
    const int leap = clamp_int(node->depth - entry.depth - params->free_leap, 0, LONGEST_LEAP);
    const int reduction = params->reduction_leap * leap / 16;
    if (entry.move != NO_CELL || node->kind == NODE_ALL || node->depth < LEAST_UNGUIDED_DEPTH)
        return reduction;
    return reduction + params->reduction_unguided +
           params->reduction_unguided_per_ply * node->depth / ONE_PLY;
}

/* A node just past the horizon gains depth if its evaluation may well be on the wrong side of the
 * window. */
static inline int node_extension_by_doubt(const Node *node, const Params *params)
{
    if (score_is_mate(node->alpha) || score_is_mate(node->beta))
        return 0;
    const bool is_high = node->eval >= node->beta;
    const int doubt = is_high ? node->fall : node->rise;
    const int margin = is_high ? node->eval - node->beta : node->alpha - node->eval;
    return 2 * margin < doubt ? params->extension_doubt * doubt / (2 * USUAL_DOUBT) : 0;
}

/* Where an earlier search has contradicted the evaluation, a deeper one may well do so again. */
static inline int node_extension_by_surprise(const Node *node, const Params *params, int bare_eval)
{
    enum { USUAL_SURPRISE = 30, LARGEST_SURPRISE = 200 };
    const int surprise = min_int(abs(node->eval - bare_eval), LARGEST_SURPRISE);
    return params->extension_surprise * (surprise - USUAL_SURPRISE) / 100;
}

/* A node with one obvious move is cheap to search deeper, and one with many equals is dear. */
static inline int node_extension_by_spread(const Params *params, int spread)
{
    return params->extension_spread * (params->usual_spread - spread) / PRIOR_PER_LOGIT;
}

/* A search stops at the first move that reaches beta, and a shallow one is often lucky. So it keeps
 * only part of its surplus, and more of it the deeper it was. */
static inline int node_tempered_score(const Node *node, const Params *params, int score)
{
    if (node->kind == NODE_PV || score <= node->beta || score_is_mate(score) ||
        score_is_mate(node->beta))
        return score;
    const int depth = max_int(node->depth, 0) + ONE_PLY;
    return score -
           (score - node->beta) * params->surplus_half_depth / (params->surplus_half_depth + depth);
}

/* True when the moves from this rank on are too many for the depth. Defences are few, and each
 * may be the only one, so only their priors can rule them out. */
static inline bool node_has_tried_enough(const Node *node, const Params *params, int rank)
{
    const int sixteenths = params->count_base + params->count_per_ply * node->depth / ONE_PLY;
    return !node->is_threatened && rank * 16 > sixteenths * (node->is_improving ? 3 : 2) / 2;
}

/* A move whose gap is wider than this is too unlikely for the depth. Where the likely moves have
 * let the evaluation down, the policy is trusted less. */
static inline int node_widest_gap(const Node *node, const Params *params)
{
    return params->prune_gap_base + params->prune_gap_per_ply * node->depth / ONE_PLY +
           params->prune_gap_threat * node->is_threatened +
           params->prune_gap_letdown * node->letdown / 64;
}

/* Later moves deserve more depth near the root, where an oversight is dear, and for a mover who is
 * behind and must find something. */
static inline int node_reduction_by_place(const Node *node, const Params *params, int ply)
{
    enum { USUAL_PLY = 5, FARTHEST_PLY = 8, LARGEST_EVAL = 600, LARGEST_LEAD = 200 };
    const int reduction = params->reduction_by_ply * (min_int(ply, FARTHEST_PLY) - USUAL_PLY) / 4;
    if (ply == 0) /* The root's node has no evaluation. */
        return reduction;
    const int lead = clamp_int(node->eval - node->alpha, -LARGEST_LEAD, LARGEST_LEAD);
    return reduction + params->reduction_by_lead * lead / 100 +
           params->reduction_by_eval * clamp_int(node->eval, -LARGEST_EVAL, LARGEST_EVAL) / 300;
}

/* How much shallower to try a move that is not the node's first. */
static inline int node_reduction(const Node *node, const Worker *worker, Pick pick, int rank)
{
    const Params *const params = &worker->shared->params;
    const int16_t *const logarithms = worker->shared->logarithms;
    const Threats threats = board_threats(worker->board, worker->board->to_move, pick.cell);
    int reduction = params->reduction_by_rank * logarithms[1 + node->depth / ONE_PLY] *
                        logarithms[rank] / (LOG_SCALE * LOG_SCALE) +
                    params->reduction_by_gap * pick.gap / PRIOR_PER_LOGIT;
    reduction += node_reduction_by_place(node, params, worker->board->ply);
    reduction += worker->board->ply % 2 ? params->reduction_opponent : -params->reduction_opponent;
    if (node->kind == NODE_CUT)
        reduction += params->reduction_cut_node;
    if (node->kind == NODE_PV)
        reduction -= params->reduction_pv_node;
    const bool is_four = threats & THREAT_FOUR;
    if (!is_four && node->is_threatened)
        reduction -= params->reduction_defence;
    else if (!is_four && (threats & THREAT_THREE))
        reduction -= params->reduction_three;
    return max_int(reduction, 0);
}

#endif
