/* The searches' tunable numbers, in one table for each. */
#ifndef ENGINE_SEARCH_PARAMS_H
#define ENGINE_SEARCH_PARAMS_H

/* Depth is fixed-point. */
enum { ONE_PLY = 32 };

/* Name, value, least, most. Margins are scores, gaps are priors, and depths are in ONE_PLY. A
 * move's gap is how far its prior falls short of the best one. */
#define PVS_PARAMS(X)                                                                              \
    X(aspiration_window, 26, 10, 90)                                                               \
    X(futility_base, -20, -100, 150)                                                               \
    X(futility_per_ply, 22, 0, 100)                                                                \
    X(futility_improving, 38, 0, 150)                                                              \
    X(futility_doubt, 2, -16, 48) /* Sixteenths of the expected fall. */                           \
    X(futility_doubt_per_ply, 8, 0, 24)                                                            \
    X(razor_base, 48, -100, 300)                                                                   \
    X(razor_per_square_ply, 60, 5, 200)                                                            \
    X(razor_doubt, 11, 0, 64) /* Sixteenths of the expected rise. */                               \
    X(razor_doubt_per_ply, 5, 0, 48)                                                               \
    X(count_base, 42, 0, 128)   /* Sixteenths of a move. */                                        \
    X(count_per_ply, 33, 4, 96) /* Sixteenths of a move. */                                        \
    X(prune_gap_base, 79, 0, 300)                                                                  \
    X(prune_gap_per_ply, 43, 5, 120)                                                               \
    X(prune_gap_threat, -28, -100, 200)                                                            \
    X(reduction_by_rank, 11, 0, 40) /* Per product of the logarithms of depth and rank. */         \
    X(reduction_by_gap, 17, 0, 56)  /* Per logit. */                                               \
    X(reduction_above, 6, -8, 32)   /* For each doubt that the evaluation lies above beta. */      \
    X(reduction_below, 12, -8, 32)                                                                 \
    X(reduction_cut_node, 13, 0, 64)                                                               \
    X(reduction_pv_node, 21, 0, 64)                                                                \
    X(reduction_three, -9, -32, 48)  /* Taken off for a move that makes an open three. */          \
    X(reduction_defence, 7, -32, 64) /* Taken off for a move that meets a threat. */               \
    X(reduction_after_alpha, 18, 0, 48)                                                            \
    X(extension_block, 10, -16, 28) /* A four costs a ply; its block gives this back. */           \
    X(extension_threat, 13, 0, 32)  /* For a node that must meet a threat. */                      \
    X(extension_doubt, 10, 0, 48)                                                                  \
    X(extension_spread, 14, 0, 40) /* For each logit of spread below the usual. */                 \
    X(usual_spread, 50, 0, 128)                                                                    \
    X(table_slack, 8, 0, 31)          /* An entry may be this much too shallow. */                 \
    X(surplus_half_depth, 64, 0, 192) /* See node_tempered_score. */                               \
    X(history_weight, 76, 0, 192)     /* The prior that a full history is worth. */                \
    X(counter_move_bonus, 48, 0, 128)                                                              \
    X(correction_by_move, 19, 0, 40) /* Sixteenths of the average error. */                        \
    X(correction_by_pair, 15, 0, 40)                                                               \
    X(horizon_fours, 22, 2, 40) /* The most fours that one horizon search tries. */

/* A value is a score pressed into the range of VALUE_ONE; shares are in 64ths. MCTS also obeys
 * `horizon_fours`. */
#define MCTS_PARAMS(X)                                                                             \
    X(half_value_score, 932, 300, 1800) /* The score whose value is half of a win's. */            \
    X(explore_base, 9, 0, 28)           /* Shares of a win's value. */                             \
    X(explore_by_doubt, 53, 0, 180)     /* Shares of the doubt of a node's estimate. */            \
    X(explore_growth, 2, 0, 12)         /* Shares more, for each doubling of the visits. */        \
    X(policy_sharpness, 35, 16, 72)     /* Shares of a gap in the priors. */                       \
    X(untried_penalty, 3, -40, 40)      /* Shares of the weight of exploration. */                 \
    X(estimate_weight, 93, 1, 192)      /* Shares of a visit, for a node's own estimate. */        \
    X(lag_discount, 21, 0, 60)          /* A move that lags by one part in so many counts half. */ \
    X(correction_share, 90, 0, 200)     /* Of the correction that PVS would make. */               \
    X(quiet_doubt, 23, 4, 48)           /* Shares of a win's value. No playout ends on more. */    \
    X(batch_base, 71, 0, 192)           /* Shares of a playout. */                                 \
    X(batch_share, 29, 2, 48)           /* Of a move's visits. */                                  \
    X(choice_caution, 49, 0, 112)       /* Shares of a win's value, over the root of the visits. */

#define SEARCH_PARAMS(X) PVS_PARAMS(X) MCTS_PARAMS(X)

typedef struct {
#define X(name, value, least, most) int name;
    SEARCH_PARAMS(X)
#undef X
} Params;

static inline Params params_default(void)
{
#define X(name, value, least, most) value,
    return (Params){SEARCH_PARAMS(X)};
#undef X
}

#endif
