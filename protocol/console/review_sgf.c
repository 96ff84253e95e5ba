#include "protocol/console/review_sgf.h"

#include "engine/platform/random.h"
#include "protocol/formats/appraisal.h"
#include "protocol/formats/ascii.h"
#include "protocol/formats/review_words.h"
#include "protocol/formats/sgf_write.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define SIGNATURE "Sente: "

/* The root's seal is a version, and a digest of all else in the game. */
#define SEAL_PROPERTY "XV"
#define BLANK_SEAL "1:00000000"

enum { ESTIMATED_LINE_LENGTH = 10 };

typedef struct {
    char text[sizeof BLANK_SEAL];
} Seal;

static uint64_t digest_text(uint64_t digest, const char *text)
{
    do
        digest = random_mix(digest + 1 + (unsigned char)*text);
    while (*text++);
    return digest;
}

static Seal seal_for(const SgfTree *tree)
{
    uint64_t digest = 0;
    for (const SgfNode *node = tree->nodes; node < tree->nodes + tree->node_count; node++) {
        digest = random_mix(digest + (uint64_t)node->parent);
        for (int i = node->first_value; i < node->first_value + node->value_count; i++)
            if (strcmp(tree->values[i].name, SEAL_PROPERTY) != 0)
                digest =
                    digest_text(digest_text(digest, tree->values[i].name), sgf_value_text(tree, i));
    }
    Seal seal;
    (void)snprintf(seal.text, sizeof seal.text, "1:%08" PRIx32, (uint32_t)digest);
    return seal;
}

/* Seals the game as it will be read. One that cannot be stays blank, and so is never replaced. */
static void fill_seal(char *game)
{
    static const char BLANK[] = SEAL_PROPERTY "[" BLANK_SEAL;
    Error ignored;
    SgfTree tree = {0};
    TextReader *const reader = text_open_memory("review", game, strlen(game), &ignored);
    if (reader && sgf_read_tree(reader, &tree, &ignored) == READ_OK)
        memcpy(strstr(game, BLANK) + strlen(SEAL_PROPERTY "["), seal_for(&tree).text,
               strlen(BLANK_SEAL));
    sgf_tree_free(&tree);
    text_close(reader);
}

bool review_sgf_is_as_written(const SgfTree *tree)
{
    const char *const seal = sgf_find(tree, SGF_ROOT, SEAL_PROPERTY);
    return seal && strcmp(seal, seal_for(tree).text) == 0;
}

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

static bool is_left_over(NoteKind kind, const char *text)
{
    return kind == NOTE_COMMENT ? !*text
                                : kind == NOTE_DETAIL && ascii_starts_with(text, SEAL_PROPERTY "=");
}

/* An earlier review's words would contradict this one's. Its lines stay, since the player may have
 * added to them. */
static void forget_earlier_review(GameTree *tree)
{
    for (int node = 0; node < tree->count; node++) {
        for (int note = tree->nodes[node].last_note; note; note = tree->notes[note].previous)
            if (tree->notes[note].kind == NOTE_COMMENT)
                drop_signed_lines(tree->texts + tree->notes[note].text);
        tree_drop_notes(tree, node, is_left_over);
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

bool review_sgf_write(Buffer *out, const GameReview *review, const Game *game, GameTree *tree)
{
    const MoveList *moves = &review->game.position.moves;
    forget_earlier_review(tree);
    bool is_noted =
        tree_add_note(tree, TREE_ROOT, NOTE_DETAIL, (Point){0, 0}, SEAL_PROPERTY "=" BLANK_SEAL);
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
    if (!is_noted)
        return false;
    const size_t start = out->length;
    sgf_write_tree(out, game, tree);
    if (!out->has_failed)
        fill_seal(out->bytes + start);
    return true;
}
