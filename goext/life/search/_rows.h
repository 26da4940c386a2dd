/* ANDing long rows of bits, in blocks of eight words. */
#ifndef GOEXT_ROWS_H
#define GOEXT_ROWS_H

#include <string.h>
#include "goext/core/platform.h"

/* The last block before `end` in which all rows have a bit in common, or -1. `common` is set to those bits. */
static inline int goext_last_common(const uint64_t **rows, int count, int end, uint64_t *common) {
    while (end--) {
#if GOEXT_GNU
        typedef uint64_t Lanes __attribute__((vector_size(32), aligned(8), may_alias));
        Lanes first = ((const Lanes *)rows[0])[2 * end], second = ((const Lanes *)rows[0])[2 * end + 1];
        for (int i = 1; i < count; i++)
            first &= ((const Lanes *)rows[i])[2 * end], second &= ((const Lanes *)rows[i])[2 * end + 1];
        Lanes either = first | second;
        if (either[0] | either[1] | either[2] | either[3]) {
            ((Lanes *)common)[0] = first, ((Lanes *)common)[1] = second;
            return end;
        }
#else
        uint64_t any = 0;
        for (int word = 0; word < 8; word++) {
            common[word] = rows[0][8 * end + word];
            for (int i = 1; i < count; i++) common[word] &= rows[i][8 * end + word];
            any |= common[word];
        }
        if (any) return end;
#endif
    }
    return -1;
}

#endif
