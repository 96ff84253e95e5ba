#include "engine/platform/process/process.h"

#ifndef _WIN32

#include "engine/platform/process/keeper.h"
#include "engine/platform/process/procfs.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

struct Process {
    pid_t keeper, program;
    int files[KEEPER_FILES]; /* Our ends; -1 once closed. */
};

static void close_file(int *file)
{
    if (*file >= 0)
        close(*file);
    *file = -1;
}

static void close_files(int files[KEEPER_FILES])
{
    for (int i = 0; i < KEEPER_FILES; i++)
        close_file(&files[i]);
}

static bool connect_ends(int ours[KEEPER_FILES], int theirs[KEEPER_FILES])
{
    for (int i = 0; i < KEEPER_FILES; i++)
        ours[i] = theirs[i] = -1;
    for (int i = 0; i < KEEPER_FILES; i++) {
        int ends[2];
        if ((i == KEEPER_LIFELINE ? socketpair(AF_UNIX, SOCK_STREAM, 0, ends) : pipe(ends)) != 0)
            return false;
        ours[i] = ends[i == KEEPER_STDIN];
        theirs[i] = ends[i != KEEPER_STDIN];
    }
    return fcntl(ours[KEEPER_STDIN], F_SETFL, O_NONBLOCK) == 0;
}

static bool hear_keeper(const Process *process, void *message, size_t size)
{
    ssize_t count;
    do {
        count = recv(process->files[KEEPER_LIFELINE], message, size, MSG_WAITALL);
    } while (count < 0 && errno == EINTR);
    return count == (ssize_t)size;
}

Process *process_start(const CommandLine *command, Error *error)
{
    Process *process = calloc(1, sizeof *process);
    if (!process) {
        error_set(error, "out of memory");
        return NULL;
    }
    signal(SIGPIPE, SIG_IGN);
    int theirs[KEEPER_FILES];
    process->keeper = connect_ends(process->files, theirs) ? fork() : -1;
    if (process->keeper == 0)
        keeper_run(command, theirs);
    KeeperGreeting greeting = {-1, errno};
    close_files(theirs);

    if (process->keeper > 0 && hear_keeper(process, &greeting, sizeof greeting) &&
        greeting.error_number == 0) {
        process->program = greeting.pid;
        return process;
    }
    error_set(error, "%s", strerror(greeting.error_number));
    close_files(process->files);
    if (process->keeper > 0)
        waitpid(process->keeper, NULL, 0);
    free(process);
    return NULL;
}

ProcessWrite process_write(Process *process, const char *bytes, size_t count, int timeout_ms)
{
    struct pollfd input = {process->files[KEEPER_STDIN], POLLOUT, 0};
    while (count > 0) {
        const ssize_t written = write(input.fd, bytes, count);
        if (written >= 0) {
            bytes += written;
            count -= (size_t)written;
        } else if (errno != EAGAIN && errno != EINTR) {
            return WRITE_CLOSED;
        } else if (poll(&input, 1, timeout_ms) == 0) {
            return WRITE_STUCK;
        }
    }
    return WRITE_DONE;
}

ProcessOutput process_read(Process *process, char *bytes, size_t *count, int timeout_ms)
{
    const size_t room = *count;
    *count = 0;
    int *files = &process->files[KEEPER_STDOUT];
    struct pollfd streams[2] = {{files[0], POLLIN, 0}, {files[1], POLLIN, 0}};
    /* After stdout has closed, stderr may still hold the program's last words. */
    if (poll(streams, 2, files[0] < 0 ? 0 : timeout_ms) <= 0)
        return files[0] < 0 ? PROCESS_CLOSED : PROCESS_SILENT;

    const int ready = streams[0].revents ? 0 : 1;
    const ssize_t received = read(files[ready], bytes, room);
    if (received > 0) {
        *count = (size_t)received;
        return ready == 0 ? PROCESS_STDOUT : PROCESS_STDERR;
    }
    if (received == 0 || errno != EINTR)
        close_file(&files[ready]);
    return PROCESS_SILENT;
}

int64_t process_peak_bytes(const Process *process)
{
    return procfs_peak_bytes(process->program);
}

int64_t process_cpu_ms(const Process *process)
{
    return procfs_cpu_ms(process->program);
}

void process_set_suspended(Process *process, bool is_suspended)
{
    /* Once the keeper has reported the program's end, its number may be another's. */
    struct pollfd lifeline = {process->files[KEEPER_LIFELINE], POLLIN, 0};
    if (poll(&lifeline, 1, 0) > 0)
        return;
    const int signal_number = is_suspended ? SIGSTOP : SIGCONT;
    kill(-process->program, signal_number);
    int family[MAX_FAMILY];
    for (int i = procfs_family(process->program, family); i-- > 0;)
        kill(family[i], signal_number);
}

void process_close_input(Process *process)
{
    close_file(&process->files[KEEPER_STDIN]);
}

ProcessEnd process_stop(Process *process, int grace_ms)
{
    struct pollfd lifeline = {process->files[KEEPER_LIFELINE], POLLIN, 0};
    ProcessEnd end = {.was_killed = poll(&lifeline, 1, grace_ms) <= 0};
    shutdown(lifeline.fd, SHUT_WR);
    int status = 0;
    if (!hear_keeper(process, &status, sizeof status))
        end.signal = SIGKILL; /* The keeper was killed, and the program with it. */
    else if (WIFSIGNALED(status))
        end.signal = WTERMSIG(status);
    else
        end.status = WEXITSTATUS(status);
    waitpid(process->keeper, NULL, 0);
    close_files(process->files);
    free(process);
    return end;
}

#endif
