/* Files with one opening to a line, as pos (h8i9) or as offsets from the centre (0,0, 1,1). */
#ifndef PROTOCOL_FORMATS_OPENINGS_H
#define PROTOCOL_FORMATS_OPENINGS_H

#include "engine/rules/position.h"
#include "protocol/formats/text_reader.h"

enum { MAX_OPENINGS = 1000000 };

typedef struct {
    int first, length; /* In the list's `moves`. */
} OpeningSpan;

typedef struct {
    int count;
    Rule rule;
    int width, height;
    OpeningSpan *spans;
    Point *moves;
    int span_capacity, move_count, move_capacity;
} OpeningList;

/* Plays a line in either notation on a started position, which on failure stays as it was. */
bool opening_play(Position *position, const char *line, Error *error);

/* Passes over a title. Refuses the file at its first bad line, named by file and number: also one
 * with a five, a foul or a full board. So is a file without openings. After a failure there is
 * nothing to free. */
bool openings_read(TextReader *reader, Rule rule, int width, int height, OpeningList *list,
                   Error *error);
bool openings_load(const char *path, Rule rule, int width, int height, OpeningList *list,
                   Error *error);
void openings_free(OpeningList *list);

void openings_position(const OpeningList *list, int index, Position *position);

/* The position's moves as "0,0, 1,-1", without a line end. */
void opening_write_offsets(Buffer *out, const Position *position);

#endif
