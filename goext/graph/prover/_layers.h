/* The two wide layers of the network in _costs.pxd. Every build adds in the same order, so searches agree. */
#ifndef GOEXT_GRAPH_LAYERS_H
#define GOEXT_GRAPH_LAYERS_H

#include <string.h>

#include "goext/core/platform.h"

#if GOEXT_GNU && defined(__AVX2__)
#define GOEXT_LANES 8
#elif GOEXT_GNU
#define GOEXT_LANES 4
#else
#define GOEXT_LANES 1
#endif

#if GOEXT_GNU
typedef float goext_floats __attribute__((vector_size(4 * GOEXT_LANES), aligned(4), may_alias));
#define GOEXT_UNROLLED _Pragma("GCC unroll 16")
#else
typedef float goext_floats;
#define GOEXT_UNROLLED
#endif

/* `out` becomes the sum of the chosen rows of 64. */
static inline void goext_sum_rows(const float *rows, const uint16_t *chosen, int count, float *out) {
    goext_floats sums[64 / GOEXT_LANES] = {0};
    for (int i = 0; i < count; i++) {
        const goext_floats *row = (const goext_floats *)(rows + 64 * chosen[i]);
        GOEXT_UNROLLED for (int j = 0; j < 64 / GOEXT_LANES; j++) sums[j] += row[j];
    }
    memcpy(out, sums, sizeof sums);
}

/* `out` becomes `bias` plus the product of 64 inputs and 64 rows of 16. */
static inline void goext_weigh_rows(const float *rows, const float *bias, const float *inputs, float *out) {
    goext_floats even[16 / GOEXT_LANES], odd[16 / GOEXT_LANES] = {0};
    memcpy(even, bias, sizeof even);
    for (int i = 0; i < 64; i += 2) {
        const goext_floats *pair = (const goext_floats *)(rows + 16 * i);
        GOEXT_UNROLLED for (int j = 0; j < 16 / GOEXT_LANES; j++) {
            even[j] += inputs[i] * pair[j];
            odd[j] += inputs[i + 1] * pair[16 / GOEXT_LANES + j];
        }
    }
    GOEXT_UNROLLED for (int j = 0; j < 16 / GOEXT_LANES; j++) even[j] += odd[j];
    memcpy(out, even, sizeof even);
}

#endif
