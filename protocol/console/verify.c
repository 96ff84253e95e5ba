/* `sente verify`: checks proofs by the plain rules. */
#include "engine/platform/clock.h"
#include "engine/platform/utf8.h"
#include "engine/solver/checker.h"
#include "protocol/console/commands.h"
#include "protocol/console/options.h"
#include "protocol/formats/appraisal.h"
#include "protocol/formats/json.h"
#include "protocol/formats/names.h"
#include "protocol/formats/pos.h"
#include "protocol/formats/proof_sgf.h"
#include "protocol/terminal/progress.h"
#include "protocol/terminal/terminal.h"

#include <inttypes.h>

typedef struct {
    Options options;
    SgfTree tree;
    GameTree proof;
    Progress progress;
    Buffer out;
    int64_t checked, refused;
} Verifier;

/* Returns false, as error_set does. */
static bool explain(const GameTree *proof, Finding finding, Error *reason)
{
    const char *attacker = colour_name(proof->start.to_move);
    const char *defender = colour_name(opponent(proof->start.to_move));
    const CellName point = cell_name(finding.point);
    MoveList path;
    tree_path(proof, finding.node, &path);
    switch (finding.flaw) {
    case FLAW_NONE:
    case FLAW_NO_MOVES:
        return error_set(reason, "the proof has no moves");
    case FLAW_OUT_OF_TIME:
        return error_set(reason, "the time ran out before the proof was checked");
    case FLAW_OUT_OF_MEMORY:
        return error_set(reason, "out of memory");
    case FLAW_TAKEN_POINT:
        error_set(reason, "%s is already taken", point.text);
        return error_prefix(reason, "after %s", pos_spaced_text(path.points, path.count - 1).text);
    case FLAW_FORBIDDEN_MOVE:
        error_set(reason, "%s is forbidden to Black", point.text);
        break;
    case FLAW_GAME_IS_OVER:
        error_set(reason, "the game is over, but the moves go on");
        break;
    case FLAW_DEFENDER_WINS:
        error_set(reason, "%s wins at %s", defender, point.text);
        break;
    case FLAW_MISSING_DEFENCE:
        error_set(reason, "%s's %s is not in the proof, and no run of fours beats it", defender,
                  point.text);
        break;
    case FLAW_MISSING_ATTACK:
        error_set(reason, "the proof ends, and %s has no winning run of fours", attacker);
        break;
    case FLAW_DRAW:
        error_set(reason, "the board is full");
        break;
    }
    return error_prefix(reason, "after %s", pos_spaced_text(path.points, path.count).text);
}

static bool check_tree(Verifier *verifier, Error *reason)
{
    const GameTree *proof = &verifier->proof;
    const int64_t ms = verifier->options.limits.turn_ms;
    if (!proof_sgf_read(&verifier->tree, &verifier->options.game, &verifier->proof, reason))
        return false;
    const Finding finding = checker_check(proof, ms ? clock_now_us() + 1000 * ms : 0);
    if (finding.flaw != FLAW_NONE)
        return explain(proof, finding, reason);
    error_set(reason, "%s wins with %s against every defence (%s, a tree of %d moves)",
              colour_name(proof->start.to_move),
              cell_name(proof->nodes[proof->nodes[TREE_ROOT].first_child].point).text,
              board_phrase(proof->start.rule, &proof->start.grid).text, proof->count - 1);
    return true;
}

static void report(Verifier *verifier, const char *path, int64_t number, bool is_valid,
                   const Error *reason)
{
    Buffer source = {0};
    buffer_add(&source, path);
    if (number > 0)
        buffer_printf(&source, " #%" PRId64, number);
    if (verifier->options.is_json) {
        Json json = {.out = &verifier->out};
        json_begin_object(&json, NULL);
        json_text(&json, "source", buffer_text(&source));
        json_bool(&json, "valid", is_valid);
        json_text(&json, "reason", reason->message);
        json_end_object(&json);
    } else {
        utf8_add_line(&verifier->out, buffer_text(&source));
        buffer_printf(&verifier->out, ": %s: %s\n", is_valid ? "valid" : "not valid",
                      reason->message);
    }
    buffer_free(&source);
    verifier->refused += !is_valid;
    progress_clear(&verifier->progress);
    terminal_print(stdout, &verifier->out);
    progress_update(&verifier->progress, ++verifier->checked, NULL);
}

static void verify_file(Verifier *verifier, const char *path)
{
    Error reason;
    TextReader *reader = text_open(path, &reason);
    if (!reader) {
        report(verifier, path, 0, false, &reason);
        return;
    }
    ReadStatus status = READ_OK;
    for (int64_t number = 1; status < READ_CUT && !ferror(stdout); number++) {
        status = sgf_read_tree(reader, &verifier->tree, &reason);
        if (status == READ_END && number == 1)
            report(verifier, path, 0, error_set(&reason, "the file holds no SGF"), &reason);
        if (status == READ_END)
            break;
        text_skip_blanks(reader);
        const bool is_alone = number == 1 && text_peek(reader, 0) == TEXT_END;
        const bool is_valid = status == READ_OK && check_tree(verifier, &reason);
        report(verifier, path, is_alone ? 0 : number, is_valid, &reason);
    }
    text_close(reader);
}

ExitStatus command_verify(Invocation *invocation)
{
    Verifier verifier = {0};
    ExitStatus status;
    static const char *const FOR_SEARCHES[] = {"--nodes",   "--depth",  "--threads",
                                               "--memory",  "--search", "--evaluator",
                                               "--weights", GAME_FLAGS, NULL};
    if (!options_parse_without(invocation, NULL, FOR_SEARCHES, &verifier.options, &status))
        return status;
    if (invocation->count == 0)
        return invocation_misuse(invocation, "give a file that sente solve --proof wrote");

    progress_start(&verifier.progress, "proofs", 0, 0);
    for (int i = 0; i < invocation->count; i++)
        verify_file(&verifier, invocation->arguments[i]);
    progress_clear(&verifier.progress);
    if (verifier.checked > 1 && !verifier.options.is_json) {
        buffer_printf(&verifier.out, "\n%" PRId64 " of %" PRId64 " proofs are valid\n",
                      verifier.checked - verifier.refused, verifier.checked);
        terminal_print(stdout, &verifier.out);
    }
    sgf_tree_free(&verifier.tree);
    tree_free(&verifier.proof);
    buffer_free(&verifier.out);
    return verifier.refused ? STATUS_FAILED : STATUS_DONE;
}
