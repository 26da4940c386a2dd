/* Help for the compiler in the playout loop, where each instruction shows. None of it changes a result. */
#ifndef GOEXT_HINTS_H
#define GOEXT_HINTS_H

#include "goext/core/platform.h"

/* 2 * bits + (value < limit). GCC spends four instructions on what the carry flag does in two. */
static inline uint32_t goext_shift_in_below(uint32_t bits, uint64_t value, uint64_t limit) {
#if GOEXT_X86
    __asm__("cmp %2, %1\n\tadc %0, %0" : "+r"(bits) : "r"(value), "re"(limit) : "cc");
    return bits;
#else
    return bits + bits + (value < limit);
#endif
}

/* The value itself, as one that the optimiser knows nothing about. It then neither keeps what it worked out from the
 * value earlier, which would spill registers, nor turns a selection into a branch. */
static inline size_t goext_opaque(size_t value) {
#if GOEXT_GNU
    __asm__ volatile("" : "+r"(value));
#endif
    return value;
}

#endif
