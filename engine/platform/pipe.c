#include "engine/platform/pipe.h"

#ifdef _WIN32

#include <windows.h>
#include <winternl.h>

/* An empty write would tell too, but a reader that is still there could take it for the end. */
bool pipe_has_lost_reader(void)
{
    enum { STATE_DISCONNECTED = 1, STATE_CLOSING = 4 };
    IO_STATUS_BLOCK status;
    FILE_PIPE_LOCAL_INFORMATION pipe;
    return NT_SUCCESS(NtQueryInformationFile(GetStdHandle(STD_OUTPUT_HANDLE), &status, &pipe,
                                             sizeof pipe, FilePipeLocalInformation)) &&
           (pipe.NamedPipeState == STATE_DISCONNECTED || pipe.NamedPipeState == STATE_CLOSING);
}

#else

#include <poll.h>
#include <unistd.h>

bool pipe_has_lost_reader(void)
{
    struct pollfd output = {.fd = STDOUT_FILENO, .events = POLLOUT};
    return poll(&output, 1, 0) > 0 && (output.revents & (POLLERR | POLLHUP));
}

#endif
