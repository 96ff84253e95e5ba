#include "eval/train/crew.h"

#include "engine/platform/thread.h"

#include <stdbool.h>
#include <stdlib.h>

struct Crew {
    Monitor *monitor; /* Guards all below. */
    void (*job)(void *context, int index);
    void *context;
    int count, begun, done;
    bool is_dismissed;
    Thread *helpers[MAX_CREW];
};

/* Requires the lock. Does a job if one is waiting, and otherwise waits for news. */
static void take_turn(Crew *crew)
{
    if (crew->begun == crew->count) {
        monitor_wait(crew->monitor);
        return;
    }
    const int index = crew->begun++;
    monitor_unlock(crew->monitor);
    crew->job(crew->context, index);
    monitor_lock(crew->monitor);
    if (++crew->done == crew->count)
        monitor_wake_all(crew->monitor);
}

static void help(void *argument)
{
    Crew *const crew = argument;
    monitor_lock(crew->monitor);
    while (!crew->is_dismissed)
        take_turn(crew);
    monitor_unlock(crew->monitor);
}

Crew *crew_create(int threads)
{
    Crew *const crew = calloc(1, sizeof *crew);
    if (!crew || !(crew->monitor = monitor_create())) {
        free(crew);
        return NULL;
    }
    /* If the system refuses a thread, the others do its jobs. */
    for (int i = 1; i < threads; i++)
        crew->helpers[i] = thread_start(help, crew);
    return crew;
}

void crew_destroy(Crew *crew)
{
    if (!crew)
        return;
    monitor_lock(crew->monitor);
    crew->is_dismissed = true;
    monitor_wake_all(crew->monitor);
    monitor_unlock(crew->monitor);
    for (int i = 0; i < MAX_CREW; i++)
        if (crew->helpers[i])
            thread_join(crew->helpers[i]);
    monitor_destroy(crew->monitor);
    free(crew);
}

void crew_run(Crew *crew, int count, void (*job)(void *context, int index), void *context)
{
    if (!crew) {
        for (int index = 0; index < count; index++)
            job(context, index);
        return;
    }
    monitor_lock(crew->monitor);
    crew->job = job;
    crew->context = context;
    crew->count = count;
    crew->begun = crew->done = 0;
    monitor_wake_all(crew->monitor);
    while (crew->done < count)
        take_turn(crew);
    monitor_unlock(crew->monitor);
}
