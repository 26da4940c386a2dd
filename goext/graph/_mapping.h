/* Mappings of files and of plain memory. Python's mmap module holds a file open for each mapping, and cannot map room
   to grow. */
#ifndef GOEXT_MAPPING_H
#define GOEXT_MAPPING_H

#include <errno.h>
#include <stddef.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#define NOMINMAX
#include <io.h>
#include <windows.h>

/* Windows cannot map past the end of a file, nor cut one that is mapped. So only readers map, and writers hold. */
#define GOEXT_MAPS_TO_WRITE 0

static inline void *goext_map(void *place, int handle, size_t size, int writable) {
    void *section = CreateFileMappingW((HANDLE)_get_osfhandle(handle), NULL, PAGE_READONLY, 0, 0, NULL);
    void *base = section ? MapViewOfFile(section, FILE_MAP_READ, 0, 0, size) : NULL;
    if (section) CloseHandle(section);
    if (!base) errno = EIO;
    return base;
}
static inline void *goext_reserve(size_t size) {
    return VirtualAlloc(NULL, size, MEM_RESERVE, PAGE_READWRITE);
}
static inline int goext_commit(void *base, size_t size) {
    return VirtualAlloc(base, size, MEM_COMMIT, PAGE_READWRITE) != NULL;
}
static inline void goext_unmap(void *base, size_t size, int of_file) {
    if (of_file) UnmapViewOfFile(base);
    else VirtualFree(base, 0, MEM_RELEASE);
}
static inline int goext_flush(void *base, size_t size) { return 0; }
#else
#include <sys/mman.h>

#define GOEXT_MAPS_TO_WRITE 1

/* Anywhere, or in the place of another mapping. */
static inline void *goext_map(void *place, int handle, size_t size, int writable) {
    void *base = mmap(
        place, size, writable ? PROT_READ | PROT_WRITE : PROT_READ, MAP_SHARED | (place ? MAP_FIXED : 0), handle, 0);
    return base == MAP_FAILED ? NULL : base;
}

/* Addresses for zeros, which take no memory until they are committed and touched. */
static inline void *goext_reserve(size_t size) {
    int flags = MAP_PRIVATE | MAP_ANON;
#ifdef MAP_NORESERVE
    flags |= MAP_NORESERVE;
#endif
    void *base = mmap(NULL, size, PROT_READ | PROT_WRITE, flags, -1, 0);
    if (base == MAP_FAILED) return NULL;
#ifdef MADV_HUGEPAGE
    madvise(base, size, MADV_HUGEPAGE);
#endif
    return base;
}
static inline int goext_commit(void *base, size_t size) { return 1; }
static inline void goext_unmap(void *base, size_t size, int of_file) { munmap(base, size); }
static inline int goext_flush(void *base, size_t size) { return msync(base, size, MS_SYNC); }
#endif

#endif
