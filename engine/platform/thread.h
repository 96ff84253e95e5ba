/* Threads, and a lock with a condition to wait on. */
#ifndef ENGINE_PLATFORM_THREAD_H
#define ENGINE_PLATFORM_THREAD_H

typedef struct Thread Thread;
typedef struct Monitor Monitor;

/* Runs `run` on a new thread with an 8 MiB stack. NULL when the system refuses. */
Thread *thread_start(void (*run)(void *), void *argument);

/* Waits for the thread and frees it. */
void thread_join(Thread *thread);

Monitor *monitor_create(void);
void monitor_destroy(Monitor *monitor);
void monitor_lock(Monitor *monitor);
void monitor_unlock(Monitor *monitor);

/* Requires the lock. May wake for no reason. */
void monitor_wait(Monitor *monitor);
void monitor_wake_all(Monitor *monitor);

#endif
