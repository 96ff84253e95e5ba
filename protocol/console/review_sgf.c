#include "protocol/console/review_sgf.h"

#include "engine/platform/file.h"
#include "protocol/formats/appraisal.h"
#include "protocol/formats/review_words.h"
#include "protocol/formats/sgf_kind.h"
#include "protocol/formats/sgf_seal.h"
#include "protocol/formats/sgf_write.h"

#include <inttypes.h>
#include <string.h>

#define SIGNATURE "Sente: "

/* The version, and the digest of a game that came with notes or variations. */
#define NOTED_MARK SGF_REVIEW_PROPERTY "[1:"

enum { ESTIMATED_LINE_LENGTH = 10, NOTED_MARK_BYTES = sizeof NOTED_MARK "00000000" };

static void drop_signed_lines(char *text)
{
    char *end = text;
    for (const char *line = text; *line;) {
        size_t length = strcspn(line, "\n");
        length += line[length] == '\n';
        if (strncmp(line, SIGNATURE, strlen(SIGNATURE)) != 0)
            end = (char *)memmove(end, line, length) + length;
        line += length;
    }
    end[end > text && *end && end[-1] == '\n' ? -1 : 0] = '\0';
}

static bool is_empty_comment(NoteKind kind, const char *text)
{
    return kind == NOTE_COMMENT && !*text;
}

/* An earlier review's words would contradict this one's. Its lines stay, since the player may have
 * added to them. */
static void forget_earlier_review(GameTree *tree)
{
    for (int node = 0; node < tree->count; node++) {
        for (int note = tree->nodes[node].last_note; note; note = tree->notes[note].previous)
            if (tree->notes[note].kind == NOTE_COMMENT)
                drop_signed_lines(tree->texts + tree->notes[note].text);
        tree_drop_notes(tree, node, is_empty_comment);
    }
}

static bool comment_once(GameTree *tree, int node, const char *text)
{
    for (int note = tree->nodes[node].last_note; note; note = tree->notes[note].previous)
        if (strstr(tree->texts + tree->notes[note].text, text))
            return true;
    return tree_add_note(tree, node, NOTE_COMMENT, (Point){0, 0}, text);
}

static int child_at(const GameTree *tree, int parent, Stone stone, Point point)
{
    for (int child = tree->nodes[parent].first_child; child;
         child = tree->nodes[child].next_sibling) {
        const TreeNode *node = &tree->nodes[child];
        if (node->kind == TREE_MOVE && node->stone == stone && point_equals(node->point, point))
            return child;
    }
    return TREE_NO_NODE;
}

/* Shares the moves that are there already, and never makes the game itself longer. The comment goes
 * on the first move. */
static bool add_line(GameTree *tree, int node, Colour mover, const Point *points, int count,
                     const char *comment)
{
    const int main_end = tree_main_end(tree);
    for (int i = 0; i < count && node != main_end; i++, mover = opponent(mover)) {
        const int known = child_at(tree, node, stone_of(mover), points[i]);
        node = known ? known : tree_add(tree, node, TREE_MOVE, stone_of(mover), points[i]);
        if (!node || (i == 0 && !comment_once(tree, node, comment)))
            return false;
    }
    return true;
}

static bool annotate(GameTree *tree, int node, const GameReview *review, int index)
{
    const MoveReview *move = &review->moves[index];
    const Colour mover = position_mover(&review->game.position, index);
    const Advice advice = review_advice(review, index);
    const MoveList *better = &move->best.line;
    const bool is_cut = !score_is_mate(move->best.score) && better->count > ESTIMATED_LINE_LENGTH;
    char verdict[sizeof advice.text + 256], outcome[256];
    (void)snprintf(verdict, sizeof verdict, SIGNATURE "%s, %s for %s%s%s", grade_name(move->grade),
                   score_phrase(move->score).text, colour_name(mover), advice.has_mark ? "; " : "",
                   advice.text);
    (void)snprintf(outcome, sizeof outcome, SIGNATURE "better, %s for %s",
                   score_phrase(move->best.score).text, colour_name(mover));
    return comment_once(tree, node, verdict) &&
           (!advice.has_mark ||
            add_line(tree, tree->nodes[node].parent, mover, better->points,
                     is_cut ? ESTIMATED_LINE_LENGTH : better->count, outcome)) &&
           (!move->loses_by_force || add_line(tree, node, opponent(mover), move->reply.points,
                                              move->reply.count, SIGNATURE "the refutation"));
}

/* The root's details, such as the date, come with every game of a database. */
static bool is_own_note(const GameTree *tree, int node, const TreeNote *note)
{
    if (note->kind == NOTE_COMMENT)
        return !sgf_is_routine_comment(tree->texts + note->text);
    return note->kind == NOTE_LABEL || node != TREE_ROOT;
}

static bool has_own_work(const GameTree *tree)
{
    for (int node = 0; node < tree->count; node++) {
        if (tree->nodes[node].next_sibling != TREE_NO_NODE)
            return true;
        for (int i = tree->nodes[node].last_note; i; i = tree->notes[i].previous) {
            if (is_own_note(tree, node, &tree->notes[i]))
                return true;
        }
    }
    return false;
}

static bool mark_as_reviewed(const Game *game, GameTree *tree)
{
    char mark[NOTED_MARK_BYTES] = SGF_REVIEW_PROPERTY "=1";
    Buffer given = {0};
    if (has_own_work(tree)) {
        sgf_write_tree(&given, game, tree);
        (void)snprintf(mark, sizeof mark, SGF_REVIEW_PROPERTY "=1:%08" PRIx32, sgf_digest(&given));
    }
    const bool is_marked =
        !given.has_failed && tree_add_note(tree, TREE_ROOT, NOTE_DETAIL, (Point){0, 0}, mark);
    buffer_free(&given);
    return is_marked;
}

bool review_sgf_write(Buffer *out, const GameReview *review, const Game *game, GameTree *tree)
{
    const MoveList *moves = &review->game.position.moves;
    forget_earlier_review(tree);
    bool is_noted = mark_as_reviewed(game, tree);
    int index = 0;
    for (int node = tree->nodes[TREE_ROOT].first_child; node && is_noted && index < moves->count;
         node = tree->nodes[node].first_child) {
        if (tree->nodes[node].kind != TREE_MOVE ||
            !point_equals(tree->nodes[node].point, moves->points[index]))
            continue;
        if (index >= review->first && review->moves[index].grade != GRADE_OPENING)
            is_noted = annotate(tree, node, review, index);
        index++;
    }
    if (is_noted)
        sgf_write_tree(out, game, tree);
    return is_noted;
}

/* Games mostly come in the same order as before, so the search starts at the last one found. */
static bool has_every_mark(const char *reviews, const char *earlier)
{
    const char *found = reviews;
    for (const char *at = earlier; found && (at = strstr(at, NOTED_MARK)); at++) {
        char mark[NOTED_MARK_BYTES];
        (void)snprintf(mark, sizeof mark, "%.*s", NOTED_MARK_BYTES - 1, at);
        const char *const later = strstr(found, mark);
        found = later ? later : strstr(reviews, mark);
    }
    return found != NULL;
}

bool review_sgf_check_notes_stay(const char *path, const Buffer *reviews, Error *error)
{
    if (file_kind(path) != FILE_PLAIN)
        return true;
    Buffer earlier = {0};
    const bool do_stay =
        file_read_start(path, SIZE_MAX, &earlier, error) &&
        (has_every_mark(buffer_text(reviews), buffer_text(&earlier)) ||
         error_set(error,
                   "will not replace %s: it has notes or variations that came with another "
                   "version of its games",
                   path));
    buffer_free(&earlier);
    return do_stay;
}
