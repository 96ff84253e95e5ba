/* The kinds of win that the solver looks for. */
#ifndef ENGINE_SOLVER_MODE_H
#define ENGINE_SOLVER_MODE_H

/* The values are stored in files. */
typedef enum {
    SOLVE_VCF,          /* By fours alone. */
    SOLVE_SHORTEST_VCF, /* The same, with as few as possible. */
    SOLVE_VCT           /* By moves after which a pass would lose to fours. */
} SolveMode;

#endif
