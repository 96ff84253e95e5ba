#include "engine/platform/streams.h"

#include "engine/platform/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DEFAULT_COLUMNS = 80, DEFAULT_ROWS = 24 };

/* The standard output is opened for reading, so that results written to it still fail. */
static void fill_standard_streams(const char *null_device)
{
    static const int MODES[] = {O_RDONLY, O_RDONLY, O_WRONLY};
    for (int file = 0; file <= STDERR_FILENO; file++) {
        struct stat status;
        if (fstat(file, &status) != 0 && errno == EBADF)
            (void)open(null_device, MODES[file]);
    }
}

#ifdef _WIN32

#include <io.h>
#include <windows.h>

#include <shellapi.h>
#include <winternl.h>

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

/* Text mode ends the input at Ctrl-Z, and waits for the byte after a CR. */
FILE *streams_binary_input(void)
{
    _setmode(_fileno(stdin), _O_BINARY);
    return stdin;
}

void streams_start(int *argc, char ***argv)
{
    fill_standard_streams("NUL");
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

int terminal_rows(FILE *stream)
{
    CONSOLE_SCREEN_BUFFER_INFO screen;
    return GetConsoleScreenBufferInfo(handle_of(stream), &screen)
               ? screen.srWindow.Bottom - screen.srWindow.Top + 1
               : DEFAULT_ROWS;
}

/* An empty write would tell too, but a reader that is still there could take it for the end. */
bool streams_has_lost_reader(void)
{
    enum { STATE_DISCONNECTED = 1, STATE_CLOSING = 4 };
    IO_STATUS_BLOCK status;
    FILE_PIPE_LOCAL_INFORMATION pipe;
    return NT_SUCCESS(NtQueryInformationFile(GetStdHandle(STD_OUTPUT_HANDLE), &status, &pipe,
                                             sizeof pipe, FilePipeLocalInformation)) &&
           (pipe.NamedPipeState == STATE_DISCONNECTED || pipe.NamedPipeState == STATE_CLOSING);
}

#elif defined(__wasi__)

FILE *streams_binary_input(void)
{
    return stdin;
}

void streams_start(int *argc, char ***argv)
{
    (void)argc;
    (void)argv;
    fill_standard_streams("/dev/null");
}

/* The host does not say what kind of terminal it has. */
bool terminal_is_interactive(FILE *stream)
{
    (void)stream;
    return false;
}

int terminal_columns(FILE *stream)
{
    (void)stream;
    return DEFAULT_COLUMNS;
}

int terminal_rows(FILE *stream)
{
    (void)stream;
    return DEFAULT_ROWS;
}

bool streams_has_lost_reader(void)
{
    return false;
}

#else

#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>

FILE *streams_binary_input(void)
{
    return stdin;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): Windows writes to both. */
void streams_start(int *argc, char ***argv)
{
    (void)argc;
    (void)argv;
    fill_standard_streams("/dev/null");
    (void)signal(SIGXFSZ, SIG_IGN);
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

int terminal_rows(FILE *stream)
{
    struct winsize size = {0};
    return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_row > 0 ? size.ws_row
                                                                            : DEFAULT_ROWS;
}

bool streams_has_lost_reader(void)
{
    struct pollfd output = {.fd = STDOUT_FILENO, .events = POLLOUT};
    return poll(&output, 1, 0) > 0 && (output.revents & (POLLERR | POLLHUP));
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

size_t streams_read_input(char *bytes, size_t capacity)
{
    const int file = fileno(streams_binary_input());
    for (;;) {
        const long count = read(file, bytes, (unsigned)capacity);
        if (count >= 0 || errno != EINTR || interrupt_is_pending())
            return count > 0 ? (size_t)count : 0;
    }
}
