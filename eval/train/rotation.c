#include "eval/train/rotation.h"

#include <math.h>
#include <string.h>

/* The axes drift slowly once the first steps are over, and finding them is dear. */
enum { EAGER_STEPS = 20, STEPS_PER_NOTE = 2, STEPS_PER_REFINEMENT = 16 };

static const float MOMENT_MEMORY = 0.98F;

/* Keeps the moments of an input that is always zero from becoming denormal. */
static const float GRADIENT_FLOOR = 1e-8F;

/* An axis that no gradient has touched keeps its direction by this much of itself. */
static const float AXIS_INERTIA = 1e-6F;

static int padded(int count)
{
    return (count + LANES - 1) / LANES * LANES;
}

static ALWAYS_INLINE void note_vectors(Basis *basis, int size, const float *vectors, int stride,
                                       int count)
{
    for (int i = 0; i < size; i++) {
        for (int k = 0; k < size; k++)
            basis->moments[i][k] *= MOMENT_MEMORY;
        for (const float *vector = vectors; vector < vectors + count * stride; vector += stride)
            add_scaled(basis->moments[i], vector, vector[i], padded(size));
    }
}

static ALWAYS_INLINE void note_gradients(Rotation *rotation, Matrix gradients)
{
    float rows[MAX_AXES][WIDTH], columns[WIDTH][MAX_AXES] = {0};
    for (int in = 0; in < gradients.count; in++)
        for (int out = 0; out < WIDTH; out++)
            rows[in][out] = columns[out][in] = gradients.rows[in][out] + GRADIENT_FLOOR;
    note_vectors(&rotation->of_inputs, gradients.count, (const float *)columns, MAX_AXES, WIDTH);
    note_vectors(&rotation->of_outputs, WIDTH, (const float *)rows, WIDTH, gradients.count);
}

/* One round of power iteration, which brings the axes nearer to the moments' eigenvectors. */
static ALWAYS_INLINE void refine_axes(Basis *basis, int size)
{
    const int length = padded(size);
    float trace = 0;
    for (int i = 0; i < size; i++)
        trace += basis->moments[i][i];
    for (int i = 0; i < size; i++) {
        float axis[MAX_AXES] = {0};
        add_scaled(axis, basis->axes[i], AXIS_INERTIA, length);
        for (int k = 0; k < size; k++)
            add_scaled(axis, basis->moments[k], basis->axes[i][k] / trace, length);
        /* The second pass removes what the first one's rounding left. */
        for (int pass = 0; pass < 2; pass++)
            for (int k = 0; k < i; k++)
                add_scaled(axis, basis->axes[k], -dot(axis, basis->axes[k], length), length);
        const float norm = sqrtf(dot(axis, axis, length));
        for (int k = 0; k < size && norm > 0; k++)
            basis->axes[i][k] = axis[k] / norm;
    }
}

static ALWAYS_INLINE void learn(Rotation *rotation, Matrix gradients, int64_t step)
{
    const bool is_new = rotation->of_outputs.moments[0][0] == 0;
    for (int i = 0; i < MAX_AXES && is_new; i++)
        rotation->of_inputs.axes[i][i] = rotation->of_outputs.axes[i][i] = 1;
    if (step < EAGER_STEPS || step % STEPS_PER_NOTE == 0)
        note_gradients(rotation, gradients);
    if (step < EAGER_STEPS || step % STEPS_PER_REFINEMENT == 0) {
        refine_axes(&rotation->of_inputs, gradients.count);
        refine_axes(&rotation->of_outputs, WIDTH);
    }
}
VECTORISED(learn, (Rotation * rotation, Matrix gradients, int64_t step),
           (rotation, gradients, step))

void rotation_learn(Rotation *rotation, Simd simd, Matrix gradients, int64_t step)
{
    learn_on(simd, rotation, gradients, step);
}

static ALWAYS_INLINE float cosine(const Basis *basis, Turn turn, int from, int to)
{
    return turn == ONTO_AXES ? basis->axes[to][from] : basis->axes[from][to];
}

static ALWAYS_INLINE void apply(const Rotation *rotation, Matrix matrix, Turn turn)
{
    float across[WIDTH][WIDTH], halfway[MAX_AXES][WIDTH];
    for (int from = 0; from < WIDTH; from++)
        for (int to = 0; to < WIDTH; to++)
            across[from][to] = cosine(&rotation->of_outputs, turn, from, to);
    for (int in = 0; in < matrix.count; in++) {
        float row[WIDTH] = {0};
        for (int from = 0; from < WIDTH; from++)
            add_scaled(row, across[from], matrix.rows[in][from], WIDTH);
        memcpy(halfway[in], row, sizeof row);
    }
    for (int to = 0; to < matrix.count; to++) {
        float row[WIDTH] = {0};
        for (int from = 0; from < matrix.count; from++)
            add_scaled(row, halfway[from], cosine(&rotation->of_inputs, turn, from, to), WIDTH);
        memcpy(matrix.rows[to], row, sizeof row);
    }
}
VECTORISED(apply, (const Rotation *rotation, Matrix matrix, Turn turn), (rotation, matrix, turn))

void rotation_apply(const Rotation *rotation, Simd simd, Matrix matrix, Turn turn)
{
    apply_on(simd, rotation, matrix, turn);
}
