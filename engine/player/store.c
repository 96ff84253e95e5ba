#include "engine/player/store.h"

#include "engine/platform/minmax.h"
#include "engine/platform/random.h"

SymmetricKey store_key(const Position *position)
{
    const Grid *grid = &position->grid;
    const int sides = grid->width * (MAX_SIDE + 1) + grid->height;
    SymmetricKey key = grid_key(grid, NULL);
    key.hash ^=
        random_mix(~(uint64_t)((sides * 16 + (int)position->rule) * 2 + (int)position->to_move));
    return key;
}

/* Swapping the axes comes last, so to undo it the two mirrors change places. */
static int inverse_of(int symmetry)
{
    return symmetry & 4 ? 4 | (symmetry & 1) << 1 | (symmetry & 2) >> 1 : symmetry;
}

static bool is_proof(const StoredMove *move)
{
    return score_is_mate(move->variation.score);
}

/* Guards against two positions with one key, and against a file that was tampered with. */
static bool is_playable(const Position *position, const MoveList *line)
{
    Grid grid = position->grid;
    for (int i = 0; i < line->count; i++) {
        if (grid_at(&grid, line->points[i]) != STONE_NONE)
            return false;
        grid_set(&grid, line->points[i], STONE_DEAD);
    }
    return line->count > 0 && !verdict_is_foul(position_judge(position, line->points[0]));
}

static StoredMove *find(StoreEntry *entry, const Variation *move)
{
    for (int i = 0; i < entry->count; i++)
        if (point_equals(variation_move(&entry->moves[i].variation), variation_move(move)))
            return &entry->moves[i];
    return NULL;
}

static void turn_to_first_twin(Variation *move, const Grid *grid, const Symmetries *symmetries)
{
    variation_transform(move, grid, symmetry_to_first(grid, symmetries, variation_move(move)));
}

/* The entry comes as the position is turned, and is empty where there is none. */
static bool load(Store *store, const Position *position, Judge judge, StoreEntry *entry)
{
    const SymmetricKey key = store_key(position);
    const bool is_found = store->shelf->load(store->shelf, key.hash, judge, entry);
    const int count = is_found ? entry->count : 0;
    const Symmetries symmetries = grid_symmetries(&position->grid);
    for (entry->count = 0; entry->count < count; entry->count++) {
        Variation *const move = &entry->moves[entry->count].variation;
        variation_transform(move, &position->grid, inverse_of(key.symmetry));
        const bool is_sound = is_playable(position, &move->line);
        if (is_sound)
            turn_to_first_twin(move, &position->grid, &symmetries);
        if (!is_sound || find(entry, move)) {
            entry->count = 0;
            return false;
        }
    }
    return is_found;
}

static void save(Store *store, const Position *position, Judge judge)
{
    const SymmetricKey key = store_key(position);
    for (int i = 0; i < store->entry.count; i++)
        variation_transform(&store->entry.moves[i].variation, &position->grid, key.symmetry);
    store->shelf->save(store->shelf, key.hash, judge, &store->entry);
}

static bool ranks_before(const StoredMove *a, const StoredMove *b)
{
    return a->variation.score != b->variation.score ? a->variation.score > b->variation.score
                                                    : a->work.depth > b->work.depth;
}

static void sort(StoreEntry *entry)
{
    for (int i = 1; i < entry->count; i++) {
        const StoredMove moved = entry->moves[i];
        int place = i;
        for (; place > 0 && ranks_before(&moved, &entry->moves[place - 1]); place--)
            entry->moves[place] = entry->moves[place - 1];
        entry->moves[place] = moved;
    }
}

static bool outranks(const StoredMove *move, const StoredMove *old)
{
    if (is_proof(move) || is_proof(old))
        return abs(move->variation.score) > abs(old->variation.score);
    return move->work.depth >= old->work.depth;
}

static void merge(StoreEntry *entry, const StoredMove *move)
{
    StoredMove *const old = find(entry, &move->variation);
    if (!old) {
        entry->moves[entry->count++] = *move;
        return;
    }
    const Work most = {max_int(old->work.depth, move->work.depth),
                       max_int64(old->work.nodes, move->work.nodes),
                       max_int64(old->work.ms, move->work.ms)};
    const bool is_alike = is_proof(move) == is_proof(old);
    if (outranks(move, old))
        *old = *move;
    if (is_alike)
        old->work = most;
}

const StoreEntry *store_recall(Store *store, const Position *position)
{
    const Judge own = store->own[position->rule];
    bool has_estimates = load(store, position, own, &store->entry);
    for (int i = store->shelf->judge_count; i-- > 0;) {
        const Judge judge = store->shelf->judges[i];
        if (judge == own || !load(store, position, judge, &store->other))
            continue;
        const bool takes_estimates = !has_estimates;
        for (StoredMove *move = store->other.moves; move < store->other.moves + store->other.count;
             move++) {
            if (!is_proof(move)) {
                move->work = (Work){0};
                has_estimates = true;
            }
            if (is_proof(move) || takes_estimates)
                merge(&store->entry, move);
        }
    }
    sort(&store->entry);
    return &store->entry;
}

static bool move_suffices(const StoredMove *move, const Limits *limits)
{
    const Work *work = &move->work;
    /* A loss stands this high only if a search found that nothing else is better. */
    if (is_proof(move))
        return move->variation.score > 0 || work->nodes > 0;
    return (limits->depth && work->depth >= limits->depth) ||
           (limits->nodes && work->nodes >= limits->nodes) ||
           (limits->turn_ms && work->ms >= limits->turn_ms);
}

bool store_entry_suffices(const StoreEntry *entry, int wanted, const Limits *limits)
{
    for (int i = 0; i < wanted; i++)
        if (i == entry->count || !move_suffices(&entry->moves[i], limits))
            return false;
    return true;
}

/* The lowest estimate of a deeper search that stands before this move, which may be new. */
static int ceiling_of(StoreEntry *entry, const Variation *move, int depth)
{
    const StoredMove *const known = find(entry, move);
    int ceiling = SCORE_ESTIMATE_MAX;
    for (const StoredMove *old = entry->moves; old < (known ? known : entry->moves + entry->count);
         old++)
        if (!is_proof(old) && old->work.depth > depth)
            ceiling = min_int(ceiling, old->variation.score);
    return ceiling;
}

static bool is_superseded(const StoredMove *old, const Analysis *ranking, int depth)
{
    return !is_proof(old) && old->work.depth <= depth &&
           ranking_find(ranking, variation_move(&old->variation)) < 0;
}

static void lower_omitted(StoreEntry *entry, const Analysis *ranking, int depth)
{
    const int last = ranking->moves[ranking->count - 1].score;
    int excess = 0;
    for (StoredMove *old = entry->moves; old < entry->moves + entry->count; old++) {
        if (!score_is_mate(last) && is_superseded(old, ranking, depth)) {
            excess = max_int(excess, old->variation.score - last);
            old->variation.score = score_lowered(old->variation.score, excess);
        }
    }
}

/* A search that left a move out found it no better than the last that it listed. So where two
 * searches list different moves, the deeper one's stay in front. The others are lowered together,
 * which keeps their order and the gaps between them. */
void store_add(Store *store, const Position *position, const Analysis *ranking, Work work)
{
    StoreEntry *const entry = &store->entry;
    const Judge own = store->own[position->rule];
    load(store, position, own, entry);
    int ceilings[MAX_POINTS], excess = 0;
    for (int i = 0; i < ranking->count; i++)
        ceilings[i] = ceiling_of(entry, &ranking->moves[i], work.depth);
    lower_omitted(entry, ranking, work.depth);
    for (int i = 0; i < ranking->count; i++) {
        StoredMove move = {work, ranking->moves[i]};
        if (!is_proof(&move)) {
            excess = max_int(excess, move.variation.score - ceilings[i]);
            move.variation.score = score_lowered(move.variation.score, excess);
        }
        merge(entry, &move);
    }
    sort(entry);
    save(store, position, own);
}

void store_back_up(Store *store, const Position *position, const Variation *move, int depth)
{
    const Judge own = store->own[position->rule];
    const Symmetries symmetries = grid_symmetries(&position->grid);
    StoredMove backed = {.variation = *move};
    turn_to_first_twin(&backed.variation, &position->grid, &symmetries);
    load(store, position, own, &store->entry);
    const StoredMove *const old = find(&store->entry, &backed.variation);
    if (!is_proof(&backed))
        backed.work.depth = max_int(depth + 1, old ? old->work.depth : 0);
    if (old && (old->variation.score == move->score || !outranks(&backed, old)))
        return;
    merge(&store->entry, &backed);
    sort(&store->entry);
    save(store, position, own);
}

Solved store_recall_solved(Store *store, const Position *position, Judge judge, Variation *win)
{
    if (!load(store, position, judge, &store->entry))
        return SOLVED_UNKNOWN;
    if (store->entry.count == 0)
        return SOLVED_NO_WIN;
    *win = store->entry.moves[0].variation;
    return score_is_win(win->score) ? SOLVED_WIN : SOLVED_UNKNOWN;
}

void store_add_solved(Store *store, const Position *position, Judge judge, Solved result,
                      const Variation *win)
{
    if (result == SOLVED_UNKNOWN)
        return;
    store->entry.count = 0;
    if (result == SOLVED_WIN)
        store->entry.moves[store->entry.count++] = (StoredMove){.variation = *win};
    save(store, position, judge);
}
