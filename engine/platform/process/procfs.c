#include "engine/platform/process/procfs.h"

#ifndef _WIN32

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PATH_BYTES = 64, TEXT_BYTES = 4096 };

static bool read_entry(int pid, const char *name, char text[TEXT_BYTES])
{
    char path[2 * PATH_BYTES];
    snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
    const int file = open(path, O_RDONLY);
    if (file < 0)
        return false;
    const ssize_t count = read(file, text, TEXT_BYTES - 1);
    close(file);
    text[count > 0 ? count : 0] = '\0';
    return count > 0;
}

int procfs_children(int pid, int thread_id, int children[MAX_LISTED_CHILDREN])
{
    char name[PATH_BYTES];
    char text[TEXT_BYTES];
    snprintf(name, sizeof name, "task/%d/children", thread_id);
    if (!read_entry(pid, name, text))
        return 0;
    int count = 0;
    for (char *cursor = text; count < MAX_LISTED_CHILDREN; count++) {
        children[count] = (int)strtol(cursor, &cursor, 10);
        if (children[count] <= 0 || *cursor != ' ')
            break;
    }
    return count;
}

bool procfs_name_starts_with(int pid, const char *prefix)
{
    char text[TEXT_BYTES];
    return read_entry(pid, "comm", text) && strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Each thread has children of its own. Returns the family's new size. */
static int add_children(int pid, int family[MAX_FAMILY], int size)
{
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "/proc/%d/task", pid);
    DIR *threads = opendir(path);
    if (!threads)
        return size;
    for (const struct dirent *thread; (thread = readdir(threads));) {
        int children[MAX_LISTED_CHILDREN];
        const int thread_id = (int)strtol(thread->d_name, NULL, 10);
        const int count = thread_id > 0 ? procfs_children(pid, thread_id, children) : 0;
        for (int i = 0; i < count && size < MAX_FAMILY; i++)
            family[size++] = children[i];
    }
    closedir(threads);
    return size;
}

int procfs_family(int pid, int family[MAX_FAMILY])
{
    int size = 1;
    family[0] = pid;
    for (int i = 0; i < size; i++)
        size = add_children(family[i], family, size);
    return size;
}

static int64_t sum_over_family(int pid, int64_t (*measure)(int pid))
{
    int family[MAX_FAMILY];
    int64_t sum = -1;
    for (int i = procfs_family(pid, family); i-- > 0;) {
        const int64_t value = measure(family[i]);
        if (value >= 0)
            sum = sum < 0 ? value : sum + value;
    }
    return sum;
}

static int64_t own_peak_bytes(int pid)
{
    char text[TEXT_BYTES];
    const char *field = read_entry(pid, "status", text) ? strstr(text, "\nVmHWM:") : NULL;
    return field ? strtoll(field + strlen("\nVmHWM:"), NULL, 10) * 1024 : -1;
}

static int64_t own_cpu_ms(int pid)
{
    enum { FIELDS_AFTER_NAME = 11, TIME_FIELDS = 4 };
    char text[TEXT_BYTES];
    char *cursor = read_entry(pid, "stat", text) ? strrchr(text, ')') : NULL;
    for (int field = 0; cursor && field <= FIELDS_AFTER_NAME; field++)
        cursor = strchr(cursor + 1, ' ');
    if (!cursor)
        return -1;
    int64_t ticks = 0;
    for (int field = 0; field < TIME_FIELDS; field++)
        ticks += strtoll(cursor, &cursor, 10);
    return ticks * 1000 / sysconf(_SC_CLK_TCK);
}

int64_t procfs_peak_bytes(int pid)
{
    return sum_over_family(pid, own_peak_bytes);
}

int64_t procfs_cpu_ms(int pid)
{
    return sum_over_family(pid, own_cpu_ms);
}

#endif
