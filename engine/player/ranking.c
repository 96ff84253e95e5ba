#include "engine/player/ranking.h"

#include "engine/platform/minmax.h"

#include <string.h>

void variation_transform(Variation *variation, const Grid *grid, int symmetry)
{
    for (int i = 0; i < variation->line.count; i++)
        variation->line.points[i] = grid_transform(grid, symmetry, variation->line.points[i]);
}

int symmetry_to_first(const Grid *grid, const Symmetries *symmetries, Point point)
{
    int found = 0;
    Point first = point;
    for (int i = 1; i < symmetries->count; i++) {
        const Point twin = grid_transform(grid, symmetries->kinds[i], point);
        if (twin.y < first.y || (twin.y == first.y && twin.x < first.x)) {
            first = twin;
            found = symmetries->kinds[i];
        }
    }
    return found;
}

int ranking_find(const Analysis *ranking, Point move)
{
    for (int i = 0; i < ranking->count; i++)
        if (point_equals(variation_move(&ranking->moves[i]), move))
            return i;
    return -1;
}

static void insert(Analysis *ranking, int place, const Variation *variation)
{
    Variation *const slot = &ranking->moves[place];
    memmove(slot + 1, slot, (size_t)(ranking->count++ - place) * sizeof *slot);
    *slot = *variation;
}

void ranking_put(Analysis *ranking, const Variation *variation)
{
    const int old = ranking_find(ranking, variation_move(variation));
    if (old >= 0)
        memmove(&ranking->moves[old], &ranking->moves[old + 1],
                (size_t)(--ranking->count - old) * sizeof *variation);
    int place = ranking->count;
    while (place > 0 && ranking->moves[place - 1].score < variation->score)
        place--;
    insert(ranking, place, variation);
}

void ranking_add_twins(Analysis *ranking, const Grid *grid, int most)
{
    const Symmetries symmetries = grid_symmetries(grid);
    for (int next = 0; next < min_int(ranking->count, most);) {
        const Variation *const original = &ranking->moves[next++];
        for (int i = 1; i < symmetries.count; i++) {
            Variation twin = *original;
            variation_transform(&twin, grid, symmetries.kinds[i]);
            if (ranking_find(ranking, variation_move(&twin)) < 0)
                insert(ranking, next++, &twin);
        }
    }
    ranking->count = min_int(ranking->count, most);
}
