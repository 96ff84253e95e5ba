#include "tournaments/arena/system/interrupt.h"

#ifdef _WIN32

#include <stdio.h>
#include <windows.h>

/* The handler gets no context, so it finds the event by name. */
static HANDLE open_event(void)
{
    char name[64];
    snprintf(name, sizeof name, "sente-arena-interrupt-%lu", GetCurrentProcessId());
    return CreateEventA(NULL, TRUE, FALSE, name);
}

static BOOL WINAPI note_interrupt(DWORD kind)
{
    return kind <= CTRL_BREAK_EVENT && SetEvent(open_event());
}

void interrupt_defer(void)
{
    SetConsoleCtrlHandler(note_interrupt, TRUE);
}

bool interrupt_is_pending(void)
{
    HANDLE event = open_event();
    const bool is_set = WaitForSingleObject(event, 0) == WAIT_OBJECT_0;
    CloseHandle(event);
    return is_set;
}

#else

#include <signal.h>
#include <stddef.h>

static const int INTERRUPTS[] = {SIGINT, SIGTERM, SIGHUP};
enum { INTERRUPT_COUNT = sizeof INTERRUPTS / sizeof *INTERRUPTS };

void interrupt_defer(void)
{
    sigset_t deferred;
    sigemptyset(&deferred);
    for (int i = 0; i < INTERRUPT_COUNT; i++) {
        struct sigaction action; /* What nohup ignores must stay ignored. */
        if (sigaction(INTERRUPTS[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&deferred, INTERRUPTS[i]);
    }
    sigprocmask(SIG_BLOCK, &deferred, NULL);
}

bool interrupt_is_pending(void)
{
    sigset_t pending;
    sigpending(&pending);
    for (int i = 0; i < INTERRUPT_COUNT; i++)
        if (sigismember(&pending, INTERRUPTS[i]) == 1)
            return true;
    return false;
}

#endif
