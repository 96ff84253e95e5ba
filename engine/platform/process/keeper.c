/* This runs in the fork of a threaded process, so it must not allocate or take a lock. */
#include "engine/platform/process/keeper.h"

#ifndef _WIN32

#include "engine/platform/process/procfs.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

static void tell(int file, const void *message, size_t size)
{
    while (write(file, message, size) < 0 && errno == EINTR) {
    }
}

static void close_from(int first)
{
#ifdef SYS_close_range
    if (syscall(SYS_close_range, first, ~0U, 0) == 0)
        return;
#endif
    const long limit = sysconf(_SC_OPEN_MAX);
    for (int file = first; file < limit && file < 65536; file++)
        close(file);
}

/* Other programs' pipes must not be held open here, or their ends would go unnoticed. */
static void keep_only(const int files[KEEPER_FILES])
{
    int copies[KEEPER_FILES];
    for (int i = 0; i < KEEPER_FILES; i++)
        copies[i] = files[i] < KEEPER_FILES ? fcntl(files[i], F_DUPFD, KEEPER_FILES) : files[i];
    for (int i = 0; i < KEEPER_FILES; i++)
        dup2(copies[i], i);
    close_from(KEEPER_FILES);
}

static _Noreturn void become_program(const CommandLine *command, int failure_pipe)
{
    setpgid(0, 0);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    close(KEEPER_LIFELINE);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    if (!command->folder[0] || chdir(command->folder) == 0)
        execvp(command->words[0], command->words);
    const int error_number = errno;
    tell(failure_pipe, &error_number, sizeof error_number);
    _exit(127);
}

static KeeperGreeting launch(const CommandLine *command)
{
    int failure[2];
    if (pipe(failure) != 0)
        return (KeeperGreeting){-1, errno};
    fcntl(failure[0], F_SETFD, FD_CLOEXEC);
    fcntl(failure[1], F_SETFD, FD_CLOEXEC);

    KeeperGreeting greeting = {fork(), 0};
    if (greeting.pid == 0)
        become_program(command, failure[1]);
    if (greeting.pid < 0)
        greeting.error_number = errno;
    close(failure[1]);
    if (read(failure[0], &greeting.error_number, sizeof greeting.error_number) < 0)
        greeting.error_number = errno;
    close(failure[0]);
    return greeting;
}

/* Reaps adopted orphans. The program stays a zombie, so that its group's number stays taken. */
static bool has_ended(pid_t program)
{
    for (;;) {
        siginfo_t ended = {0};
        if (waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid == program)
            return true;
        if (ended.si_pid == 0)
            return false;
        waitpid(ended.si_pid, NULL, 0);
    }
}

static void wake_up(int signal_number)
{
    (void)signal_number;
}

static void wait_for_either_end(pid_t program)
{
    sigset_t all_but_child;
    sigfillset(&all_but_child);
    sigdelset(&all_but_child, SIGCHLD);
    while (!has_ended(program)) {
        fd_set lifeline;
        FD_ZERO(&lifeline);
        FD_SET(KEEPER_LIFELINE, &lifeline);
        if (pselect(KEEPER_LIFELINE + 1, &lifeline, NULL, NULL, NULL, &all_but_child) > 0)
            return;
    }
}

/* Those that left the program's group have been adopted by now, and each death brings the next
 * generation. Wine's server and its helpers are spared: every Wine program of this user shares
 * them, and they leave by themselves after the last one. */
static void kill_orphans(void)
{
    int orphans[MAX_LISTED_CHILDREN];
    for (int count; (count = procfs_children(getpid(), getpid(), orphans)) > 0;) {
        for (int i = 0; i < count; i++)
            if (procfs_name_starts_with(orphans[i], "wineserver"))
                return;
        int killed = 0;
        for (int i = 0; i < count; i++)
            if (kill(orphans[i], SIGKILL) == 0)
                orphans[killed++] = orphans[i];
        for (int i = 0; i < killed; i++)
            waitpid(orphans[i], NULL, 0);
        if (killed == 0)
            return;
    }
}

_Noreturn void keeper_run(const CommandLine *command, const int files[KEEPER_FILES])
{
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    const struct sigaction on_child = {.sa_handler = wake_up};
    sigaction(SIGCHLD, &on_child, NULL);
    /* With a group and a name of its own, the keeper survives a kill aimed at the runner's. */
    setpgid(0, 0);
#ifdef __linux__
    prctl(PR_SET_NAME, "brain-keeper");
    prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
    keep_only(files);

    const KeeperGreeting greeting = launch(command);
    for (int file = KEEPER_STDIN; file <= KEEPER_STDERR; file++)
        close(file);
    tell(KEEPER_LIFELINE, &greeting, sizeof greeting);
    int status = 0;
    if (greeting.pid > 0) {
        wait_for_either_end(greeting.pid);
        kill(-greeting.pid, SIGKILL);
        kill(greeting.pid, SIGKILL);
        waitpid(greeting.pid, &status, 0);
        kill_orphans();
    }
    tell(KEEPER_LIFELINE, &status, sizeof status);
    _exit(0);
}

#endif
