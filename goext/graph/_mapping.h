/* Shared mappings of files. Python's mmap module holds a file open for each mapping, and cannot map room to grow. */
#ifndef GOEXT_MAPPING_H
#define GOEXT_MAPPING_H

#include <errno.h>
#include <stddef.h>

#include "goext/core/platform.h"

/* GCC drops a call to a function that does nothing but read and prefetch. The empty statement keeps it. */
static inline void goext_fetch(const void *address) {
    goext_prefetch(address);
#if GOEXT_GNU
    __asm__ __volatile__("");
#endif
}

#ifdef _WIN32
static inline void *goext_map(int handle, size_t size, int writable) { errno = ENOSYS; return NULL; }
static inline void goext_unmap(void *base, size_t size) {}
static inline int goext_flush(void *base, size_t size) { return 0; }
#else
#include <sys/mman.h>

static inline void *goext_map(int handle, size_t size, int writable) {
    void *base = mmap(NULL, size, writable ? PROT_READ | PROT_WRITE : PROT_READ, MAP_SHARED, handle, 0);
    return base == MAP_FAILED ? NULL : base;
}
static inline void goext_unmap(void *base, size_t size) { munmap(base, size); }
static inline int goext_flush(void *base, size_t size) { return msync(base, size, MS_SYNC); }
#endif

#endif
