#include "engine/platform/thread.h"

#include <stdbool.h>
#include <stdlib.h>

#ifdef _WIN32
#include <process.h>
#include <windows.h>
typedef HANDLE NativeThread;
#else
#include <pthread.h>
typedef pthread_t NativeThread;
#endif

enum { STACK_BYTES = 8 << 20 };

struct Thread {
    NativeThread native;
    void (*run)(void *);
    void *argument;
};

#ifdef _WIN32

static unsigned __stdcall enter(void *argument)
{
    const Thread *thread = argument;
    thread->run(thread->argument);
    return 0;
}

static bool launch(Thread *thread)
{
    const uintptr_t handle =
        _beginthreadex(NULL, STACK_BYTES, enter, thread, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    thread->native = (HANDLE)handle;
    return handle != 0;
}

static void await(const Thread *thread)
{
    WaitForSingleObject(thread->native, INFINITE);
    CloseHandle(thread->native);
}

#else

static void *enter(void *argument)
{
    const Thread *thread = argument;
    thread->run(thread->argument);
    return NULL;
}

static bool launch(Thread *thread)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    const bool has_started = pthread_attr_setstacksize(&attributes, STACK_BYTES) == 0 &&
                             pthread_create(&thread->native, &attributes, enter, thread) == 0;
    pthread_attr_destroy(&attributes);
    return has_started;
}

static void await(const Thread *thread)
{
    pthread_join(thread->native, NULL);
}

#endif

Thread *thread_start(void (*run)(void *), void *argument)
{
    Thread *thread = malloc(sizeof *thread);
    if (!thread)
        return NULL;
    thread->run = run;
    thread->argument = argument;
    if (launch(thread))
        return thread;
    free(thread);
    return NULL;
}

void thread_join(Thread *thread)
{
    await(thread);
    free(thread);
}
