#include "engine/platform/memory.h"

#ifdef _WIN32
#include <windows.h>

/* Windows grants large pages only to accounts with a special privilege, so none are asked for. */
void *memory_reserve(size_t bytes)
{
    return VirtualAlloc(NULL, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void memory_release(void *block, size_t bytes)
{
    (void)bytes;
    if (block)
        VirtualFree(block, 0, MEM_RELEASE);
}

#elif defined(__wasi__)
#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE_BYTES = 64 };

void *memory_reserve(size_t bytes)
{
    void *block = NULL;
    return posix_memalign(&block, CACHE_LINE_BYTES, bytes) == 0 ? memset(block, 0, bytes) : NULL;
}

void memory_release(void *block, size_t bytes)
{
    (void)bytes;
    free(block);
}

#else
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

enum { HUGE_PAGE_BYTES = 2 << 20 };

static size_t round_up(size_t value, size_t unit)
{
    return (value + unit - 1) / unit * unit;
}

static char *map_pages(size_t bytes)
{
    void *block = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return block == MAP_FAILED ? NULL : block;
}

/* A huge page must be aligned to its size, so this maps one too many and trims both ends. */
static char *map_huge_pages(size_t bytes)
{
    char *mapping = map_pages(bytes + HUGE_PAGE_BYTES);
    if (!mapping)
        return NULL;
    const size_t head = round_up((uintptr_t)mapping, HUGE_PAGE_BYTES) - (uintptr_t)mapping;
    char *block = mapping + head;
    if (head > 0)
        munmap(mapping, head);
    munmap(block + bytes, HUGE_PAGE_BYTES - head);
#ifdef MADV_HUGEPAGE
    madvise(block, bytes, MADV_HUGEPAGE);
#endif
    return block;
}

void *memory_reserve(size_t bytes)
{
    if (bytes > SIZE_MAX / 2)
        return NULL;
    if (bytes < HUGE_PAGE_BYTES)
        return map_pages(bytes);
    return map_huge_pages(round_up(bytes, (size_t)sysconf(_SC_PAGESIZE)));
}

void memory_release(void *block, size_t bytes)
{
    if (block)
        munmap(block, bytes);
}

#endif
