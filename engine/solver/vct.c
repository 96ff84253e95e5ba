#include "engine/solver/vct.h"

#include "engine/solver/estimates.h"
#include "engine/solver/threats.h"

enum {
    MOST_EFFORT = UNREACHABLE - 1,
    /* The search stays on a move until it looks this much worse than the next best. */
    TOLERANCE_DIVISOR = 8
};

/* The allowances of the searches by fours, by breadth. Each is tried once the one before has
 * found no win. */
static const int ALLOWANCES[] = {0, 1, VCF_UNLIMITED};

/* A visit ends when either effort reaches its bound. */
typedef struct {
    Effort efforts[2];
} Bounds;

typedef struct {
    Edge *best;
    Effort least, second; /* The two lowest weighted efforts for the mover's goal. */
} Pick;

static uint64_t key_for(const Vct *vct, uint64_t board_key)
{
    return board_key ^ (uint64_t)(2 * vct->horizon + (int)vct->attacker) * 0x5851F42D4C957F2DU;
}

static uint64_t key_after(const Vct *vct, Cell cell)
{
    return key_for(vct, board_key_after(vct->board, cell));
}

static Goal goal_of_mover(const Vct *vct)
{
    return vct->board->to_move == vct->attacker ? PROOF : DISPROOF;
}

/* A proof holds at every breadth, and all else at its own and narrower ones. */
static const Entry *find(const Vct *vct, uint64_t key)
{
    const Entry *const entry = proof_table_find(vct->table, key);
    return entry && (entry->breadth >= vct->breadth || entry->standing.efforts[PROOF] == 0) ? entry
                                                                                            : NULL;
}

static Effort capped(uint64_t effort)
{
    return effort < MOST_EFFORT ? (Effort)effort : MOST_EFFORT;
}

static Edges make_edges(const Vct *vct, Entry *entry, const CellList *moves)
{
    for (int i = 0; i < moves->count; i++)
        proof_table_prefetch(vct->table, key_after(vct, moves->cells[i]));
    const Edges edges = proof_table_new_edges(vct->table, entry, moves->count);
    estimates_fill(vct->board, vct->evaluator, goal_of_mover(vct), moves, edges.items);
    for (int i = 0; i < moves->count; i++) {
        const Entry *const known = find(vct, key_after(vct, moves->cells[i]));
        if (known)
            edges.items[i].after = known->standing;
    }
    return edges;
}

/* Gives the entry its edges, or settles it. Kept out of the recursion's stack frames. */
static __attribute__((noinline)) Edges expand(const Vct *vct, Entry *entry)
{
    enum { SHORTEST_WIN_BY_FOURS = 3 };
    const int plies = vct_plies_left(vct);
    const Reach reach =
        vct->horizon ? (Reach){(plies - 1) / 2, true} : (Reach){ALLOWANCES[vct->breadth], false};
    Choices choices;
    if (goal_of_mover(vct) == PROOF)
        threats_list_attacks(vct->vcf, vct->board, reach, &choices);
    else
        threats_list_defences(vct->vcf, vct->board, reach, &choices);
    if (vct->purse->has_run_out)
        return (Edges){0};

    if (choices.outcome == OUTCOME_OPEN && plies > SHORTEST_WIN_BY_FOURS) {
        entry->standing.plies = (uint16_t)choices.plies;
        return make_edges(vct, entry, &choices.moves);
    }
    const Cell move = choices.moves.count ? choices.moves.cells[0] : NO_CELL;
    entry->standing = choices.outcome == OUTCOME_ATTACK_WINS
                          ? standing_settled(PROOF, move, choices.plies)
                          : standing_settled(DISPROOF, NO_CELL, 0);
    return (Edges){0};
}

static Pick pick_edge(Edges edges, Goal goal)
{
    Pick pick = {edges.items, UNREACHABLE, UNREACHABLE};
    for (Edge *edge = edges.items; edge < edges.items + edges.count; edge++) {
        const uint64_t own = edge->after.efforts[goal];
        const Effort effort =
            own == UNREACHABLE ? UNREACHABLE : capped(own * edge->weight / WEIGHT_ONE);
        if (effort < pick.least)
            pick = (Pick){edge, effort, pick.least};
        else if (effort < pick.second)
            pick.second = effort;
    }
    return pick;
}

/* The effort of a goal that needs every edge. Defences to one threat mostly fall to one idea, so
 * all but the hardest count half. */
static Effort total_effort(Edges edges, Goal goal)
{
    uint64_t sum = 0, most = 0;
    for (int i = 0; i < edges.count; i++) {
        const Effort effort = edges.items[i].after.efforts[goal];
        sum += effort;
        most = effort > most ? effort : most;
    }
    return capped(goal == PROOF ? (sum + most) / 2 : sum);
}

/* The mover needs one edge for its goal, and the other side needs them all. */
static void update_standing(Standing *standing, Edges edges, Goal goal, Pick pick)
{
    const Goal other = goal == PROOF ? DISPROOF : PROOF;
    if (pick.least == 0) {
        *standing = standing_settled(goal, pick.best->cell, pick.best->after.plies + 1);
    } else if (pick.least == UNREACHABLE) {
        int plies = standing->plies;
        for (int i = 0; i < edges.count; i++)
            plies = edges.items[i].after.plies < plies ? plies : edges.items[i].after.plies + 1;
        *standing = standing_settled(other, NO_CELL, plies);
    } else {
        standing->efforts[goal] = pick.least;
        standing->efforts[other] = total_effort(edges, other);
    }
}

static bool is_within(const Standing *standing, Bounds bounds)
{
    return standing->efforts[PROOF] < bounds.efforts[PROOF] &&
           standing->efforts[DISPROOF] < bounds.efforts[DISPROOF];
}

/* The bounds within which the picked edge stays about the best, and the node within its own. */
static Bounds bounds_for(Pick pick, Goal goal, const Standing *standing, Bounds bounds)
{
    const Goal other = goal == PROOF ? DISPROOF : PROOF;
    uint64_t limit = (uint64_t)pick.second + pick.second / TOLERANCE_DIVISOR + 1;
    limit = limit < bounds.efforts[goal] ? limit : bounds.efforts[goal];
    Bounds inner = {{UNREACHABLE, UNREACHABLE}};
    if (limit < UNREACHABLE)
        inner.efforts[goal] =
            (Effort)((limit * WEIGHT_ONE + pick.best->weight - 1) / pick.best->weight);
    if (bounds.efforts[other] < UNREACHABLE)
        inner.efforts[other] =
            bounds.efforts[other] - standing->efforts[other] + pick.best->after.efforts[other];
    return inner;
}

static void store(const Vct *vct, uint64_t key, Entry *entry, int64_t nodes)
{
    const int work = 64 - __builtin_clzll((uint64_t)nodes | 1);
    entry->work = (uint8_t)(work > entry->work ? work : entry->work);
    entry->breadth = (uint8_t)vct->breadth;
    proof_table_store(vct->table, key, entry);
}

static Standing visit(const Vct *vct, Bounds bounds)
{
    const uint64_t key = key_for(vct, board_key(vct->board));
    const Entry *const known = find(vct, key);
    if (known && !is_within(&known->standing, bounds))
        return known->standing;
    Entry entry = known ? *known : (Entry){.standing = standing_unknown()};
    const Goal goal = goal_of_mover(vct);
    const int64_t nodes_before = vct->purse->nodes;

    Edges edges = proof_table_edges(vct->table, &entry);
    while (edges.count || (edges = expand(vct, &entry)).count) {
        const Pick pick = pick_edge(edges, goal);
        update_standing(&entry.standing, edges, goal, pick);
        if (!is_within(&entry.standing, bounds) || !purse_spend(vct->purse, 1))
            break;
        proof_table_prefetch(vct->table, key_after(vct, pick.best->cell));
        board_make(vct->board, pick.best->cell);
        const Standing after = visit(vct, bounds_for(pick, goal, &entry.standing, bounds));
        board_undo(vct->board);
        edges = proof_table_edges(vct->table, &entry);
        if (edges.count)
            pick.best->after = after;
    }
    store(vct, key, &entry, vct->purse->nodes - nodes_before);
    return entry.standing;
}

static const Entry *find_current(const Vct *vct)
{
    return find(vct, key_for(vct, board_key(vct->board)));
}

Standing vct_search(const Vct *vct)
{
    Vct wider = *vct;
    const Entry *const root = find_current(vct);
    for (wider.breadth = root ? root->breadth : 0;; wider.breadth++) {
        const Standing standing = visit(&wider, (Bounds){{UNREACHABLE, UNREACHABLE}});
        if (standing.efforts[DISPROOF] != 0 || vct->horizon ||
            ALLOWANCES[wider.breadth] == VCF_UNLIMITED)
            return standing;
    }
}

Standing vct_known(const Vct *vct)
{
    const Entry *const entry = find_current(vct);
    return entry ? entry->standing : standing_unknown();
}
