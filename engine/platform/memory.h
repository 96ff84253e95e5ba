/* Large blocks straight from the system, so that freeing one lowers the process's footprint. */
#ifndef ENGINE_PLATFORM_MEMORY_H
#define ENGINE_PLATFORM_MEMORY_H

#include <stddef.h>

/* A zeroed, page-aligned block, or NULL. Pages cost nothing until they are touched. Blocks of
 * 2 MiB and more use huge pages where the system offers them. */
void *memory_reserve(size_t bytes);

/* Takes the size that was reserved. NULL is allowed. */
void memory_release(void *block, size_t bytes);

#endif
