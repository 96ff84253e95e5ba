/* What Linux's /proc tells of a process. Elsewhere, nothing is found. */
#ifndef ENGINE_PLATFORM_PROCESS_PROCFS_H
#define ENGINE_PLATFORM_PROCESS_PROCFS_H

#include <stdbool.h>
#include <stdint.h>

enum { MAX_LISTED_CHILDREN = 256, MAX_FAMILY = 1024 };

/* These two are safe in the fork of a threaded process. */
int procfs_children(int pid, int thread_id, int children[MAX_LISTED_CHILDREN]);
bool procfs_name_starts_with(int pid, const char *prefix);

/* Lists a process and its descendants, and returns their count. */
int procfs_family(int pid, int family[MAX_FAMILY]);

/* Sums over a process and its descendants; -1 when it cannot be read. */
int64_t procfs_peak_bytes(int pid);
int64_t procfs_cpu_ms(int pid);

#endif
