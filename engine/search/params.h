/* The search's tunable numbers, in one table. */
#ifndef ENGINE_SEARCH_PARAMS_H
#define ENGINE_SEARCH_PARAMS_H

/* Depth is fixed-point. */
enum { ONE_PLY = 32 };

/* Name, value, least, most. Margins are scores, gaps are priors, and depths are in ONE_PLY. A
 * move's gap is how far its prior falls short of the best one. */
#define SEARCH_PARAMS(X)                                                                           \
    X(aspiration_window, 40, 10, 150)                                                              \
    X(futility_base, 20, -50, 200)                                                                 \
    X(futility_per_ply, 60, 10, 200)                                                               \
    X(futility_improving, 40, 0, 150)                                                              \
    X(razor_base, 120, 0, 500)                                                                     \
    X(razor_per_square_ply, 60, 5, 200)                                                            \
    X(count_base, 32, 0, 128)   /* Sixteenths of a move. */                                        \
    X(count_per_ply, 28, 4, 96) /* Sixteenths of a move. */                                        \
    X(prune_gap_base, 150, 0, 400)                                                                 \
    X(prune_gap_per_ply, 36, 5, 120)                                                               \
    X(reduction_by_rank, 14, 0, 40) /* Per product of the logarithms of depth and rank. */         \
    X(reduction_by_gap, 14, 0, 40)  /* Per logit. */                                               \
    X(reduction_cut_node, 20, 0, 64)                                                               \
    X(reduction_pv_node, 20, 0, 64)                                                                \
    X(reduction_three, 8, -32, 48) /* Taken off for a move that makes an open three. */            \
    X(reduction_four, 0, -32, 64)                                                                  \
    X(reduction_defence, 12, -32, 64) /* Taken off for a move that meets a threat. */              \
    X(reduction_no_table_move, 20, 0, 64)                                                          \
    X(reduction_after_alpha, 16, 0, 48)                                                            \
    X(extension_block, 8, -16, 28) /* A four costs a ply; its block gives this back. */            \
    X(extension_threat, 12, 0, 32) /* For a node that must meet a threat. */                       \
    X(extension_singular, 28, 0, 48)                                                               \
    X(singular_depth, 160, 96, 320)                                                                \
    X(singular_margin_per_ply, 10, 2, 40)                                                          \
    X(history_weight, 40, 0, 128) /* The prior that a full history is worth. */                    \
    X(counter_move_bonus, 30, 0, 128)                                                              \
    X(horizon_fours, 12, 2, 40) /* The most fours that one horizon search tries. */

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
