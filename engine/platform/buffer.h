/* Text that grows. Writers add to one without checks; whoever saves it looks at `has_failed`. */
#ifndef ENGINE_PLATFORM_BUFFER_H
#define ENGINE_PLATFORM_BUFFER_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(string, first) __attribute__((format(gnu_printf, string, first)))
#else
#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))
#endif

/* All zeros is empty. */
typedef struct {
    char *bytes; /* NULL until something is added, then always terminated. */
    size_t length, capacity;
    bool has_failed; /* Memory ran out, and all that came after was dropped. */
} Buffer;

void buffer_add(Buffer *buffer, const char *text);
void buffer_add_bytes(Buffer *buffer, const char *bytes, size_t count);
void buffer_add_char(Buffer *buffer, char letter);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Never NULL. */
const char *buffer_text(const Buffer *buffer);

/* Empties it, and keeps the memory. */
void buffer_clear(Buffer *buffer);
void buffer_free(Buffer *buffer);

/* For arrays that grow: `items` with room for item number `count`, moved if need be. NULL when
 * memory has run out, in which case `items` is still valid. */
void *array_grow(void *items, int count, int *capacity, size_t item_size);

#endif
