/* The searches' tunable numbers, in one table for each. */
#ifndef ENGINE_SEARCH_PARAMS_H
#define ENGINE_SEARCH_PARAMS_H

#include "engine/rules/rules.h"

/* Depth is fixed-point. */
enum { ONE_PLY = 32 };

/* Name, value, value in renju, least, most. Margins are scores, gaps are priors, and depths are in
 * ONE_PLY. A move's gap is how far its prior falls short of the best one. */
#define PVS_PARAMS(X)                                                                              \
    X(iteration_step, 40, 49, 24, 56) /* What each iteration adds to the first ply. */             \
    X(aspiration_window, 20, 30, 10, 90)                                                           \
    X(futility_base, -26, -65, -100, 150)                                                          \
    X(futility_per_ply, 23, 20, 0, 100)                                                            \
    X(futility_improving, 38, 33, 0, 150)                                                          \
    X(futility_doubt, 2, -3, -16, 48) /* Sixteenths of the expected fall. */                       \
    X(futility_doubt_per_ply, 9, 8, 0, 24)                                                         \
    X(razor_base, 41, 47, -100, 300)                                                               \
    X(razor_per_square_ply, 65, 92, 5, 200)                                                        \
    X(razor_doubt, 20, 30, 0, 64) /* Sixteenths of the expected rise. */                           \
    X(razor_doubt_per_ply, 5, 10, 0, 48)                                                           \
    X(doubt_by_correction, 6, 8, 0, 32) /* Sixteenths of the correction. */                        \
    X(doubt_by_eval, 6, 5, -8, 24)      /* For each 128 by which one side leads. */                \
    X(count_base, 50, 62, 0, 128)       /* Sixteenths of a move. */                                \
    X(count_per_ply, 23, 22, 4, 96)     /* Sixteenths of a move. */                                \
    X(prune_gap_base, 119, 42, 0, 300)                                                             \
    X(prune_gap_per_ply, 40, 44, 5, 120)                                                           \
    X(prune_gap_threat, -93, -70, -183, 200)                                                       \
    X(prune_gap_letdown, 28, 36, 0, 64) /* For each 64 by which the moves so far fall short. */    \
    X(reduction_by_rank, 13, 9, 0, 40)  /* Per product of the logarithms of depth and rank. */     \
    X(reduction_by_gap, 22, 19, 0, 56)  /* Per logit. */                                           \
    X(reduction_by_ply, 8, 7, -8, 32)   /* For each four plies from the root. */                   \
    X(reduction_by_eval, 7, 6, -8, 24)  /* For each 300 of the evaluation. */                      \
    X(reduction_by_lead, 7, 4, -8, 24)  /* For each 100 by which it lies above alpha. */           \
    X(reduction_above, 10, 14, -8, 32)  /* For each doubt that the evaluation lies above beta. */  \
    X(reduction_below, 11, 14, -8, 32)                                                             \
    X(reduction_cut_node, 12, 16, 0, 64)                                                           \
    X(reduction_pv_node, 17, 20, 0, 64)                                                            \
    X(reduction_three, 8, 18, -32, 48)    /* Taken off for a move that makes an open three. */     \
    X(reduction_defence, 11, 18, -32, 64) /* Taken off for a move that meets a threat. */          \
    X(reduction_after_alpha, 30, 32, 0, 48)                                                        \
    X(reduction_opponent, 4, 3, -12, 20)  /* More for the opponent's moves, and less for ours. */  \
    X(reduction_unguided, 24, 6, -32, 96) /* For a node without a move from the table. */          \
    X(reduction_unguided_per_ply, 6, 6, 0, 24)                                                     \
    X(reduction_leap, 3, 2, 0, 14) /* Sixteenths of the depth that a node has over its entry. */   \
    X(free_leap, 55, 58, 0, 160)                                                                   \
    X(extension_surplus, 9, 8, 0, 32)       /* For each 32 by which a reduced move beats alpha. */ \
    X(extension_block, 10, 10, -16, 28)     /* A four costs a ply; its block gives this back. */   \
    X(reduction_counter_four, 12, 9, 0, 40) /* Taken off that, if it only put a threat off. */     \
    X(extension_threat, 14, 20, 0, 32)      /* For a node that must meet a threat. */              \
    X(extension_surprise, 10, 11, 0, 32) /* For each 100 by which its entry moved the estimate. */ \
    X(extension_doubt, 7, 14, 0, 48)                                                               \
    X(extension_spread, 14, 18, 0, 40) /* For each logit of spread below the usual. */             \
    X(usual_spread, 37, 20, 0, 128)                                                                \
    X(table_slack, 8, 12, 0, 31)          /* An entry may be this much too shallow. */             \
    X(table_slack_by_margin, 8, 8, 0, 32) /* More, for each 32 outside the window. */              \
    X(surplus_half_depth, 64, 46, 0, 192) /* See node_tempered_score. */                           \
    X(history_weight, 121, 98, 0, 192)    /* The prior that a full history is worth. */            \
    X(counter_move_bonus, 48, 46, 0, 128)                                                          \
    X(killer_bonus, 40, 41, 0, 128)                                                                \
    X(correction_by_move, 19, 14, 0, 40) /* Sixteenths of the average error. */                    \
    X(correction_by_pair, 15, 18, 0, 40)                                                           \
    X(horizon_fours, 22, 20, 2, 40) /* The most fours that one horizon search tries. */

/* Name, value, least, most. A value is a score pressed into the range of VALUE_ONE; shares are in
 * 64ths. MCTS also obeys `horizon_fours`. */
#define MCTS_PARAMS(X)                                                                             \
    X(half_value_score, 1280, 400, 2400) /* The score whose value is half of a win's. */           \
    X(explore_base, 7, 0, 24)            /* Shares of a win's value. */                            \
    X(explore_by_doubt, 53, 0, 180)      /* Shares of the doubt of a node's estimate. */           \
    X(explore_growth, 4, 0, 16)          /* Shares more, for each doubling of the visits. */       \
    X(explore_by_need, 30, 0, 60)        /* Shares more below par, and less above it. */           \
    X(policy_sharpness, 43, 16, 80)      /* Shares of a gap in the priors. */                      \
    X(defence_sharpness, 58, 16, 112)    /* The same, under threat. */                             \
    X(tried_odds, 900, 0, 4000) /* Added to a tried move's odds, of which the best has 32768. */   \
    X(visit_offset, 48, 24, 96) /* Shares of a visit that every move begins with. */               \
    X(untried_penalty, -5, -32, 24)   /* Shares of the weight of exploration. */                   \
    X(untried_lag, 70, 0, 224)        /* Shares of the best move's lead over the mean. */          \
    X(estimate_weight, 120, 1, 320)   /* Shares of a visit, for a node's own estimate. */          \
    X(estimate_by_doubt, 160, 0, 640) /* Shares more, at a doubt of a whole win. */                \
    X(tried_weight, 32, 0, 160)       /* Shares of a visit more, for each tried move. */           \
    X(pessimism, 16, 0, 80)           /* Shares of the doubt, over the visits. */                  \
    X(lag_discount, 12, 0, 60)        /* A move that lags by one part in so many counts half. */   \
    X(lag_growth, 4, 0, 16)           /* So many more, for each doubling of the visits. */         \
    X(correction_share, 76, 0, 200)   /* Of the correction that PVS would make. */                 \
    X(quiet_doubt, 23, 4, 48)         /* Shares of a win's value. No playout ends on more. */      \
    X(batch_base, 71, 0, 192)         /* Shares of a playout. */                                   \
    X(batch_share, 30, 2, 56)         /* Of a move's visits. */                                    \
    X(choice_caution, 56, 0, 128)     /* Shares of a win's value, over the root of the visits. */

typedef struct {
#define X(name, ...) int name;
    PVS_PARAMS(X)
    MCTS_PARAMS(X)
#undef X
} Params;

static inline Params params_for(Rule rule)
{
#define USUAL(name, value, ...) value,
#define IN_RENJU(name, value, in_renju, ...) in_renju,
    return rule == RULE_RENJU ? (Params){PVS_PARAMS(IN_RENJU) MCTS_PARAMS(USUAL)}
                              : (Params){PVS_PARAMS(USUAL) MCTS_PARAMS(USUAL)};
#undef USUAL
#undef IN_RENJU
}

#endif
