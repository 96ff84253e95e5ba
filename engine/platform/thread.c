#include "engine/platform/thread.h"

#include <stdbool.h>
#include <stdlib.h>

#ifdef _WIN32
#include <process.h>
#include <windows.h>
typedef HANDLE NativeThread;
#elif defined(__wasi__)
typedef int NativeThread;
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

void thread_join(Thread *thread)
{
    WaitForSingleObject(thread->native, INFINITE);
    CloseHandle(thread->native);
    free(thread);
}

struct Monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE condition;
};

/* Both start as zeros. */
Monitor *monitor_create(void)
{
    return calloc(1, sizeof(Monitor));
}

void monitor_destroy(Monitor *monitor)
{
    free(monitor);
}

void monitor_lock(Monitor *monitor)
{
    AcquireSRWLockExclusive(&monitor->lock);
}

void monitor_unlock(Monitor *monitor)
{
    ReleaseSRWLockExclusive(&monitor->lock);
}

void monitor_wait(Monitor *monitor)
{
    SleepConditionVariableSRW(&monitor->condition, &monitor->lock, INFINITE, 0);
}

void monitor_wake_all(Monitor *monitor)
{
    WakeAllConditionVariable(&monitor->condition);
}

#elif defined(__wasi__)

/* There is one thread, so none starts and nothing is ever waited for. */
static bool launch(Thread *thread)
{
    (void)thread;
    return false;
}

void thread_join(Thread *thread)
{
    free(thread);
}

Monitor *monitor_create(void)
{
    return malloc(1);
}

void monitor_destroy(Monitor *monitor)
{
    free(monitor);
}

void monitor_lock(Monitor *monitor)
{
    (void)monitor;
}

void monitor_unlock(Monitor *monitor)
{
    (void)monitor;
}

void monitor_wait(Monitor *monitor)
{
    (void)monitor;
}

void monitor_wake_all(Monitor *monitor)
{
    (void)monitor;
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

void thread_join(Thread *thread)
{
    pthread_join(thread->native, NULL);
    free(thread);
}

struct Monitor {
    pthread_mutex_t lock;
    pthread_cond_t condition;
};

Monitor *monitor_create(void)
{
    Monitor *monitor = malloc(sizeof *monitor);
    if (monitor)
        *monitor = (Monitor){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
    return monitor;
}

void monitor_destroy(Monitor *monitor)
{
    if (!monitor)
        return;
    pthread_cond_destroy(&monitor->condition);
    pthread_mutex_destroy(&monitor->lock);
    free(monitor);
}

void monitor_lock(Monitor *monitor)
{
    pthread_mutex_lock(&monitor->lock);
}

void monitor_unlock(Monitor *monitor)
{
    pthread_mutex_unlock(&monitor->lock);
}

void monitor_wait(Monitor *monitor)
{
    pthread_cond_wait(&monitor->condition, &monitor->lock);
}

void monitor_wake_all(Monitor *monitor)
{
    pthread_cond_broadcast(&monitor->condition);
}

#endif

Thread *thread_start(void (*run)(void *), void *argument)
{
    Thread *thread = malloc(sizeof *thread);
    if (!thread)
        return NULL;
    *thread = (Thread){.run = run, .argument = argument};
    if (launch(thread))
        return thread;
    free(thread);
    return NULL;
}
