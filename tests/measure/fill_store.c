/* Usage: fill-store FILE COUNT
 * Adds so many entries of the size that `sente analyze` makes: five moves, each with its line. */
#include "engine/platform/random.h"
#include "protocol/formats/store_file.h"

enum { MOVES = 5, LINE_LENGTH = 16 };

int main(int argc, char **argv)
{
    Error error = {"usage: fill-store FILE COUNT"};
    StoreFile *const file = argc == 3 ? store_file_open(argv[1], STORE_WRITE, &error) : NULL;
    if (file) {
        Store *const store = store_file_store(file);
        Random random = {1};
        store->entry.count = MOVES;
        for (int i = 0; i < MOVES; i++)
            store->entry.moves[i].variation.line.count = LINE_LENGTH;
        for (long count = strtol(argv[2], NULL, 10); count > 0; count--)
            store->shelf->save(store->shelf, random_next(&random), store->own[0], &store->entry);
    }
    if (file && store_file_close(file, &error))
        return 0;
    (void)fprintf(stderr, "%s\n", error.message);
    return 1;
}
