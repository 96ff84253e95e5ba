#include "tournaments/arena/match/book.h"

#include "engine/platform/random.h"

void book_shuffle(Book *book, uint64_t seed)
{
    Random random = {seed};
    OpeningSpan *spans = book->list.spans;
    for (int i = book->list.count - 1; i > 0; i--) {
        const int other = (int)(random_next(&random) % (uint64_t)(i + 1));
        const OpeningSpan kept = spans[i];
        spans[i] = spans[other];
        spans[other] = kept;
    }
}

/* Four rotations, then four reflections. */
static Point transform(Point point, int pass, int size)
{
    const int x = point.x;
    const int y = point.y;
    const int far_x = size - 1 - x;
    const int far_y = size - 1 - y;
    const Point images[] = {{x, y},     {y, far_x}, {far_x, far_y}, {far_y, x},
                            {x, far_y}, {far_x, y}, {y, x},         {far_y, far_x}};
    return images[pass % 8];
}

void book_play(const Book *book, int deal, Position *position)
{
    const OpeningList *list = &book->list;
    if (list->count == 0)
        return;
    const int drawn = book->repeats ? deal / 2 : deal;
    const int pass = book->transforms ? drawn / list->count : 0;
    Position opening;
    openings_position(list, drawn % list->count, &opening);
    for (int i = 0; i < opening.moves.count; i++)
        position_play(position, transform(opening.moves.points[i], pass, list->width));
}
