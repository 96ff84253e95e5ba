/* Joins the threads' gradients, and passes those of the rows on to their factors. */
#include "eval/train/gradient.h"
#include "eval/train/vectorised.h"

#include <string.h>

typedef struct {
    const Model *model;
    Gradient *const *gradients; /* The first comes to hold the rows' sums. */
    int count;
    Parameters *total;
} Collection;

static ALWAYS_INLINE void move_floats(float *from, float *to, int count)
{
    add_scaled(to, from, 1, count);
    memset(from, 0, (size_t)count * sizeof *from);
}

static ALWAYS_INLINE void join_row(const Collection *collection, int row)
{
    Gradient *const first = collection->gradients[0];
    float *const sums = first->rows.by_row[row];
    for (int n = 1; n < collection->count; n++) {
        Gradient *const other = collection->gradients[n];
        if (other->is_touched[row]) {
            move_floats(other->rows.by_row[row], sums, CHANNELS);
            first->is_touched[row] = true;
        }
    }
    if (!first->is_touched[row])
        return;
    /* A row at its limit may only move back inside. */
    const float most = row_max(row);
    for (int i = 0; i < CHANNELS; i++) {
        const float baked = collection->model->rows.by_row[row][i];
        const float outward = sums[i] < 0 ? baked : -baked;
        sums[i] = outward >= most ? 0 : sums[i];
    }
}

static ALWAYS_INLINE void join(const Collection *collection, int part)
{
    for (int row = first_row_of(part); row < first_row_of(part + 1); row++)
        join_row(collection, row);
    enum { HEAD_VECTORS = HEADS * sizeof(FloatHead) / sizeof(Lanes) };
    const int first = HEAD_VECTORS * part / ROW_PARTS * LANES;
    const int end = HEAD_VECTORS * (part + 1) / ROW_PARTS * LANES;
    for (int n = 0; n < collection->count; n++)
        move_floats((float *)collection->gradients[n]->heads + first,
                    (float *)collection->total->heads + first, end - first);
}
VECTORISED(join, (const Collection *collection, int part), (collection, part))

/* No two families share a factor, so each can be a thread's. The last is the corners'. */
static ALWAYS_INLINE void spread(const Collection *collection, int family)
{
    const Gradient *const sums = collection->gradients[0];
    const bool has_lines = family < LINE_FAMILIES;
    const int first = has_lines ? family_start(family) : 0;
    const int end = has_lines ? family_start(family + 1) : 1;
    for (int row = has_lines ? 0 : LINE_ROWS; row < (has_lines ? LINE_ROWS : ZERO_ROW); row++) {
        if (!sums->is_touched[row])
            continue;
        const RowFactors *const factors = &collection->model->row_factors[row];
        for (int view = 0; view < 2; view++)
            for (int n = first; n < end; n++)
                add_scaled(collection->total->factors[factors->by_view[view][n]],
                           &sums->rows.by_row[row][view * VIEW_CHANNELS], 1, VIEW_CHANNELS);
    }
}
VECTORISED(spread, (const Collection *collection, int family), (collection, family))

static void join_part(void *context, int part)
{
    const Collection *const collection = context;
    join_on(collection->model->simd, collection, part);
}

static void spread_family(void *context, int family)
{
    const Collection *const collection = context;
    spread_on(collection->model->simd, collection, family);
}

void gradients_collect(const Model *model, Gradient *const *gradients, int count, Parameters *total)
{
    Collection collection = {model, gradients, count, total};
    crew_run(model->crew, ROW_PARTS, join_part, &collection);
    crew_run(model->crew, LINE_FAMILIES + 1, spread_family, &collection);
    for (int row = 0; row < ZERO_ROW; row++)
        if (gradients[0]->is_touched[row])
            memset(gradients[0]->rows.by_row[row], 0, sizeof *gradients[0]->rows.by_row);
    for (int n = 0; n < count; n++)
        memset(gradients[n]->is_touched, 0, sizeof gradients[n]->is_touched);
}
