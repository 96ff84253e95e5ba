/* Each program lives in a job that dies with its last handle, which is ours. */
#include "engine/platform/process/process.h"

#ifdef _WIN32

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include <psapi.h>

enum { PIPE_BYTES = 65536, CHUNK_BYTES = 16384, MAX_FAMILY = 256 };
enum { INPUT_PIPE, OUTPUT_PIPE, ERROR_PIPE, PIPE_COUNT };

/* Anonymous pipes cannot be waited on, so these are named and overlapped. */
typedef struct {
    HANDLE handle; /* NULL once closed. */
    OVERLAPPED transfer;
    bool is_reading;
    DWORD start, end;
    char chunk[CHUNK_BYTES];
} Pipe;

struct Process {
    HANDLE job, program;
    Pipe pipes[PIPE_COUNT];
};

static void close_handle(HANDLE handle)
{
    if (handle && handle != INVALID_HANDLE_VALUE)
        CloseHandle(handle);
}

static void close_pipe(Pipe *pipe)
{
    DWORD count;
    if (pipe->is_reading) {
        CancelIoEx(pipe->handle, &pipe->transfer);
        GetOverlappedResult(pipe->handle, &pipe->transfer, &count, TRUE);
    }
    close_handle(pipe->handle);
    close_handle(pipe->transfer.hEvent);
    pipe->handle = pipe->transfer.hEvent = NULL;
    pipe->is_reading = false;
}

/* Returns the program's end. */
static HANDLE open_pipe(Pipe *pipe, bool is_input)
{
    char name[96];
    snprintf(name, sizeof name, "\\\\.\\pipe\\sente-arena-%lu-%p-%llu", GetCurrentProcessId(),
             (void *)pipe, GetTickCount64());
    const DWORD direction = is_input ? PIPE_ACCESS_OUTBOUND : PIPE_ACCESS_INBOUND;
    pipe->handle = CreateNamedPipeA(name, direction | FILE_FLAG_OVERLAPPED,
                                    PIPE_REJECT_REMOTE_CLIENTS, 1, PIPE_BYTES, PIPE_BYTES, 0, NULL);
    pipe->transfer.hEvent = CreateEventA(NULL, TRUE, FALSE, NULL);
    if (pipe->handle == INVALID_HANDLE_VALUE || !pipe->transfer.hEvent)
        return INVALID_HANDLE_VALUE;
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    const DWORD access = is_input ? GENERIC_READ : GENERIC_WRITE | FILE_READ_ATTRIBUTES;
    return CreateFileA(name, access, 0, &inherited, OPEN_EXISTING, 0, NULL);
}

/* The C runtime's quoting: backslashes are doubled only before a quote. */
static char *append_quoted(char *line, const char *word)
{
    *line++ = '"';
    for (size_t backslashes = 0;; word++) {
        if (*word == '"' || !*word) {
            const size_t extra = backslashes + (*word == '"');
            memset(line, '\\', extra);
            line += extra;
        }
        if (!*word)
            break;
        backslashes = *word == '\\' ? backslashes + 1 : 0;
        *line++ = *word;
    }
    *line++ = '"';
    *line++ = ' ';
    return line;
}

/* Without a list of handles, the program would inherit the pipes that other threads are just
 * making. Windows 10 can also create it inside the job, so that no kill of ours can orphan it. */
static bool list_attributes(void *list, SIZE_T size, HANDLE ends[PIPE_COUNT], HANDLE *job)
{
    enum { JOB_LIST = 0x2000D }; /* PROC_THREAD_ATTRIBUTE_JOB_LIST, which older headers lack. */
    if (!InitializeProcThreadAttributeList(list, 2, 0, &size))
        return false;
    (void)UpdateProcThreadAttribute(list, 0, JOB_LIST, job, sizeof *job, NULL, NULL);
    return UpdateProcThreadAttribute(list, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, ends,
                                     PIPE_COUNT * sizeof(HANDLE), NULL, NULL);
}

static bool create_suspended(const CommandLine *command, HANDLE ends[PIPE_COUNT], HANDLE job,
                             PROCESS_INFORMATION *created)
{
    char program[2 * MAX_COMMAND_BYTES];
    char line[4 * MAX_COMMAND_BYTES];
    snprintf(program, sizeof program, "%s%s", command->folder, command->file_name);
    for (char *slash = program; (slash = strchr(slash, '/'));)
        *slash = '\\';
    char *end = append_quoted(line, program);
    for (int i = 1; command->words[i]; i++)
        end = append_quoted(end, command->words[i]);
    end[-1] = '\0';
    wchar_t wide_line[4 * MAX_COMMAND_BYTES];
    wchar_t wide_folder[MAX_COMMAND_BYTES];
    MultiByteToWideChar(CP_UTF8, 0, line, -1, wide_line, 4 * MAX_COMMAND_BYTES);
    MultiByteToWideChar(CP_UTF8, 0, command->folder, -1, wide_folder, MAX_COMMAND_BYTES);

    _Alignas(16) char attributes[256];
    STARTUPINFOEXW startup = {.StartupInfo = {.cb = sizeof startup,
                                              .dwFlags = STARTF_USESTDHANDLES,
                                              .hStdInput = ends[INPUT_PIPE],
                                              .hStdOutput = ends[OUTPUT_PIPE],
                                              .hStdError = ends[ERROR_PIPE]},
                              .lpAttributeList = (void *)attributes};
    const DWORD flags = CREATE_SUSPENDED | CREATE_NO_WINDOW | EXTENDED_STARTUPINFO_PRESENT;
    return list_attributes(attributes, sizeof attributes, ends, &job) &&
           CreateProcessW(NULL, wide_line, NULL, NULL, TRUE, flags, NULL,
                          wide_folder[0] ? wide_folder : NULL, &startup.StartupInfo, created);
}

static bool launch(Process *process, const CommandLine *command, HANDLE ends[PIPE_COUNT])
{
    for (int i = 0; i < PIPE_COUNT; i++)
        if ((ends[i] = open_pipe(&process->pipes[i], i == INPUT_PIPE)) == INVALID_HANDLE_VALUE)
            return false;
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                                       JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION};
    PROCESS_INFORMATION created;
    process->job = CreateJobObjectA(NULL, NULL);
    if (!process->job ||
        !SetInformationJobObject(process->job, JobObjectExtendedLimitInformation, &limits,
                                 sizeof limits) ||
        !create_suspended(command, ends, process->job, &created))
        return false;

    process->program = created.hProcess;
    BOOL is_in_job = FALSE;
    if (!IsProcessInJob(created.hProcess, process->job, &is_in_job) || !is_in_job)
        is_in_job = AssignProcessToJobObject(process->job, created.hProcess);
    if (is_in_job)
        ResumeThread(created.hThread);
    else
        TerminateProcess(created.hProcess, 1);
    CloseHandle(created.hThread);
    return is_in_job;
}

static void free_process(Process *process)
{
    for (int i = 0; i < PIPE_COUNT; i++)
        close_pipe(&process->pipes[i]);
    close_handle(process->program);
    close_handle(process->job);
    free(process);
}

Process *process_start(const CommandLine *command, Error *error)
{
    Process *process = calloc(1, sizeof *process);
    HANDLE ends[PIPE_COUNT] = {0};
    if (!process) {
        error_set(error, "out of memory");
    } else if (!launch(process, command, ends)) {
        const DWORD code = GetLastError();
        char reason[256] = "";
        FormatMessageA(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL, code, 0,
                       reason, sizeof reason, NULL);
        error_set(error, "%.*s (error %lu)", (int)strcspn(reason, ".\r\n"), reason, code);
        free_process(process);
        process = NULL;
    }
    for (int i = 0; i < PIPE_COUNT; i++)
        close_handle(ends[i]);
    return process;
}

ProcessWrite process_write(Process *process, const char *bytes, size_t count, int timeout_ms)
{
    Pipe *pipe = &process->pipes[INPUT_PIPE];
    if (!pipe->handle || (!WriteFile(pipe->handle, bytes, (DWORD)count, NULL, &pipe->transfer) &&
                          GetLastError() != ERROR_IO_PENDING))
        return WRITE_CLOSED;
    const bool is_stuck = WaitForSingleObject(pipe->transfer.hEvent, timeout_ms) == WAIT_TIMEOUT;
    if (is_stuck)
        CancelIoEx(pipe->handle, &pipe->transfer);
    DWORD written;
    if (GetOverlappedResult(pipe->handle, &pipe->transfer, &written, TRUE))
        return WRITE_DONE;
    return is_stuck ? WRITE_STUCK : WRITE_CLOSED;
}

/* Keeps a read under way on an empty pipe. True when the chunk has bytes. */
static bool refill(Pipe *pipe)
{
    while (pipe->handle && pipe->start == pipe->end) {
        if (!pipe->is_reading) {
            pipe->is_reading =
                ReadFile(pipe->handle, pipe->chunk, CHUNK_BYTES, NULL, &pipe->transfer) ||
                GetLastError() == ERROR_IO_PENDING;
        }
        DWORD count;
        if (pipe->is_reading && GetOverlappedResult(pipe->handle, &pipe->transfer, &count, FALSE)) {
            pipe->is_reading = false;
            pipe->start = 0;
            pipe->end = count;
        } else if (pipe->is_reading && GetLastError() == ERROR_IO_INCOMPLETE) {
            break;
        } else {
            pipe->is_reading = false;
            close_pipe(pipe);
        }
    }
    return pipe->start < pipe->end;
}

static ProcessOutput take_output(Process *process, char *bytes, size_t room, size_t *count)
{
    for (int i = OUTPUT_PIPE; i <= ERROR_PIPE; i++) {
        Pipe *pipe = &process->pipes[i];
        if (refill(pipe)) {
            *count = pipe->end - pipe->start < room ? pipe->end - pipe->start : room;
            memcpy(bytes, pipe->chunk + pipe->start, *count);
            pipe->start += (DWORD)*count;
            return i == OUTPUT_PIPE ? PROCESS_STDOUT : PROCESS_STDERR;
        }
    }
    *count = 0;
    return process->pipes[OUTPUT_PIPE].handle ? PROCESS_SILENT : PROCESS_CLOSED;
}

ProcessOutput process_read(Process *process, char *bytes, size_t *count, int timeout_ms)
{
    const size_t room = *count;
    const ProcessOutput output = take_output(process, bytes, room, count);
    if (output != PROCESS_SILENT)
        return output;
    const HANDLE events[] = {process->pipes[OUTPUT_PIPE].transfer.hEvent, process->program,
                             process->pipes[ERROR_PIPE].transfer.hEvent};
    /* A child that it left behind would keep the pipe open. */
    if (WaitForMultipleObjects(events[2] ? 3 : 2, events, FALSE, timeout_ms) == WAIT_OBJECT_0 + 1)
        TerminateJobObject(process->job, 1);
    return take_output(process, bytes, room, count);
}

static int64_t own_peak_bytes(DWORD id)
{
    HANDLE member = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ, FALSE, id);
    PROCESS_MEMORY_COUNTERS counters = {.cb = sizeof counters};
    if (member)
        K32GetProcessMemoryInfo(member, &counters, sizeof counters);
    close_handle(member);
    return (int64_t)counters.PeakWorkingSetSize;
}

typedef struct {
    DWORD assigned, listed;
    ULONG_PTR ids[MAX_FAMILY];
} Family;

static Family list_family(const Process *process)
{
    Family family;
    if (QueryInformationJobObject(process->job, JobObjectBasicProcessIdList, &family, sizeof family,
                                  NULL))
        return family;
    return (Family){1, 1, {GetProcessId(process->program)}};
}

int64_t process_peak_bytes(const Process *process)
{
    const Family family = list_family(process);
    int64_t sum = 0;
    for (DWORD i = 0; i < family.listed; i++)
        sum += own_peak_bytes((DWORD)family.ids[i]);
    return sum;
}

void process_set_suspended(Process *process, bool is_suspended)
{
    /* Only ntdll stops all of a process's threads at once, and no header declares its calls. */
    typedef LONG(NTAPI * Switch)(HANDLE);
    const Switch apply = (Switch)(void (*)(void))GetProcAddress(
        GetModuleHandleA("ntdll.dll"), is_suspended ? "NtSuspendProcess" : "NtResumeProcess");
    const Family family = list_family(process);
    for (DWORD i = 0; i < family.listed; i++) {
        HANDLE member = OpenProcess(PROCESS_SUSPEND_RESUME, FALSE, (DWORD)family.ids[i]);
        if (member)
            apply(member);
        close_handle(member);
    }
}

int64_t process_cpu_ms(const Process *process)
{
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION used;
    if (!QueryInformationJobObject(process->job, JobObjectBasicAccountingInformation, &used,
                                   sizeof used, NULL))
        return -1;
    const int64_t ticks = used.TotalUserTime.QuadPart + used.TotalKernelTime.QuadPart;
    return ticks > 0 ? ticks / 10000 : -1; /* Wine always says 0. */
}

void process_close_input(Process *process)
{
    close_pipe(&process->pipes[INPUT_PIPE]);
}

ProcessEnd process_stop(Process *process, int grace_ms)
{
    ProcessEnd end = {.was_killed = WaitForSingleObject(process->program, grace_ms) != 0};
    TerminateJobObject(process->job, 1);
    WaitForSingleObject(process->program, 5000);
    GetExitCodeProcess(process->program, &end.status);
    free_process(process);
    return end;
}

#endif
