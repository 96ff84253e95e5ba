#include "protocol/console/database.h"

#include "protocol/formats/searches.h"

bool database_open(Database *database, StoreAccess access, const Options *options, Player *player,
                   Error *error)
{
    if (!database->path)
        return true;
    if (options->player.search != SEARCHES[SEARCH_PVS].create)
        return error_set(error, "--db needs --search pvs: a database keeps that search's scores");
    database->file = store_file_open(database->path, access, error);
    if (!database->file)
        return false;
    if (player)
        player_use_store(player, store_file_store(database->file));
    return store_file_set_evaluator(database->file, options->player.evaluator, options->weights,
                                    error);
}

ExitStatus database_close(Database *database, const Invocation *invocation, ExitStatus status)
{
    Error error;
    const bool is_saved = store_file_close(database->file, &error);
    database->file = NULL;
    return is_saved ? status : invocation_fail(invocation, "%s", error.message);
}
