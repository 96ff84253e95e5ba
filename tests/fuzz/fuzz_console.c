/* Any bytes as a session of `sente play`: a line of flags, and then what is typed.
 *
 * The linker sends some of the product's calls here. Every path leads to one scratch file, so that
 * `save`, `load` and --record work but touch nothing else; and the engine thinks only briefly.
 * No thread is started, since waiting for one would take most of the time, and Ctrl-C stays the
 * fuzzer's. */
#include "engine/platform/file.h"
#include "engine/platform/thread.h"
#include "engine/player/player.h"
#include "protocol/console/commands.h"
#include "protocol/formats/evaluators.h"
#include "tests/fuzz/arguments.h"

#include <unistd.h>

enum { MOST_SEARCHES = 12 };

FILE *open_scratch(const char *path, const char *mode) __asm__("__wrap_path_open");
FileKind find_nothing(const char *path) __asm__("__wrap_file_kind");
bool forbid_renaming(const char *path) __asm__("__wrap_system_can_replace");
Thread *refuse_thread(void (*run)(void *), void *argument) __asm__("__wrap_thread_start");
size_t read_typed(char *bytes, size_t capacity) __asm__("__wrap_streams_read_input");
void leave_interrupts(void) __asm__("__wrap_interrupt_defer");
void leave_waking(void) __asm__("__wrap_interrupt_defer_and_wake");
bool think_briefly(Player *player, const Position *position, const SearchRequest *request,
                   SearchResult *result) __asm__("__wrap_player_think");
bool really_think(Player *player, const Position *position, const SearchRequest *request,
                  SearchResult *result) __asm__("__real_player_think");

static FILE *scratch;
static int searches;

FILE *open_scratch(const char *path, const char *mode)
{
    char name[32];
    (void)path;
    snprintf(name, sizeof name, "/dev/fd/%d", fileno(scratch));
    return fopen(name, mode);
}

FileKind find_nothing(const char *path)
{
    (void)path;
    return FILE_ABSENT;
}

bool forbid_renaming(const char *path)
{
    (void)path;
    return false;
}

Thread *refuse_thread(void (*run)(void *), void *argument)
{
    (void)run;
    (void)argument;
    return NULL;
}

/* The stream that stands in for standard input has no descriptor. */
size_t read_typed(char *bytes, size_t capacity)
{
    return fread(bytes, 1, capacity, stdin);
}

void leave_interrupts(void)
{
}

void leave_waking(void)
{
}

/* One small player serves all, whatever the flags ask for. Failing ends a long match. */
bool think_briefly(Player *player, const Position *position, const SearchRequest *request,
                   SearchResult *result)
{
    static Player *players[RULE_COUNT];
    (void)player;
    Player **small = &players[position->rule];
    if (!*small)
        *small =
            player_create(&(PlayerSettings){.evaluator = EVALUATOR_SHAPES, .table_bytes = 1 << 12},
                          evaluators_built_in());
    SearchRequest brief = *request;
    brief.limits = (Limits){.nodes = 4};
    player_forget(*small);
    return searches++ < MOST_SEARCHES && really_think(*small, position, &brief, result);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const Command command = {"play", "", "", "", command_play};
    static const Program program = {.name = "sente"};
    silence_output();
    if (!scratch)
        scratch = tmpfile();
    require(scratch && ftruncate(fileno(scratch), 0) == 0);
    searches = 0;

    Arguments arguments;
    const size_t used = arguments_take(&arguments, data, size);
    Buffer typed = {0};
    buffer_add_bytes(&typed, (const char *)data + used, size - used);
    buffer_add_char(&typed, '\n');
    stdin = fmemopen(typed.bytes, typed.length, "r");
    /* An empty line is no flags at all. */
    command.run(&(Invocation){&program, &command, arguments.words, used > 1 ? arguments.count : 0});
    fclose(stdin);
    buffer_free(&typed);
    return 0;
}
