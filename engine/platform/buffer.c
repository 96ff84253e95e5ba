#include "engine/platform/buffer.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 64 };

/* Makes room for `count` more bytes and the terminator. */
static bool reserve(Buffer *buffer, size_t count)
{
    if (buffer->has_failed)
        return false;
    if (buffer->capacity - buffer->length > count)
        return true;
    const size_t capacity = 2 * buffer->length + count + FIRST_CAPACITY;
    char *bytes = realloc(buffer->bytes, capacity);
    if (!bytes) {
        buffer->has_failed = true;
        return false;
    }
    buffer->bytes = bytes;
    buffer->capacity = capacity;
    return true;
}

void buffer_add_bytes(Buffer *buffer, const char *bytes, size_t count)
{
    if (count == 0 || !reserve(buffer, count))
        return;
    memcpy(buffer->bytes + buffer->length, bytes, count);
    buffer->length += count;
    buffer->bytes[buffer->length] = '\0';
}

void buffer_add(Buffer *buffer, const char *text)
{
    buffer_add_bytes(buffer, text, strlen(text));
}

void buffer_add_char(Buffer *buffer, char letter)
{
    buffer_add_bytes(buffer, &letter, 1);
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments)
{
    va_list measured;
    va_copy(measured, arguments);
    const int count = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    if (count <= 0 || !reserve(buffer, (size_t)count))
        return;
    (void)vsnprintf(buffer->bytes + buffer->length, (size_t)count + 1, format, arguments);
    buffer->length += (size_t)count;
}

void buffer_printf(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

const char *buffer_text(const Buffer *buffer)
{
    return buffer->bytes ? buffer->bytes : "";
}

void buffer_clear(Buffer *buffer)
{
    buffer->length = 0;
    buffer->has_failed = false;
    if (buffer->bytes)
        buffer->bytes[0] = '\0';
}

void buffer_free(Buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (Buffer){0};
}

void *array_grow(void *items, int count, int *capacity, size_t item_size)
{
    if (count < *capacity)
        return items;
    if (count > INT_MAX / 2 - FIRST_CAPACITY)
        return NULL;
    const int larger = 2 * count + FIRST_CAPACITY;
    void *moved = realloc(items, (size_t)larger * item_size);
    if (moved)
        *capacity = larger;
    return moved;
}
