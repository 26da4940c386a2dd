/* A vector of 32-bit lanes on which C's operators work: eight with AVX2, four with GCC or Clang elsewhere, else one.
 * A mask is all ones in the lanes where something holds, and zero in the others.
 *
 * The compiler's own vector types do the arithmetic. AVX2 and NEON add the few operations that C has no operator for.
 */
#ifndef GOEXT_LANES_H
#define GOEXT_LANES_H

#include "goext/core/platform.h"

#if GOEXT_GNU && defined(__AVX2__)
#include <immintrin.h>
#define GOEXT_LANES 8
#elif GOEXT_GNU
#define GOEXT_LANES 4
#else
#define GOEXT_LANES 1
#endif

#if GOEXT_GNU && defined(__aarch64__) && defined(__ARM_NEON)
#include <arm_neon.h>
#define GOEXT_NEON 1
#else
#define GOEXT_NEON 0
#endif

#if GOEXT_LANES > 1
typedef uint32_t goext_lanes __attribute__((vector_size(4 * GOEXT_LANES)));
typedef int32_t goext_signed_lanes __attribute__((vector_size(4 * GOEXT_LANES)));
#define goext_spread(x) ((goext_lanes){0} + (uint32_t)(x))
#define goext_lane(v, i) ((v)[i])
#define goext_is_zero(v) ((goext_lanes)((v) == 0))
#define goext_is_above(a, b) ((goext_lanes)((goext_signed_lanes)(a) > (goext_signed_lanes)(b)))
#else
typedef uint32_t goext_lanes;
#define goext_spread(x) ((uint32_t)(x))
#define goext_lane(v, i) (v)
#define goext_is_zero(v) (0u - ((v) == 0))
#define goext_is_above(a, b) (0u - ((int32_t)(a) > (int32_t)(b)))
#endif
#define goext_set_lane(v, i, x) (goext_lane(v, i) = (uint32_t)(x))

#if GOEXT_LANES == 8
#define goext_any_lane(v) (!_mm256_testz_si256((__m256i)(v), (__m256i)(v)))
#define goext_mask_bits(m) ((uint32_t)_mm256_movemask_ps((__m256)(m)))
#define goext_choose(m, a, b) ((goext_lanes)_mm256_blendv_ps((__m256)(b), (__m256)(a), (__m256)(m)))
#define goext_and_not(a, b) ((goext_lanes)_mm256_andnot_si256((__m256i)(b), (__m256i)(a)))
static inline goext_lanes goext_count_by_byte(goext_lanes x) {
    const __m256i counts = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    return (goext_lanes)_mm256_shuffle_epi8(counts, (__m256i)(x & 0x0f0f0f0f))
        + (goext_lanes)_mm256_shuffle_epi8(counts, (__m256i)(x >> 4 & 0x0f0f0f0f));
}
#elif GOEXT_NEON
#define goext_any_lane(v) (vmaxvq_u32((uint32x4_t)(v)) != 0)
#define goext_mask_bits(m) vaddvq_u32((uint32x4_t)((m) & (goext_lanes){1, 2, 4, 8}))
#define goext_choose(m, a, b) ((goext_lanes)vbslq_u32((uint32x4_t)(m), (uint32x4_t)(a), (uint32x4_t)(b)))
#define goext_and_not(a, b) ((a) & ~(b))
#define goext_count_by_byte(v) ((goext_lanes)vcntq_u8((uint8x16_t)(v)))
#else
static inline int goext_any_lane(goext_lanes v) {
    uint32_t bits = 0;
    for (int i = 0; i < GOEXT_LANES; i++) bits |= goext_lane(v, i);
    return bits != 0;
}
static inline uint32_t goext_mask_bits(goext_lanes m) {
    uint32_t bits = 0;
    for (int i = 0; i < GOEXT_LANES; i++) bits |= goext_lane(m, i) & 1u << i;
    return bits;
}
#define goext_choose(m, a, b) ((b) ^ (((a) ^ (b)) & (m)))
#define goext_and_not(a, b) ((a) & ~(b))
static inline goext_lanes goext_count_by_byte(goext_lanes x) {
    x -= x >> 1 & 0x55555555;
    x = (x & 0x33333333) + (x >> 2 & 0x33333333);
    return (x + (x >> 4)) & 0x0f0f0f0f;
}
#endif

#endif
