#include "engine/platform/interrupt.h"

#ifdef _WIN32

#include <stdio.h>
#include <windows.h>

/* The handler gets no context, so it finds the event by name. */
static HANDLE open_event(void)
{
    char name[64];
    snprintf(name, sizeof name, "sente-interrupt-%lu", GetCurrentProcessId());
    return CreateEventA(NULL, TRUE, FALSE, name);
}

static BOOL WINAPI note_interrupt(DWORD kind)
{
    const bool is_first = !interrupt_is_pending();
    SetEvent(open_event());
    if (kind > CTRL_BREAK_EVENT)
        Sleep(INFINITE); /* A closing window grants some seconds, until its handler returns. */
    return is_first;
}

void interrupt_defer(void)
{
    SetConsoleCtrlHandler(note_interrupt, TRUE);
}

/* Ctrl-C always ends a read from the console. */
void interrupt_defer_and_wake(void)
{
    interrupt_defer();
}

bool interrupt_is_pending(void)
{
    HANDLE event = open_event();
    const bool is_set = WaitForSingleObject(event, 0) == WAIT_OBJECT_0;
    CloseHandle(event);
    return is_set;
}

#elif defined(__wasi__)

/* There are no signals. */
void interrupt_defer(void)
{
}

void interrupt_defer_and_wake(void)
{
}

bool interrupt_is_pending(void)
{
    return false;
}

#else

#include <signal.h>
#include <stddef.h>
#include <unistd.h>

/* Which handler is installed says whether an interrupt has come, so no variable is needed. */
typedef void Handler(int number, siginfo_t *origin, void *context);

static const int INTERRUPTS[] = {SIGINT, SIGTERM, SIGHUP};
enum { INTERRUPT_COUNT = sizeof INTERRUPTS / sizeof *INTERRUPTS };

static void install(Handler *handler, int flags)
{
    struct sigaction wanted = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO | flags};
    sigemptyset(&wanted.sa_mask);
    for (int i = 0; i < INTERRUPT_COUNT; i++) {
        struct sigaction action; /* What nohup ignores must stay ignored. */
        if (sigaction(INTERRUPTS[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaction(INTERRUPTS[i], &wanted, NULL);
    }
}

/* Only the keyboard insists: `timeout` and shells send one request as two signals. */
static void on_later_interrupt(int number, siginfo_t *origin, void *context)
{
    (void)context;
#ifdef __APPLE__
    (void)origin;
    const bool is_from_keyboard = true; /* The origin does not tell there. */
#else
    const bool is_from_keyboard = origin->si_pid == 0 && origin->si_code != SI_USER;
#endif
    if (number == SIGINT && is_from_keyboard) {
        (void)signal(SIGINT, SIG_DFL);
        (void)raise(SIGINT);
    }
}

/* An interrupt that comes just before a wait begins cannot end it, so alarms follow until the
 * waiting is over. */
static void wake_soon(int number)
{
    (void)number;
    struct sigaction action = {.sa_handler = wake_soon};
    sigemptyset(&action.sa_mask);
    sigaction(SIGALRM, &action, NULL);
    alarm(1);
}

static void on_first_interrupt(int number, siginfo_t *origin, void *context)
{
    (void)origin;
    (void)context;
    struct sigaction action;
    if (sigaction(number, NULL, &action) == 0 && !(action.sa_flags & SA_RESTART))
        wake_soon(number);
    install(on_later_interrupt, SA_RESTART);
}

static void defer(int flags)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before); /* Or one that came now would be forgotten. */
    if (!interrupt_is_pending())
        install(on_first_interrupt, flags);
    alarm(0);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void interrupt_defer(void)
{
    defer(SA_RESTART);
}

void interrupt_defer_and_wake(void)
{
    defer(0);
}

bool interrupt_is_pending(void)
{
    for (int i = 0; i < INTERRUPT_COUNT; i++) {
        struct sigaction action;
        if (sigaction(INTERRUPTS[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            return action.sa_sigaction == on_later_interrupt;
    }
    return false;
}

#endif
