/* Remembered results, by position under the board's symmetries. Proofs outrank estimates, and
 * deeper estimates outrank shallower ones. For one thread at a time. */
#ifndef ENGINE_PLAYER_STORE_H
#define ENGINE_PLAYER_STORE_H

#include "engine/player/ranking.h"
#include "engine/solver/solver.h"

/* The search that ranked a move. All zeros for a proof that was found on the side. */
typedef struct {
    int depth;
    int64_t nodes, ms;
} Work;

typedef struct {
    Work work;
    Variation variation;
} StoredMove;

/* One of each set of symmetric moves, best first. */
typedef struct {
    int count;
    StoredMove moves[MAX_POINTS];
} StoreEntry;

/* Whose results an entry holds: an evaluator's, by its checksum with the highest bit set, or the
 * solver's answers to one question. The values are stored in files. */
typedef uint32_t Judge;
enum { JUDGE_SHAPES = 1, JUDGE_SHORTEST_VCT, JUDGE_FIRST_MODE };
enum { MAX_JUDGES = 256 };

static inline Judge judge_of_network(uint32_t checksum)
{
    return checksum | 1U << 31;
}

static inline Judge judge_of_solver(SolveMode mode, bool is_shortest)
{
    return mode == SOLVE_VCT && is_shortest ? JUDGE_SHORTEST_VCT : JUDGE_FIRST_MODE + mode;
}

/* Where the entries are kept. A shelf that cannot save keeps the reason for its owner. */
typedef struct Shelf Shelf;
struct Shelf {
    bool (*load)(Shelf *self, uint64_t key, Judge judge, StoreEntry *entry); /* False for none. */
    void (*save)(Shelf *self, uint64_t key, Judge judge, const StoreEntry *entry);
    int judge_count;
    Judge judges[MAX_JUDGES]; /* Those with entries, the newest last. */
    bool is_read_only, has_failed;
};

typedef struct {
    Shelf *shelf;
    Judge own[RULE_COUNT]; /* The evaluator at work. */
    StoreEntry entry, other;
} Store;

/* The same for every image of a position, and different for each rule, size and turn. */
SymmetricKey store_key(const Position *position);

/* All that is known of a position, valid until the next call. Every judge's proofs count. Another
 * evaluator's estimates come only where ours has no entry, and with no work to their credit. */
const StoreEntry *store_recall(Store *store, const Position *position);

/* True when its first moves are proved, or were ranked by a search as long as these limits. */
bool store_entry_suffices(const StoreEntry *entry, int wanted, const Limits *limits);

/* Merges in the best distinct moves of a position. */
void store_add(Store *store, const Position *position, const Analysis *ranking, Work work);

/* Gives one move the value that was found after it, by a search of this depth. */
void store_back_up(Store *store, const Position *position, const Variation *move, int depth);

/* The solver's answers. `win` is for SOLVED_WIN only, and SOLVED_UNKNOWN is never kept. */
Solved store_recall_solved(Store *store, const Position *position, Judge judge, Variation *win);
void store_add_solved(Store *store, const Position *position, Judge judge, Solved result,
                      const Variation *win);

#endif
