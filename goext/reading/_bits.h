/* Sets of points, one bit for each index of a Position: 32 rows of 32.
 *
 * With AVX2 a set is four vectors, and every change is a vector store, so that the next vector load never
 * waits for a narrower one. Sets need no alignment.
 */
#ifndef GOEXT_BITS_H
#define GOEXT_BITS_H

#include <string.h>

#include "_platform.h"

typedef struct {
    uint64_t word[16];
} goext_bits;

static inline int bits_has(const goext_bits *a, int point) { return a->word[point >> 6] >> (point & 63) & 1; }

#if defined(__AVX2__) && GOEXT_GNU
#include <immintrin.h>

#define BITS_EACH for (int i = 0; i < 4; i++)
#define BITS_GET(a, i) _mm256_loadu_si256((const __m256i *)(a)->word + (i))
#define BITS_PUT(a, i, v) _mm256_storeu_si256((__m256i *)(a)->word + (i), v)

/* Windows slide over these to pick a row. */
static const uint32_t bits_dot[16] = {[8] = 1};
static const uint32_t bits_cross[64] = {[31] = 2, [32] = 7, [33] = 2};

static inline __m256i bits_lane(int point) {
    __m256i row = _mm256_loadu_si256((const __m256i *)(bits_dot + 8 - (point >> 5 & 7)));
    return _mm256_sll_epi32(row, _mm_cvtsi32_si128(point & 31));
}

static inline __m256i bits_cross_part(int point, int i) {
    __m256i rows = _mm256_loadu_si256((const __m256i *)(bits_cross + 32 - (point >> 5)) + i);
    return _mm256_sll_epi32(rows, _mm_cvtsi32_si128((point & 31) - 1));
}

static inline void bits_clear(goext_bits *a) { BITS_EACH BITS_PUT(a, i, _mm256_setzero_si256()); }
static inline void bits_copy(goext_bits *a, const goext_bits *b) { BITS_EACH BITS_PUT(a, i, BITS_GET(b, i)); }
static inline void bits_unite(goext_bits *a, const goext_bits *b) {
    BITS_EACH BITS_PUT(a, i, BITS_GET(a, i) | BITS_GET(b, i));
}
static inline void bits_raise_bytes(goext_bits *a, const goext_bits *b) {
    BITS_EACH BITS_PUT(a, i, _mm256_max_epu8(BITS_GET(a, i), BITS_GET(b, i)));
}
static inline void bits_add(goext_bits *a, int point) {
    BITS_PUT(a, point >> 8, BITS_GET(a, point >> 8) | bits_lane(point));
}
static inline void bits_flip(goext_bits *a, int point) {
    BITS_PUT(a, point >> 8, BITS_GET(a, point >> 8) ^ bits_lane(point));
}
static inline void bits_cross_with(goext_bits *a, const goext_bits *b, int point) {
    BITS_EACH BITS_PUT(a, i, BITS_GET(b, i) | bits_cross_part(point, i));
}

static inline int bits_count_common(const goext_bits *a, const goext_bits *b) {
    const __m256i ones = _mm256_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,
                                          0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
    const __m256i nibble = _mm256_set1_epi8(15);
    __m256i sum = _mm256_setzero_si256();
    BITS_EACH {
        __m256i v = BITS_GET(a, i) & BITS_GET(b, i);
        sum = _mm256_add_epi8(sum, _mm256_shuffle_epi8(ones, v & nibble));
        sum = _mm256_add_epi8(sum, _mm256_shuffle_epi8(ones, _mm256_srli_epi16(v, 4) & nibble));
    }
    sum = _mm256_sad_epu8(sum, _mm256_setzero_si256());
    __m128i half = _mm_add_epi64(_mm256_castsi256_si128(sum), _mm256_extracti128_si256(sum, 1));
    return _mm_cvtsi128_si32(_mm_add_epi64(half, _mm_unpackhi_epi64(half, half)));
}

static inline int bits_list_common(const goext_bits *a, const goext_bits *b, uint16_t *points) {
    goext_bits common;
    unsigned int words = 0xFFFF;
    int count = 0;
    BITS_EACH {
        __m256i v = BITS_GET(a, i) & BITS_GET(b, i);
        BITS_PUT(&common, i, v);
        words ^= _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(v, _mm256_setzero_si256()))) << 4 * i;
    }
    for (; words; words &= words - 1) { /* four at a time, wanted or not, which spares most branches */
        int index = goext_lowest_bit(words);
        uint64_t word = common.word[index];
        uint16_t *next = points + count;
        count += goext_popcount(word);
        do {
            for (int i = 0; i < 4; i++, word &= word - 1) *next++ = (uint16_t)(index * 64 + _tzcnt_u64(word));
        } while (word);
    }
    return count;
}

#else

#define BITS_EACH for (int i = 0; i < 16; i++)

static inline void bits_clear(goext_bits *a) { BITS_EACH a->word[i] = 0; }
static inline void bits_copy(goext_bits *a, const goext_bits *b) { *a = *b; }
static inline void bits_unite(goext_bits *a, const goext_bits *b) { BITS_EACH a->word[i] |= b->word[i]; }
static inline void bits_raise_bytes(goext_bits *a, const goext_bits *b) {
    unsigned char *mine = (unsigned char *)a, theirs[sizeof *b];
    memcpy(theirs, b, sizeof theirs);
    for (size_t i = 0; i < sizeof theirs; i++) mine[i] = mine[i] > theirs[i] ? mine[i] : theirs[i];
}
static inline void bits_add(goext_bits *a, int point) { a->word[point >> 6] |= (uint64_t)1 << (point & 63); }
static inline void bits_flip(goext_bits *a, int point) { a->word[point >> 6] ^= (uint64_t)1 << (point & 63); }
static inline void bits_cross_with(goext_bits *a, const goext_bits *b, int point) {
    if (a != b) *a = *b;
    a->word[point >> 6] |= (uint64_t)7 << ((point - 1) & 63);
    bits_add(a, point - 32);
    bits_add(a, point + 32);
}

static inline int bits_count_common(const goext_bits *a, const goext_bits *b) {
    int count = 0;
    for (int i = 0; i < 14; i++)
        for (uint64_t word = a->word[i] & b->word[i]; word; word &= word - 1) count++;
    return count;
}

static inline int bits_list_common(const goext_bits *a, const goext_bits *b, uint16_t *points) {
    int count = 0;
    for (int i = 0; i < 14; i++)
        for (uint64_t word = a->word[i] & b->word[i]; word; word &= word - 1)
            points[count++] = (uint16_t)(i * 64 + goext_lowest_bit(word));
    return count;
}

#endif

/* Add to `a` the points of `b`, which are on the board, and their neighbours. */
static inline void bits_unite_dilated(goext_bits *a, const goext_bits *b) {
    a->word[0] |= b->word[0] | b->word[0] << 1 | b->word[0] >> 1 | b->word[0] >> 32 | b->word[1] << 32;
    for (int i = 1; i < 15; i++) {
        uint64_t word = b->word[i];
        a->word[i] |= word | word << 1 | word >> 1 | word << 32 | word >> 32 | b->word[i - 1] >> 32 | b->word[i + 1] << 32;
    }
}

#endif
