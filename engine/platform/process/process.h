/* A child program on pipes. It and its descendants end when it is stopped, and when this process
 * ends in any way. Each Process belongs to one thread at a time. */
#ifndef ENGINE_PLATFORM_PROCESS_PROCESS_H
#define ENGINE_PLATFORM_PROCESS_PROCESS_H

#include "engine/platform/error.h"

#include <stddef.h>
#include <stdint.h>

enum { MAX_COMMAND_BYTES = 4096, MAX_COMMAND_WORDS = 128 };

/* The words point into `storage`, so a CommandLine cannot be copied. */
typedef struct {
    char *words[MAX_COMMAND_WORDS + 1]; /* Ends with NULL. The first is relative to `folder`. */
    char folder[MAX_COMMAND_BYTES];     /* Where it runs; empty for a program on the PATH. */
    const char *file_name;              /* The program without its folder. */
    char storage[MAX_COMMAND_BYTES + 3];
} CommandLine;

typedef struct Process Process;

typedef enum { PROCESS_SILENT, PROCESS_STDOUT, PROCESS_STDERR, PROCESS_CLOSED } ProcessOutput;
typedef enum { WRITE_DONE, WRITE_STUCK, WRITE_CLOSED } ProcessWrite;

typedef struct {
    bool was_killed; /* It was still running when its grace ran out. */
    int signal;      /* The signal that ended it, or 0. */
    unsigned long status;
} ProcessEnd;

Process *process_start(const CommandLine *command, Error *error);

ProcessWrite process_write(Process *process, const char *bytes, size_t count, int timeout_ms);

/* Reads what either stream has, stdout first. `count` holds the room, and then the bytes read.
 * May return PROCESS_SILENT early. */
ProcessOutput process_read(Process *process, char *bytes, size_t *count, int timeout_ms);

/* Both sum over the program and its descendants, and are -1 where the system does not tell. */
int64_t process_peak_bytes(const Process *process);
int64_t process_cpu_ms(const Process *process);

/* Stops the program and its descendants where they are, or lets them run again. */
void process_set_suspended(Process *process, bool is_suspended);

void process_close_input(Process *process);

/* Waits up to `grace_ms` for the program to end, kills what is left and frees the Process. */
ProcessEnd process_stop(Process *process, int grace_ms);

#endif
