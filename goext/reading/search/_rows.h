/* Adding up rows of a network's weights. Left to itself, gcc does it two bytes at a time. */
#include <string.h>

#include "goext/core/platform.h"

static inline void goext_add_rows(int16_t sums[32], const int16_t *weights, const uint8_t *rows, int count) {
#if GOEXT_GNU
    typedef uint16_t half __attribute__((vector_size(32), aligned(2), may_alias));
    half low = {0}, high = {0};
    for (int i = 0; i < count; i++) {
        const half *row = (const half *)(weights + 32 * rows[i]);
        low += row[0], high += row[1];
    }
    *(half *)sums = low, *(half *)(sums + 16) = high;
#else
    memset(sums, 0, 32 * sizeof *sums);
    for (int i = 0; i < count; i++)
        for (int j = 0; j < 32; j++) sums[j] += weights[32 * rows[i] + j];
#endif
}
