#include "engine/platform/thread.h"

#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>

struct Monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE condition;
};

Monitor *monitor_create(void)
{
    Monitor *monitor = malloc(sizeof *monitor);
    if (monitor) {
        InitializeSRWLock(&monitor->lock);
        InitializeConditionVariable(&monitor->condition);
    }
    return monitor;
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

#else
#include <pthread.h>

struct Monitor {
    pthread_mutex_t lock;
    pthread_cond_t condition;
};

Monitor *monitor_create(void)
{
    Monitor *monitor = malloc(sizeof *monitor);
    if (monitor && pthread_mutex_init(&monitor->lock, NULL) == 0) {
        if (pthread_cond_init(&monitor->condition, NULL) == 0)
            return monitor;
        pthread_mutex_destroy(&monitor->lock);
    }
    free(monitor);
    return NULL;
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
