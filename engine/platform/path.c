#include "engine/platform/path.h"

#ifdef _WIN32

#include <windows.h>

WidePath path_widen(const char *path)
{
    WidePath wide;
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide.text, MAX_WIDE_PATH))
        wide.text[0] = L'\0';
    return wide;
}

FILE *path_open(const char *path, const char *mode)
{
    return _wfopen(path_widen(path).text, path_widen(mode).text);
}

#else

FILE *path_open(const char *path, const char *mode)
{
    return fopen(path, mode);
}

#endif
