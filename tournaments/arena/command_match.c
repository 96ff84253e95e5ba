#include "engine/platform/interrupt.h"
#include "protocol/terminal/terminal.h"
#include "tournaments/arena/commands.h"
#include "tournaments/arena/match/recorder.h"
#include "tournaments/arena/report/report.h"

#include <stdlib.h>

/* Says before the start that time may be wasted. */
static void warn_of_repetition(const Match *match)
{
    const MatchOptions *options = &match->options;
    for (int i = 0; i < options->schedule.engines; i++) {
        const EngineSpec *engine = &options->engines[i];
        if ((engine->game_ms > 0 || engine->move_ms > 0) && !engine->nodes && !engine->depth)
            return;
    }
    const int openings = match->book.list.count * (options->transforms ? 8 : 1);
    const bool has_both_colours = options->repeats || openings % 2 == 1;
    const int distinct = openings == 0 ? 2 : has_both_colours ? 2 * openings : openings;
    if ((int64_t)options->schedule.games * options->schedule.rounds > distinct)
        fprintf(stderr,
                "warning: the openings last for %d games of a pairing; after that, these engines "
                "may only repeat themselves\n",
                distinct);
}

/* Two engines keep c-gomoku-cli's order, in which only -repeat swaps the sides of these. */
static void warn_of_fixed_sides(const Match *match)
{
    const MatchOptions *options = &match->options;
    const int openings = match->book.list.count;
    if (!options->repeats && openings > 0 && openings % 2 == 0 &&
        (int64_t)options->schedule.games * options->schedule.rounds > openings)
        fputs("warning: without -repeat, each opening gives an engine the same side every time\n",
              stderr);
}

static ExitStatus hold(const Invocation *invocation, Match *match)
{
    Error error;
    if (!match_prepare(match, &error))
        return invocation_fail(invocation, "%s", error.message);
    if (match->share_done > 0)
        terminal_print_line(stderr, "%s has %d of the %d games already", match->folder.path,
                            match->share_done, match->share_size);
    warn_of_repetition(match);
    warn_of_fixed_sides(match);
    interrupt_defer();
    /* So that it can be opened at once. A failure shows at the first refresh. */
    if (match->folder.path && match->share_done < match->share_size)
        report_save_page(&match->folder, match->standing, &match->digest, &error);
    match_play(match);

    if (match->folder.path &&
        !report_save_all(&match->folder, match->standing, &match->digest, &error))
        match_fail(match, &error);
    report_print(match->standing, match->options.prints_json);
    if (match->has_failed)
        return invocation_fail(invocation, "%s", match->failure.message);
    if (!standing_check_sprt(match->standing, &error))
        return invocation_fail(invocation, "%s", error.message);
    if (interrupt_is_pending() && match->share_done < match->share_size)
        return invocation_fail(invocation, "interrupted%s",
                               match->folder.path ? "; the same command goes on from here" : "");
    return STATUS_DONE;
}

ExitStatus command_match(Invocation *invocation)
{
    Match *match = calloc(1, sizeof *match);
    if (!match)
        return invocation_fail(invocation, "out of memory");
    ExitStatus status;
    if (match_options_parse(invocation, &match->options, &status))
        status = hold(invocation, match);
    match_free(match);
    free(match);
    return status;
}
