/* On POSIX, a small process stands between the runner and each program. It notices that the
 * runner is gone, even after SIGKILL, and ends the program with all that it has started. */
#ifndef ENGINE_PLATFORM_PROCESS_KEEPER_H
#define ENGINE_PLATFORM_PROCESS_KEEPER_H

#include "engine/platform/process/process.h"

enum { KEEPER_STDIN, KEEPER_STDOUT, KEEPER_STDERR, KEEPER_LIFELINE, KEEPER_FILES };

/* The keeper's first message on the lifeline. Its second is the program's wait status, an int. */
typedef struct {
    int pid;
    int error_number;
} KeeperGreeting;

/* To be called in a fresh fork. Closing the lifeline's other end kills the program. */
_Noreturn void keeper_run(const CommandLine *command, const int files[KEEPER_FILES]);

#endif
