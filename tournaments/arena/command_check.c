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
    int64_t size, tolerance_ms;
    const char *only;
    bool prints_json, shows_talk;
    bool is_mute; /* It has failed to answer START, so no other check can tell more. */
    int counts[CHECK_SKIPPED + 1];
} Examination;

static void print_result(const Examination *exam, const Check *check, const Probe *probe)
{
    static const char WORDS[][8] = {"ok", "FAIL", "skip"};
    static const char KEYS[][8] = {"passed", "failed", "skipped"};
    Buffer text = {0};
    if (exam->prints_json) {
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
    if (exam->shows_talk && probe->result == CHECK_FAILED)
        transcript_print(stderr, buffer_text(&probe->link.transcript));
}

static void run_one(Examination *exam, const Check *check)
{
    Probe probe = {.tolerance_ms = (int)exam->tolerance_ms,
                   .patience_ms = (int)(engine_patience_ms(&exam->engine) + exam->tolerance_ms),
                   .rule = exam->rule,
                   .size = (int)exam->size,
                   .is_optional = check->is_optional,
                   .line_end = "\r\n"};
    Error error;
    if (exam->is_mute)
        probe_end(&probe, CHECK_SKIPPED, "START fails");
    else if (exam->has_rule && check->has_rule && check->rule != exam->rule)
        probe_end(&probe, CHECK_SKIPPED, "not under %s", rule_name(exam->rule));
    else if (!link_open(&probe.link, exam->engine.command, &error))
        probe_end(&probe, CHECK_FAILED, "%s", error.message);
    else if (!check->run(&probe, check) && check == COMMAND_CHECKS)
        exam->is_mute = true;
    exam->counts[probe.result]++;
    print_result(exam, check, &probe);
    link_free(&probe.link);
}

static ExitStatus examine(const Invocation *invocation, Examination *exam)
{
    Error error;
    if (!contestant_introduce(&exam->engine, &error))
        return invocation_fail(invocation, "%s", error.message);
    const Check *const tables[] = {COMMAND_CHECKS, MANAGER_CHECKS, RULE_CHECKS, LIMIT_CHECKS, NULL};
    for (int i = 0; tables[i]; i++)
        for (const Check *check = tables[i]; check->name; check++)
            if (strncmp(check->name, exam->only, strlen(exam->only)) == 0)
                run_one(exam, check);

    const int *counts = exam->counts;
    if (counts[CHECK_PASSED] + counts[CHECK_FAILED] + counts[CHECK_SKIPPED] == 0)
        return invocation_misuse(invocation, "no check's name starts with '%s'", exam->only);
    fprintf(stderr, "%s: %d passed, %d failed, %d skipped\n", exam->engine.name,
            counts[CHECK_PASSED], counts[CHECK_FAILED], counts[CHECK_SKIPPED]);
    return counts[CHECK_FAILED] > 0 ? STATUS_FAILED : STATUS_DONE;
}

ExitStatus command_check(Invocation *invocation)
{
    Examination exam = {
        .engine = engine_defaults(), .size = DEFAULT_SIDE, .tolerance_ms = 1000, .only = ""};
    const char *rule = "freestyle";
    const Flag flags[] = {
        {"-rule", "RULE", "for a brain that plays only this rule", &exam.has_rule, .text = &rule},
        {"-boardsize", "N", "the board of most checks (15)", .integer = &exam.size,
         .min = DEFAULT_SIDE, .max = MAX_SIDE},
        {"-tolerance", "MS", "how late an answer may be (1000)", .integer = &exam.tolerance_ms,
         .min = 1, .max = 600000},
        {"-only", "PREFIX", "the checks whose names start so", .text = &exam.only},
        {"-verbose", NULL, "show the talk of each failed check", .is_given = &exam.shows_talk},
        {"-json", NULL, "one object for each check", .is_given = &exam.prints_json},
        {0}};
    ExitStatus status;
    if (!invocation_parse(invocation, (const Flag *const[]){flags, NULL}, &status))
        return status;
    Error error;
    if (!rule_parse(rule, &exam.rule, &error))
        return invocation_misuse(invocation, "%s", error.message);
    if (invocation->count != 1)
        return invocation_misuse(invocation, "give one brain; quote a command that has arguments");

    Buffer command = {0};
    command_line_from_argument(&command, invocation->arguments[0]);
    exam.engine.command = buffer_text(&command);
    status = examine(invocation, &exam);
    buffer_free(&command);
    return status;
}
