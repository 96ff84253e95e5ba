#include "protocol/terminal/terminal.h"

#include "protocol/formats/utf8.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_COLUMNS = 80 };

#ifdef _WIN32

#include <io.h>
#include <windows.h>

#include <shellapi.h>

static HANDLE handle_of(FILE *stream)
{
    return (HANDLE)_get_osfhandle(_fileno(stream));
}

/* The strings last as long as the process. */
static void convert_arguments(int *argc, char ***argv)
{
    int count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    char **arguments = wide ? calloc((size_t)count + 1, sizeof *arguments) : NULL;
    int done = 0;
    for (; arguments && done < count; done++) {
        const int size = WideCharToMultiByte(CP_UTF8, 0, wide[done], -1, NULL, 0, NULL, NULL);
        arguments[done] = malloc((size_t)size);
        if (!arguments[done])
            break;
        WideCharToMultiByte(CP_UTF8, 0, wide[done], -1, arguments[done], size, NULL, NULL);
    }
    if (arguments && done == count) {
        *argc = count;
        *argv = arguments;
    }
    LocalFree(wide);
}

static void enable_escape_codes(FILE *stream)
{
    DWORD mode = 0;
    if (GetConsoleMode(handle_of(stream), &mode))
        SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void terminal_start(int *argc, char ***argv)
{
    convert_arguments(argc, argv);
    SetConsoleOutputCP(CP_UTF8);
    SetConsoleCP(CP_UTF8);
    enable_escape_codes(stdout);
    enable_escape_codes(stderr);
}

bool terminal_is_interactive(FILE *stream)
{
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode) && (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

int terminal_columns(FILE *stream)
{
    CONSOLE_SCREEN_BUFFER_INFO screen;
    return GetConsoleScreenBufferInfo(handle_of(stream), &screen) ? screen.dwSize.X
                                                                  : DEFAULT_COLUMNS;
}

#else

#include <sys/ioctl.h>
#include <unistd.h>

/* NOLINTNEXTLINE(readability-non-const-parameter): Windows writes to both. */
void terminal_start(int *argc, char ***argv)
{
    (void)argc;
    (void)argv;
}

bool terminal_is_interactive(FILE *stream)
{
    const char *kind = getenv("TERM");
    return isatty(fileno(stream)) && !(kind && strcmp(kind, "dumb") == 0);
}

int terminal_columns(FILE *stream)
{
    struct winsize size = {0};
    return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col
                                                                            : DEFAULT_COLUMNS;
}

#endif

bool terminal_has_keyboard(void)
{
    return isatty(fileno(stdin));
}

bool terminal_has_colour(FILE *stream)
{
    const char *no_colour = getenv("NO_COLOR");
    return terminal_is_interactive(stream) && !(no_colour && *no_colour);
}

void terminal_print(FILE *stream, Buffer *text)
{
    (void)fputs(buffer_text(text), stream);
    (void)fflush(stream);
    buffer_clear(text);
}

void terminal_print_line(FILE *stream, const char *format, ...)
{
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    Buffer line = {0};
    utf8_add_line(&line, buffer_text(&text));
    buffer_add_char(&line, '\n');
    terminal_print(stream, &line);
    buffer_free(&line);
    buffer_free(&text);
}
