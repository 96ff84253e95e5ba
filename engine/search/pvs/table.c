#include "engine/search/pvs/table.h"

#include "engine/platform/memory.h"
#include "engine/platform/minmax.h"
#include "engine/search/params.h"

#include <string.h>

/* From the lowest bit: score 16, eval 14, move 10, depth 11, bound 2, doubts 3 and 3, generation 5.
 */
enum { EVAL_SHIFT = 16, MOVE_SHIFT = 30, DEPTH_SHIFT = 40, BOUND_SHIFT = 51 };
enum { FALL_SHIFT = 53, RISE_SHIFT = 56, GENERATION_SHIFT = 59 };
enum { EVAL_BIAS = 1 << 13, MAX_STORED_DEPTH = (1 << 11) - 1, GENERATIONS = 1 << 5 };
_Static_assert((int)SCORE_ESTIMATE_MAX < EVAL_BIAS, "an evaluation must fit its field");

enum { MIN_BYTES = 1 << 16 };

/* Above this, fresh pages from the system are cheaper than zeroing the old ones. */
enum { LARGEST_ZEROED = 16 << 20 };

void table_free(Table *table)
{
    memory_release(table->buckets, table->bucket_count * sizeof(Bucket));
    *table = (Table){0};
}

bool table_resize(Table *table, size_t bytes)
{
    table_free(table);
    size_t count = (bytes > MIN_BYTES ? bytes : MIN_BYTES) / sizeof(Bucket);
    for (count = count < UINT32_MAX ? count : UINT32_MAX; count > 0; count /= 2) {
        table->buckets = memory_reserve(count * sizeof(Bucket));
        if (table->buckets) {
            table->bucket_count = count;
            return true;
        }
    }
    return false;
}

void table_clear(Table *table)
{
    const size_t bytes = table->bucket_count * sizeof(Bucket);
    if (bytes > LARGEST_ZEROED)
        table_resize(table, bytes);
    else if (bytes > 0)
        memset(table->buckets, 0, bytes);
    table->generation = 0;
}

/* Moves a mate this many plies nearer. */
static int shift_mate(int score, int plies)
{
    return score_is_win(score) ? score + plies : score_is_loss(score) ? score - plies : score;
}

static int stored_depth(uint64_t data)
{
    return (int)(data >> DEPTH_SHIFT & MAX_STORED_DEPTH);
}

static Entry unpack(uint64_t data, int ply)
{
    return (Entry){.score = shift_mate((int16_t)data, -ply),
                   .eval = (int)(data >> EVAL_SHIFT & (2 * EVAL_BIAS - 1)) - EVAL_BIAS,
                   .move = (Cell)(data >> MOVE_SHIFT & (CELL_COUNT - 1)),
                   .depth = stored_depth(data),
                   .bound = (Bound)(data >> BOUND_SHIFT & BOUND_EXACT),
                   .doubt = {data >> FALL_SHIFT & (DOUBT_GRADES - 1),
                             data >> RISE_SHIFT & (DOUBT_GRADES - 1)}};
}

static uint64_t pack(Entry entry, int ply, unsigned generation)
{
    const int depth = clamp_int(entry.depth, 0, MAX_STORED_DEPTH);
    return (uint16_t)shift_mate(entry.score, ply) |
           (uint64_t)(entry.eval + EVAL_BIAS) << EVAL_SHIFT | (uint64_t)entry.move << MOVE_SHIFT |
           (uint64_t)depth << DEPTH_SHIFT | (uint64_t)entry.bound << BOUND_SHIFT |
           (uint64_t)entry.doubt.fall << FALL_SHIFT | (uint64_t)entry.doubt.rise << RISE_SHIFT |
           (uint64_t)generation << GENERATION_SHIFT;
}

static uint32_t check_of(uint64_t key, uint64_t data)
{
    return (uint32_t)(key ^ data ^ data >> 32);
}

static bool holds(Bucket *bucket, int slot, uint64_t key, uint64_t *data)
{
    *data = atomic_load_explicit(&bucket->data[slot], memory_order_relaxed);
    return atomic_load_explicit(&bucket->checks[slot], memory_order_relaxed) ==
           check_of(key, *data);
}

Entry table_probe(const Table *table, uint64_t key, int ply)
{
    Bucket *const bucket = table_bucket(table, key);
    for (int slot = 0; slot < BUCKET_ENTRIES; slot++) {
        uint64_t data = 0;
        if (holds(bucket, slot, key, &data))
            return unpack(data, ply);
    }
    return (Entry){0};
}

static bool is_proven(Entry entry)
{
    return entry_is_win(entry) || entry_is_loss(entry);
}

/* Chooses between two results for one position. A proof outlives any estimate. */
static Entry merge(Entry old, Entry fresh)
{
    if (is_proven(old) != is_proven(fresh))
        return is_proven(old) ? old : fresh;
    if (is_proven(old))
        return abs(old.score) > abs(fresh.score) ? old : fresh;
    if (fresh.bound != BOUND_EXACT && fresh.depth + 3 * ONE_PLY < old.depth)
        return old;
    if (fresh.move == NO_CELL)
        fresh.move = old.move;
    return fresh;
}

void table_store(Table *table, uint64_t key, int ply, Entry entry)
{
    Bucket *const bucket = table_bucket(table, key);
    int victim = 0, least_worth = INT32_MAX;
    for (int slot = 0; slot < BUCKET_ENTRIES; slot++) {
        uint64_t data = 0;
        if (holds(bucket, slot, key, &data)) {
            entry = merge(unpack(data, ply), entry);
            victim = slot;
            break;
        }
        const unsigned age =
            (table->generation - (unsigned)(data >> GENERATION_SHIFT)) % GENERATIONS;
        const int worth = data ? stored_depth(data) - (int)age * 3 * ONE_PLY : INT32_MIN;
        victim = worth < least_worth ? slot : victim;
        least_worth = worth < least_worth ? worth : least_worth;
    }
    const uint64_t data = pack(entry, ply, table->generation);
    atomic_store_explicit(&bucket->data[victim], data, memory_order_relaxed);
    atomic_store_explicit(&bucket->checks[victim], check_of(key, data), memory_order_relaxed);
}
