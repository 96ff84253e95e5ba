/* Shows an analysis database's values on Yixin-Board's board. It is only read, and not before the
 * GUI has switched it on and asked. */
#ifndef PROTOCOL_BRAIN_DATABASE_H
#define PROTOCOL_BRAIN_DATABASE_H

#include "protocol/brain/reply.h"
#include "protocol/formats/store_file.h"

/* Start with zeros. */
typedef struct {
    bool is_on, was_tried;
    Buffer path; /* Empty for sente.db in the working folder. */
    StoreFile *file;
} ShownDatabase;

/* Takes what follows INFO, if its key is `usedatabase` or `database`. The file is then read anew.
 */
void shown_database_set(ShownDatabase *database, const char *text);
void shown_database_free(ShownDatabase *database);

/* Says nothing while it is off. A tag has at most so many letters: 2 or 4. */
void shown_database_reply(ShownDatabase *database, const Output *output, const Position *position,
                          int tag_length);

#endif
