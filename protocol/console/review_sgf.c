#include "protocol/console/review_sgf.h"

#include "protocol/formats/appraisal.h"
#include "protocol/formats/review_words.h"
#include "protocol/formats/sgf_kind.h"
#include "protocol/formats/sgf_write.h"

#include <string.h>

#define SIGNATURE "Sente: "

enum { ESTIMATED_LINE_LENGTH = 10 };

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

static bool note_once(GameTree *tree, int node, NoteKind kind, const char *text)
{
    for (int note = tree->nodes[node].last_note; note; note = tree->notes[note].previous)
        if (strstr(tree->texts + tree->notes[note].text, text))
            return true;
    return tree_add_note(tree, node, kind, (Point){0, 0}, text);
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
        if (!node || (i == 0 && !note_once(tree, node, NOTE_COMMENT, comment)))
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
    return note_once(tree, node, NOTE_COMMENT, verdict) &&
           (!advice.has_mark ||
            add_line(tree, tree->nodes[node].parent, mover, better->points,
                     is_cut ? ESTIMATED_LINE_LENGTH : better->count, outcome)) &&
           (!move->loses_by_force || add_line(tree, node, opponent(mover), move->reply.points,
                                              move->reply.count, SIGNATURE "the refutation"));
}

bool review_sgf_write(Buffer *out, const GameReview *review, const Game *game, GameTree *tree)
{
    const MoveList *moves = &review->game.position.moves;
    forget_earlier_review(tree);
    bool is_noted = note_once(tree, TREE_ROOT, NOTE_DETAIL, SGF_REVIEW_PROPERTY "=1");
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
