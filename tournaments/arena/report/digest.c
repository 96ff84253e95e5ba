#include "tournaments/arena/report/digest.h"

#include "protocol/formats/html_report.h"
#include "tournaments/arena/record/exports.h"

#include <stdio.h>

static bool has_thoughts(const PlayedGame *played)
{
    for (int i = played->game.opening_length; i < played->game.position.moves.count; i++) {
        const Thought *thought = &played->thoughts[i];
        if (thought->claim != CLAIM_NONE || thought->depth > 0 || thought->nodes > 0)
            return true;
    }
    return false;
}

static void write_thoughts(Json *json, const PlayedGame *played)
{
    const Game *game = &played->game;
    Buffer text = {0};
    json_begin_list(json, "thoughts");
    for (int i = 0; i < game->position.moves.count; i++) {
        buffer_clear(&text);
        if (i >= game->opening_length) {
            buffer_printf(&text, "%d ms", game->ms[i]);
            thought_write(&text, &played->thoughts[i]);
        }
        json_text(json, NULL, buffer_text(&text));
    }
    json_end_list(json);
    json->out->has_failed |= text.has_failed;
    buffer_free(&text);
}

static void write_game(Json *json, const PlayedGame *played)
{
    const Game *game = &played->game;
    char title[3 * GAME_TEXT_SIZE];
    (void)snprintf(title, sizeof title, "Game %d: %s v %s, %s", played->number + 1,
                   game->names[BLACK], game->names[WHITE], result_name(game->result));
    json_begin_object(json, NULL);
    html_report_add_game(json, game, title);
    json_integer(json, "number", played->number + 1);
    if (played->forfeit != FORFEIT_NONE)
        json_text(json, "forfeited_by", game->names[played_game_loser(played)]);
    if (has_thoughts(played)) {
        json_text(json, "black", game->names[BLACK]);
        json_text(json, "white", game->names[WHITE]);
        write_thoughts(json, played);
    }
    json_end_object(json);
}

bool digest_add(Digest *digest, const PlayedGame *played, Error *error)
{
    played_game_write_pgn(&digest->pgn, played);
    if (digest->count >= REPORT_GAMES + (played->forfeit != FORFEIT_NONE ? REPORT_FORFEITS : 0))
        return true;
    PageGame *game = &digest->games[digest->count++];
    for (; game > digest->games && game[-1].number > played->number; game--)
        *game = game[-1];
    *game = (PageGame){.number = played->number};
    write_game(&(Json){.out = &game->line}, played);
    return !game->line.has_failed || error_set(error, "out of memory");
}

void digest_free(Digest *digest)
{
    buffer_free(&digest->pgn);
    for (int i = 0; i < digest->count; i++)
        buffer_free(&digest->games[i].line);
}
