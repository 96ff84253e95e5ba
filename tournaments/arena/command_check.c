#include "protocol/formats/json.h"
#include "protocol/formats/names.h"
#include "protocol/terminal/terminal.h"
#include "tournaments/arena/check/checks.h"
#include "tournaments/arena/commands.h"
#include "tournaments/arena/game/transcript.h"

#include <string.h>

typedef struct {
    EngineSpec engine;
    bool has_rule;
    Rule rule;
    int size, tolerance_ms;
    const char *only;
    bool prints_json, shows_talk;
    bool is_mute; /* It has failed to answer START, so no other check can tell more. */
    int counts[CHECK_RESULTS];
} CheckRun;

static void print_result(const CheckRun *run, const Check *check, const Probe *probe)
{
    static const char WORDS[][8] = {"ok", "FAIL", "skip", "weak"};
    static const char KEYS[][8] = {"passed", "failed", "skipped", "weak"};
    Buffer text = {0};
    if (run->prints_json) {
        Json json = {.out = &text};
        json_begin_object(&json, NULL);
        json_text(&json, "check", check->name);
        json_text(&json, "result", KEYS[probe->result]);
        json_text(&json, "summary", check->summary);
        json_text(&json, "detail", probe->detail);
        json_end_object(&json);
    } else {
        buffer_printf(&text, "%-4s  %-22s %s%s%s\n", WORDS[probe->result], check->name,
                      check->summary, probe->detail[0] ? ": " : "", probe->detail);
    }
    terminal_print(stdout, &text);
    buffer_free(&text);
    if (run->shows_talk && probe->result == CHECK_FAILED)
        transcript_print(stderr, buffer_text(&probe->link.transcript));
}

/* Most managers end their lines so. */
static bool run_opened(Probe *probe, const Check *check)
{
    probe->link.line_end = "\r\n";
    return check->run(probe, check);
}

static void run_one(CheckRun *run, const Check *check)
{
    Probe probe = {.tolerance_ms = run->tolerance_ms,
                   .patience_ms = (int)(engine_patience_ms(&run->engine) + run->tolerance_ms),
                   .rule = run->rule,
                   .size = run->size,
                   .duty = check->duty};
    Error error;
    if (run->is_mute)
        probe_end(&probe, CHECK_SKIPPED, "START fails");
    else if (run->has_rule && check->has_rule && check->rule != run->rule)
        probe_end(&probe, CHECK_SKIPPED, "not under %s", rule_name(run->rule));
    else if (!link_open(&probe.link, run->engine.command, &error))
        probe_end(&probe, CHECK_FAILED, "%s", error.message);
    else if (!run_opened(&probe, check) && check == COMMAND_CHECKS)
        run->is_mute = true;
    run->counts[probe.result]++;
    print_result(run, check, &probe);
    link_free(&probe.link);
}

static ExitStatus run_all(const Invocation *invocation, CheckRun *run)
{
    Error error;
    if (!contestant_introduce(&run->engine, &error))
        return invocation_fail(invocation, "%s", error.message);
    const Check *const tables[] = {COMMAND_CHECKS, MANAGER_CHECKS, RULE_CHECKS, LIMIT_CHECKS, NULL};
    for (int i = 0; tables[i]; i++)
        for (const Check *check = tables[i]; check->name; check++)
            if (strncmp(check->name, run->only, strlen(run->only)) == 0)
                run_one(run, check);

    const int *counts = run->counts;
    if (counts[CHECK_PASSED] + counts[CHECK_FAILED] + counts[CHECK_SKIPPED] + counts[CHECK_WEAK] ==
        0)
        return invocation_misuse(invocation, "no check's name starts with '%s'", run->only);
    fprintf(stderr, "%s: %d passed, %d failed, %d skipped, %d played weakly\n", run->engine.name,
            counts[CHECK_PASSED], counts[CHECK_FAILED], counts[CHECK_SKIPPED], counts[CHECK_WEAK]);
    return counts[CHECK_FAILED] > 0 ? STATUS_FAILED : STATUS_DONE;
}

ExitStatus command_check(Invocation *invocation)
{
    CheckRun run = {
        .engine = engine_defaults(), .size = DEFAULT_SIDE, .tolerance_ms = 1000, .only = ""};
    const Flag flags[] = {
        {"-rule", "RULE", "for a brain that plays only this rule", &run.has_rule,
         .rule = &run.rule},
        {"-boardsize", "N", "the board of most checks (15)", .small_integer = &run.size,
         .min = DEFAULT_SIDE, .max = MAX_SIDE},
        {"-tolerance", "MS", "how late an answer may be (1000)", .small_integer = &run.tolerance_ms,
         .min = 1, .max = 600000},
        {"-only", "PREFIX", "the checks whose names start so", .text = &run.only},
        {"-verbose", NULL, "show the talk of each failed check", .is_given = &run.shows_talk},
        {"-json", NULL, "one object for each check", .is_given = &run.prints_json},
        {0}};
    ExitStatus status;
    if (!invocation_parse(invocation, (const Flag *const[]){flags, NULL}, &status))
        return status;
    if (invocation->count != 1)
        return invocation_misuse(invocation, "give one brain; quote a command that has arguments");

    Buffer command = {0};
    command_line_from_argument(&command, invocation->arguments[0]);
    run.engine.command = buffer_text(&command);
    status = run_all(invocation, &run);
    buffer_free(&command);
    return status;
}
