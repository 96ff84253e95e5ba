#include "protocol/terminal/board_view.h"

#include <stdio.h>
#include <string.h>

/* Numbers in the terminal's table of 256 colours. */
enum {
    INK_BLACK = 16,
    INK_WHITE = 231,
    INK_GRID = 94,
    INK_ACCENT = 19,
    INK_WARNING = 160,
    PAPER_WOOD = 179,
    PAPER_LAST_MOVE = 167
};

/* Red through white to blue, which colour-blind readers can tell apart too. */
static const int HEAT_PAPERS[] = {196, 203, 210, 217, 224, 231, 189, 153, 117, 75, 33};
enum { HEAT_STEPS = sizeof HEAT_PAPERS / sizeof *HEAT_PAPERS };

#define DISC "\xE2\x97\x8F"
#define MIDDLE_DOT "\xC2\xB7"

void board_view_start(BoardView *view, const Position *position)
{
    *view = (BoardView){
        .grid = position->grid, .rows = position->rows, .has_last_move = position->moves.count > 0};
    if (view->has_last_move)
        view->last_move = position->moves.points[position->moves.count - 1];
}

void board_view_label(BoardView *view, Point point, Tone tone, const char *text)
{
    CellLabel *label = &view->labels[point.y][point.x];
    (void)snprintf(label->text, sizeof label->text, "%.*s", MAX_LABEL_LENGTH, text);
    label->tone = tone;
}

void board_view_number_moves(BoardView *view, const Position *position, int first)
{
    for (int i = first; i < position->moves.count; i++) {
        char number[16];
        (void)snprintf(number, sizeof number, "%d", i - first + 1);
        board_view_label(view, position->moves.points[i], TONE_PLAIN, number);
    }
}

int board_view_mark_fouls(BoardView *view, Rule rule)
{
    static const char *const MARKS[] = {
        [VERDICT_OVERLINE] = "!6+", [VERDICT_DOUBLE_FOUR] = "!44", [VERDICT_DOUBLE_THREE] = "!33"};
    MoveList fouls;
    rules_list_fouls(&view->grid, rule, BLACK, &fouls);
    for (const Point *foul = fouls.points; foul < fouls.points + fouls.count; foul++)
        board_view_label(view, *foul, TONE_WARNING,
                         MARKS[rules_judge(&view->grid, rule, BLACK, *foul)]);
    return fouls.count;
}

const char *board_view_mark_offers(BoardView *view, const Opening *opening)
{
    const int count = opening_step(opening) ? opening->now.offer_count : 0;
    for (int i = 0; i < count; i++)
        board_view_label(view, opening->offers[i], TONE_ACCENT, "5?");
    return count > 0 ? "5? marks an offered fifth move." : NULL;
}

const char *board_view_mark_zone(BoardView *view, const Opening *opening)
{
    const OpeningStep *step = opening_step(opening);
    if (!step || (!step->within && !step->outside))
        return NULL;
    const Grid *grid = &view->grid;
    for (Point point = {0, 0}; point.y < grid->height; point.y++)
        for (point.x = 0; point.x < grid->width; point.x++)
            if (grid_at(grid, point) == STONE_NONE &&
                opening_is_in_zone(opening, grid, point) == (step->within > 0))
                board_view_label(view, point, step->within ? TONE_PLAIN : TONE_WARNING,
                                 step->within ? "+" : "-");
    return step->within ? "+ marks where the stone may go." : "- marks where the stone may not go.";
}

typedef struct {
    Stone stone;
    const CellLabel *label;
    bool is_last;
} Square;

static Square square_at(const BoardView *view, Point point)
{
    return (Square){grid_at(&view->grid, point), &view->labels[point.y][point.x],
                    view->has_last_move && point_equals(point, view->last_move)};
}

typedef struct {
    char text[MAX_LABEL_LENGTH + 3];
} PlainText;

/* Without colour a numbered stone needs its letter too: X12. */
static PlainText plain_text(Square square)
{
    static const char *const SYMBOLS[] = {
        [STONE_NONE] = ".", [STONE_BLACK] = "X", [STONE_WHITE] = "O", [STONE_DEAD] = "#"};
    const char *label = square.label->text;
    const char *symbol = square.stone == STONE_NONE && *label ? "" : SYMBOLS[square.stone];
    PlainText plain;
    if (square.is_last && !*label)
        (void)snprintf(plain.text, sizeof plain.text, "[%.1s]", symbol);
    else
        (void)snprintf(plain.text, sizeof plain.text, "%.1s%s", symbol, label);
    return plain;
}

/* Three columns, or as many as keep two long labels in a row apart. */
static int square_width(const BoardView *view, bool has_colour)
{
    int width = 3;
    for (Point point = {0, 0}; point.y < view->grid.height; point.y++) {
        int before = 0;
        for (point.x = 0; point.x < view->grid.width; point.x++) {
            const Square square = square_at(view, point);
            const int length =
                (int)(has_colour ? strlen(square.label->text) : strlen(plain_text(square).text));
            const int needed = length + (length > 1 && before > 1);
            const int with_left = before + (length > 1 && before > 1);
            width = needed > width ? needed : width;
            width = with_left > width ? with_left : width;
            before = length;
        }
    }
    return width;
}

static void write_centred(Buffer *out, const char *text, int length, int width)
{
    const int left = (width - length + 1) / 2;
    buffer_printf(out, "%*s%s%*s", left, "", text, width - length - left, "");
}

static void set_colours(Buffer *out, int ink, int paper)
{
    buffer_printf(out, "\033[38;5;%d;48;5;%dm", ink, paper);
}

static void set_label_colours(Buffer *out, Square square)
{
    const CellLabel *label = square.label;
    if (square.stone != STONE_NONE) {
        const bool is_black = square.stone == STONE_BLACK;
        const int ink = is_black ? INK_WHITE : INK_BLACK;
        set_colours(out, square.is_last ? PAPER_LAST_MOVE : ink, is_black ? INK_BLACK : INK_WHITE);
    } else if (label->tone == TONE_HEAT) {
        const float heat = label->heat > 0 ? label->heat : 0;
        const int step = heat < 1 ? (int)(heat * HEAT_STEPS) : HEAT_STEPS - 1;
        set_colours(out, INK_BLACK, HEAT_PAPERS[step]);
    } else if (label->tone == TONE_PLAIN) {
        set_colours(out, INK_BLACK, PAPER_WOOD);
    } else {
        set_colours(out, label->tone == TONE_ACCENT ? INK_WHITE : INK_WARNING,
                    label->tone == TONE_ACCENT ? INK_ACCENT : PAPER_WOOD);
    }
}

static void draw_in_colour(Buffer *out, Square square, int width)
{
    const int paper = square.is_last ? PAPER_LAST_MOVE : PAPER_WOOD;
    if (square.label->text[0]) {
        set_label_colours(out, square);
        write_centred(out, square.label->text, (int)strlen(square.label->text), width);
    } else if (square.stone == STONE_BLACK || square.stone == STONE_WHITE) {
        set_colours(out, square.stone == STONE_BLACK ? INK_BLACK : INK_WHITE, paper);
        write_centred(out, DISC, 1, width);
    } else {
        set_colours(out, INK_GRID, paper);
        write_centred(out, square.stone == STONE_DEAD ? "#" : MIDDLE_DOT, 1, width);
    }
}

static void draw_letters(Buffer *out, int count, int width)
{
    buffer_printf(out, "%*s", 4 + width / 2 - width, "");
    for (int x = 0; x < count; x++)
        buffer_printf(out, "%*c", width, 'a' + x);
    buffer_add_char(out, '\n');
}

void board_view_draw(const BoardView *view, bool has_colour, Buffer *out)
{
    const int width = square_width(view, has_colour);
    draw_letters(out, view->grid.width, width);
    for (int line = 0, below = view->grid.height - 1; below >= 0; line++, below--) {
        Point point = {0, view->rows == ROWS_FROM_TOP ? line : below};
        buffer_printf(out, "%2d ", point.y + 1);
        for (point.x = 0; point.x < view->grid.width; point.x++) {
            const Square square = square_at(view, point);
            const PlainText plain = plain_text(square);
            if (has_colour)
                draw_in_colour(out, square, width);
            else
                write_centred(out, plain.text, (int)strlen(plain.text), width);
        }
        buffer_printf(out, "%s %d\n", has_colour ? "\033[0m" : "", point.y + 1);
    }
    draw_letters(out, view->grid.width, width);
}
