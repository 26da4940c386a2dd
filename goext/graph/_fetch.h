#ifndef GOEXT_FETCH_H
#define GOEXT_FETCH_H

#include "goext/core/platform.h"

/* GCC drops a call to a function that does nothing but read and prefetch. The empty statement keeps it. */
static inline void goext_fetch(const void *address) {
    goext_prefetch(address);
#if GOEXT_GNU
    __asm__ __volatile__("");
#endif
}

#endif
