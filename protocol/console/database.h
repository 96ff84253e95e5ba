/* The --db of the commands that remember. */
#ifndef PROTOCOL_CONSOLE_DATABASE_H
#define PROTOCOL_CONSOLE_DATABASE_H

#include "protocol/console/options.h"
#include "protocol/formats/store_file.h"

/* Without a path, both functions do nothing. */
typedef struct {
    const char *path;
    StoreFile *file;
} Database;

static inline Flag database_flag(Database *database)
{
    return (Flag){"--db", "FILE", "answer from this analysis database, and add to it",
                  .text = &database->path};
}

/* Hands the store to the player, which may be NULL. Close it even when this fails. */
bool database_open(Database *database, StoreAccess access, const Options *options, Player *player,
                   Error *error);

/* Returns `status`, or fails if anything could not be saved. */
ExitStatus database_close(Database *database, const Invocation *invocation, ExitStatus status);

#endif
