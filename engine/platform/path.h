/* Paths are UTF-8 on every system. */
#ifndef ENGINE_PLATFORM_PATH_H
#define ENGINE_PLATFORM_PATH_H

#include <stdio.h>

/* As fopen. */
FILE *path_open(const char *path, const char *mode);

#ifdef _WIN32
enum { MAX_WIDE_PATH = 4096 };

typedef struct {
    wchar_t text[MAX_WIDE_PATH];
} WidePath;

/* A path that is too long becomes empty, which names no file. */
WidePath path_widen(const char *path);
#endif

#endif
