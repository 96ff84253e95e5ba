/* A layer of WIDTH outputs in floating point, forwards and backwards. */
#ifndef EVAL_TRAIN_DENSE_H
#define EVAL_TRAIN_DENSE_H

#include "eval/network/kernels.h"
#include "eval/train/vectorised.h"

static ALWAYS_INLINE void dense_forward(const float *inputs, int count, const float (*layer)[WIDTH],
                                        LayerKind kind, float *outputs)
{
    /* Two sums, to halve the chain of dependent additions. */
    float even[WIDTH], odd[WIDTH] = {0};
    memcpy(even, layer[count], sizeof even);
    for (int in = 0; in < count; in += 2) {
        add_scaled(even, layer[in], inputs[in], WIDTH);
        add_scaled(odd, layer[in + 1], inputs[in + 1], WIDTH);
    }
    for (int out = 0; out < WIDTH; out++) {
        const float sum = even[out] + odd[out];
        outputs[out] = kind == LAYER_LINEAR || sum > 0 ? sum : 0;
    }
}

/* One layer's part in the backward pass. */
typedef struct {
    const float *inputs, *outputs;
    const float *transposed;
    const float *output_gradients;
    float *input_gradients;
    float (*weight_gradients)[WIDTH];
} Backward;

/* Adds to the gradients of the weights and of the `count` inputs. */
static ALWAYS_INLINE void dense_backward(Backward layer, const int count, LayerKind kind)
{
    float passed[WIDTH];
    for (int out = 0; out < WIDTH; out++) {
        const float gradient = layer.output_gradients[out];
        passed[out] = kind == LAYER_LINEAR || layer.outputs[out] > 0 ? gradient : 0;
    }
    for (int in = 0; in < count; in++)
        add_scaled(layer.weight_gradients[in], passed, layer.inputs[in], WIDTH);
    add_scaled(layer.weight_gradients[count], passed, 1, WIDTH);
    Lanes sums[JOINT_INPUTS / LANES];
    for (int i = 0; i < count / LANES; i++)
        sums[i] = ((Lanes *)layer.input_gradients)[i];
    /* About half the rectified outputs are shut, and pass nothing back. */
    uint32_t open = 0;
    for (int out = 0; out < WIDTH; out++)
        open |= (uint32_t)(passed[out] != 0) << out;
    for (; open; open &= open - 1) {
        const int out = __builtin_ctz(open);
        for (int i = 0; i < count / LANES; i++)
            sums[i] += passed[out] * ((const Lanes *)(layer.transposed + out * count))[i];
    }
    for (int i = 0; i < count / LANES; i++)
        ((Lanes *)layer.input_gradients)[i] = sums[i];
}

#endif
