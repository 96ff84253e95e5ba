/* A brain for testing the runner. It answers at once, and its move depends only on its arguments
 * and the stones. Its arguments are KEY=VALUE:
 *
 *   name=TEXT    for ABOUT
 *   seed=N       it plays at random (the default), or
 *   row=N        it fills the board from this row on, or
 *   script=POS   it plays the next move of this game
 *   delay=MS     before each move
 *   loading=MS   before it answers START
 *   swap2=N      its answer to three stones: 0 swaps, 1 plays a stone, 2 plays two
 *   fault=KIND   see `misbehave`; it strikes once the board has `after=N` stones
 *   quirk=KIND   a harmless oddity: suggest, chatter, cr, nameless, single-game, no-restart,
 *                deaf (to what it does not know), sticky (START leaves its stones), musing,
 *                helpers (two children, from its first move on)
 *   message=TEXT it says this before each move
 *   ignore=TEXT  it passes over the lines that start so, in this letter case, and
 *   choke=TEXT   it answers them with nonsense
 *   flaw=KIND    its board goes wrong: blind (to BOARD's stones), heedless (of TURN's),
 *                hoarding (BOARD adds to them),
 *                ordered (it stops at two stones of one owner in a row), lazy (RESTART and
 *                TAKEBACK only say OK), mortal (to dead stones), square (RECTSTART's is 10x10)
 *   pids=FILE    it appends its process id, and those of its children */
#include "engine/platform/clock.h"
#include "engine/platform/memory.h"
#include "engine/platform/random.h"
#include "protocol/formats/ascii.h"
#include "protocol/formats/pos.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    char **arguments;
    Position position;
    int starts;
} Mock;

static const char *setting(const Mock *mock, const char *key, const char *fallback)
{
    for (char **argument = mock->arguments; *argument; argument++)
        if (ascii_starts_with(*argument, key) && (*argument)[strlen(key)] == '=')
            return *argument + strlen(key) + 1;
    return fallback;
}

static int number(const Mock *mock, const char *key, int fallback)
{
    int64_t value;
    return ascii_parse_integer(setting(mock, key, ""), &value) ? (int)value : fallback;
}

static bool has(const Mock *mock, const char *key, const char *value)
{
    return strcmp(setting(mock, key, ""), value) == 0;
}

static void say(const Mock *mock, const char *line)
{
    printf("%s%s", line, has(mock, "quirk", "cr") ? " \r" : "\n");
    fflush(stdout);
}

static void note_pid(const Mock *mock)
{
    const char *path = setting(mock, "pids", NULL);
    FILE *file = path ? fopen(path, "a") : NULL;
    if (file) {
        fprintf(file, "%d\n", (int)getpid());
        fclose(file);
    }
}

/* Not for ever, so that a failed test leaves nothing behind for long. */
static _Noreturn void sleep_out(void)
{
    clock_sleep_ms(120000);
    _exit(0);
}

/* One child stays in our process group, and one leaves it. Both hold our pipes. */
static void leave_children(const Mock *mock)
{
#ifdef _WIN32
    note_pid(mock);
#else
    for (int child = 0; child < 2; child++) {
        if (fork() != 0)
            continue;
        if (child == 1)
            setsid();
        note_pid(mock);
        sleep_out();
    }
    clock_sleep_ms(50);
#endif
}

/* Returns what to say in place of a move, or NULL. */
static const char *misbehave(const Mock *mock)
{
    if (has(mock, "fault", "children") || has(mock, "fault", "children-hang"))
        leave_children(mock);
    if (has(mock, "quirk", "helpers") && mock->position.moves.count == 0)
        leave_children(mock);
    if (has(mock, "fault", "crash") || has(mock, "fault", "children")) {
        fputs("out of luck\n", stderr);
        _exit(3);
    }
    if (has(mock, "fault", "hang") || has(mock, "fault", "children-hang"))
        sleep_out();
    while (has(mock, "fault", "flood") || has(mock, "fault", "flood-stderr"))
        fprintf(has(mock, "fault", "flood") ? stdout : stderr, "MESSAGE %4000s\n", "blah");
    while (has(mock, "fault", "endless-line"))
        printf("%4000s", "blah");
    while (has(mock, "fault", "mutter")) {
        say(mock, "MESSAGE still thinking");
        clock_sleep_ms(10);
    }
    if (has(mock, "fault", "memory")) {
        const size_t bytes = (size_t)number(mock, "gluttony", 128) << 20;
        char *block = memory_reserve(bytes);
        memset(block, 1, bytes);
        memory_release(block, bytes);
    }
    if (has(mock, "fault", "outside"))
        return "3,99999999999";
    return has(mock, "fault", "error") ? "ERROR no <b>idea</b>" : NULL;
}

static Point choose(const Mock *mock)
{
    const Position *position = &mock->position;
    const char *script = setting(mock, "script", "");
    Point point;
    for (int i = 0; cell_scan(&script, &point); i++)
        if (i == position->moves.count)
            return point;

    const int size = position->grid.width, area = size * position->grid.height;
    Random random = {(uint64_t)number(mock, "seed", 0)};
    for (int i = 0; i < position->moves.count; i++)
        random.state =
            random_next(&random) + position->moves.points[i].x + 32 * position->moves.points[i].y;
    const int row = number(mock, "row", -1);
    const int first = row >= 0 ? row * size : random_below(&random, area);
    for (int cell = first; cell < first + area; cell++) {
        point = (Point){cell % size, cell % area / size};
        if (grid_at(&position->grid, point) == STONE_NONE)
            return point;
    }
    return (Point){-1, -1};
}

static void put_stone(Mock *mock, Point point)
{
    if (grid_at(&mock->position.grid, point) == STONE_NONE)
        position_play(&mock->position, point);
}

static void move(Mock *mock, int count)
{
    if (has(mock, "quirk", "musing"))
        say(mock, "thinking...");
    if (number(mock, "delay", 0) > 0)
        clock_sleep_ms(number(mock, "delay", 0));
    const bool is_faulty = mock->position.moves.count >= number(mock, "after", 0);
    const char *excuse = is_faulty ? misbehave(mock) : NULL;
    if (has(mock, "quirk", "chatter"))
        say(mock, "\nMESSAGE 1,1 <i>\nDEBUG 2,2\nERROR about some INFO\nbanner");
    if (setting(mock, "message", NULL))
        printf("MESSAGE %s\n", setting(mock, "message", ""));
    char line[64] = "";
    for (int i = 0; i < count; i++) {
        const bool repeats = is_faulty && has(mock, "fault", "occupied");
        const Point point = repeats ? mock->position.moves.points[0] : choose(mock);
        if (!repeats)
            put_stone(mock, point);
        snprintf(line + strlen(line), sizeof line / 3, "%s%d,%d", i ? " " : "", point.x, point.y);
    }
    if (has(mock, "quirk", "suggest"))
        fputs("SUGGEST ", stdout);
    say(mock, excuse ? excuse : count == 0 ? "SWAP" : line);
}

static bool scan_point(const char **text, Point *point)
{
    int64_t x;
    int64_t y;
    if (!ascii_scan_integer(text, &x) || !ascii_scan_letter(text, ',') ||
        !ascii_scan_integer(text, &y))
        return false;
    *point = (Point){(int)x, (int)y};
    return true;
}

static void clear_board(Mock *mock)
{
    const Grid grid = mock->position.grid;
    position_start(&mock->position, RULE_FREESTYLE, grid.width, grid.height);
}

static void read_stones(Mock *mock)
{
    if (!has(mock, "flaw", "hoarding"))
        clear_board(mock);
    bool is_blind = has(mock, "flaw", "blind");
    int64_t owner = 0;
    for (char line[64]; fgets(line, sizeof line, stdin);) {
        const char *text = line;
        const int64_t last_owner = owner;
        Point point;
        if (!scan_point(&text, &point))
            break;
        if (ascii_scan_letter(&text, ',') && ascii_scan_integer(&text, &owner))
            is_blind |= owner == last_owner && has(mock, "flaw", "ordered");
        if (!is_blind && !(owner == 3 && has(mock, "flaw", "mortal")))
            put_stone(mock, point);
    }
}

static void take_back(Mock *mock)
{
    const MoveList moves = mock->position.moves;
    clear_board(mock);
    for (int i = 0; i + 1 < moves.count; i++)
        put_stone(mock, moves.points[i]);
}

static bool is_named(const Mock *mock, const char *key, const char *line)
{
    const char *start = setting(mock, key, NULL);
    return start && strncmp(line, start, strlen(start)) == 0;
}

static void start(Mock *mock, const char *text)
{
    int64_t size = 0;
    if (mock->starts++ > 0 && has(mock, "quirk", "single-game"))
        _exit(0);
    if (has(mock, "fault", "mute"))
        sleep_out();
    if (has(mock, "fault", "refuse") || !ascii_scan_integer(&text, &size) || size < MIN_SIDE) {
        say(mock, "ERROR unsupported size");
        return;
    }
    if (number(mock, "loading", 0) > 0)
        clock_sleep_ms(number(mock, "loading", 0));
    if (mock->starts == 1 || !has(mock, "quirk", "sticky"))
        position_start(&mock->position, RULE_FREESTYLE, (int)size, (int)size);
    say(mock, "OK");
}

static void obey(Mock *mock, char *line)
{
    const char *rest = line + strcspn(line, " ");
    Point point = {0, 0};
    const bool has_point = scan_point(&rest, &point);
    if (is_named(mock, "ignore", line))
        return;
    if (is_named(mock, "choke", line) || (!*line && has(mock, "fault", "fussy"))) {
        say(mock, "what?");
    } else if (ascii_starts_with(line, "START")) {
        start(mock, line + strlen("START"));
    } else if (ascii_starts_with(line, "RECTSTART") && has_point) {
        position_start(&mock->position, RULE_FREESTYLE,
                       has(mock, "flaw", "square") ? point.y : point.x, point.y);
        say(mock, "OK");
    } else if (ascii_starts_with(line, "RESTART") && !has(mock, "quirk", "no-restart") &&
               !has(mock, "quirk", "deaf")) {
        if (!has(mock, "flaw", "lazy"))
            clear_board(mock);
        say(mock, "OK");
    } else if (ascii_starts_with(line, "TAKEBACK")) {
        if (!has(mock, "flaw", "lazy"))
            take_back(mock);
        say(mock, "OK");
    } else if (ascii_starts_with(line, "ABOUT") && !has(mock, "quirk", "nameless")) {
        printf("name=\"%s\", ", setting(mock, "name", "Mock"));
        say(mock, "version=\"1\"");
    } else if (ascii_starts_with(line, "BOARD")) {
        read_stones(mock);
        move(mock, 1);
    } else if (ascii_starts_with(line, "SWAP2BOARD")) {
        read_stones(mock);
        const int stones = mock->position.moves.count;
        const int choice = number(mock, "swap2", 0);
        move(mock, stones == 0 ? 3 : stones == 3 ? choice : choice % 2);
    } else if (ascii_starts_with(line, "BEGIN")) {
        move(mock, 1);
    } else if (ascii_starts_with(line, "TURN") && has_point) {
        if (!has(mock, "flaw", "heedless"))
            put_stone(mock, point);
        move(mock, 1);
    } else if (ascii_starts_with(line, "PLAY") && has(mock, "quirk", "suggest")) {
        say(mock, line + strlen("PLAY "));
    } else if (*line && !ascii_starts_with(line, "INFO") && !has(mock, "quirk", "deaf")) {
        say(mock, "UNKNOWN");
    }
}

int main(int argc, char **argv)
{
    Mock mock = {.arguments = argv + (argc > 0)};
    note_pid(&mock);
    if (has(&mock, "fault", "stillborn"))
        return 4;
    for (char line[256]; fgets(line, sizeof line, stdin) && !ascii_starts_with(line, "END");)
        obey(&mock, ascii_trim(line));
    if (has(&mock, "fault", "last-words"))
        say(&mock, "bye");
    if (has(&mock, "fault", "linger"))
        sleep_out();
    return 0;
}
