/* The vector arithmetic of the move-ordering network. Compilers do not find it in plain loops. */
#ifndef GOEXT_LAYERS_H
#define GOEXT_LAYERS_H

#include <string.h>
#include "_platform.h"

#define GOEXT_HIDDEN 48
#define GOEXT_POOLED 16

/* layer = start + the chosen rows */
static inline void goext_add_rows(int16_t *layer, const int16_t *start, const int16_t *rows, const uint16_t *chosen,
                                  int count) {
#if GOEXT_GNU
    typedef int16_t Lanes __attribute__((vector_size(32), aligned(2), may_alias));
    Lanes first = ((const Lanes *)start)[0], second = ((const Lanes *)start)[1], third = ((const Lanes *)start)[2];
    for (int i = 0; i < count; i++) {
        const Lanes *row = (const Lanes *)(rows + chosen[i] * GOEXT_HIDDEN);
        first += row[0], second += row[1], third += row[2];
    }
    ((Lanes *)layer)[0] = first, ((Lanes *)layer)[1] = second, ((Lanes *)layer)[2] = third;
#else
    memcpy(layer, start, GOEXT_HIDDEN * sizeof(int16_t));
    for (int i = 0; i < count; i++)
        for (int unit = 0; unit < GOEXT_HIDDEN; unit++) layer[unit] += rows[chosen[i] * GOEXT_HIDDEN + unit];
#endif
}

/* Cut a layer off at zero, add it to the totals, and return its product with the weights. */
static inline int goext_activate(const int16_t *__restrict layer, const int16_t *__restrict weights,
                                 int *__restrict totals) {
    int sum = 0;
#if GOEXT_GNU
#pragma GCC unroll 1
#endif
    for (int unit = 0; unit < GOEXT_HIDDEN; unit++) {
        int16_t value = layer[unit] > 0 ? layer[unit] : 0;
        sum += value * weights[unit];
        totals[unit] += value;
    }
    return sum;
}

/* pooled += totals times a matrix */
static inline void goext_pool(float *pooled, const int *totals, const float *matrix) {
#if GOEXT_GNU
    typedef float Lanes __attribute__((vector_size(32), aligned(4), may_alias));
    Lanes first = ((Lanes *)pooled)[0], second = ((Lanes *)pooled)[1];
    for (int unit = 0; unit < GOEXT_HIDDEN; unit++) {
        first += (float)totals[unit] * ((const Lanes *)matrix)[2 * unit];
        second += (float)totals[unit] * ((const Lanes *)matrix)[2 * unit + 1];
    }
    ((Lanes *)pooled)[0] = first, ((Lanes *)pooled)[1] = second;
#else
    for (int unit = 0; unit < GOEXT_HIDDEN; unit++)
        for (int i = 0; i < GOEXT_POOLED; i++) pooled[i] += (float)totals[unit] * matrix[unit * GOEXT_POOLED + i];
#endif
}

/* Powers and logarithms of two, linear between whole powers: good to 9%, and the same on every machine. */
static inline float goext_rough_exp2(float power) {
    int32_t bits = (int32_t)(power * 8388608.0f) + 0x3F800000;
    float result;
    memcpy(&result, &bits, 4);
    return result;
}

static inline float goext_rough_log2(float number) {
    int32_t bits;
    memcpy(&bits, &number, 4);
    return (float)(bits - 0x3F800000) * (1 / 8388608.0f);
}

#endif
