#include "tournaments/arena/match/recorder.h"

#include "engine/platform/clock.h"
#include "engine/platform/minmax.h"
#include "engine/platform/utf8.h"
#include "protocol/terminal/board_view.h"
#include "protocol/terminal/terminal.h"
#include "tournaments/arena/game/checksum.h"
#include "tournaments/arena/game/transcript.h"

/* Refreshing the reports takes at most a hundredth of the time. */
enum { REFRESH_PERIOD_US = 1000000, REFRESH_COST_RATIO = 100, SHOWN_ERRORS = 20 };

void match_fail(Match *match, const Error *error)
{
    if (!match->has_failed)
        match->failure = *error;
    match->has_failed = true;
    match->stop = true;
}

static Buffer *fresh_text(Match *match)
{
    buffer_clear(&match->text);
    return &match->text;
}

/* Prints `match->text` in place of the progress bar. */
static void interject(Match *match)
{
    progress_clear(&match->progress);
    match->drawn_lines = 0;
    terminal_print(stderr, &match->text);
}

/* games.sgf has everything, so a failure costs nothing yet. A reader can cause one on Windows. */
void match_refresh_reports(Match *match)
{
    const int64_t started_us = clock_now_us();
    if (!match->has_news || started_us < match->next_refresh_us)
        return;
    Error error;
    const bool is_saved = report_refresh(&match->folder, match->standing, &match->digest, &error);
    match->has_news = !is_saved;
    match->next_refresh_us =
        started_us +
        max_int64(REFRESH_PERIOD_US, REFRESH_COST_RATIO * (clock_now_us() - started_us));
    if (!is_saved && !match->has_missed_refresh) {
        buffer_printf(fresh_text(match), "warning: %s; the match goes on\n", error.message);
        interject(match);
    }
    match->has_missed_refresh = !is_saved;
}

/* One file to read, and one to pipe into the engine. */
static bool save_transcript(Match *match, int number, const Contestant *loser, Error *error)
{
    char name[48];
    snprintf(name, sizeof name, "game-%d.txt", number + 1);
    transcript_write(fresh_text(match), loser, number);
    if (!folder_save(match->folder.path, FORFEITS_FOLDER, name, &TRANSCRIPT_KIND, &match->text,
                     error))
        return false;
    snprintf(name, sizeof name, "game-%d.in", number + 1);
    transcript_write_input(fresh_text(match), buffer_text(&loser->link.transcript));
    return folder_save(match->folder.path, FORFEITS_FOLDER, name, &INPUT_KIND, &match->text, error);
}

/* The transcript comes first, so that no kill can leave a forfeit without one. */
static bool store(Match *match, const PlayedGame *played, const Contestant *loser, Error *error)
{
    if (played->forfeit != FORFEIT_NONE && match->folder.path &&
        !save_transcript(match, played->number, loser, error))
        return false;
    played_game_write(fresh_text(match), played);
    if (!folder_add_game(&match->folder, &match->text, error) ||
        !standing_add(match->standing, played, error) ||
        (match->folder.path && !digest_add(&match->digest, played, error)))
        return false;
    match->share_done++;
    match->has_news = match->folder.path != NULL;
    match_refresh_reports(match);
    return true;
}

bool match_exports_game(const Match *match, const PlayedGame *played)
{
    return !match->options.exports_losses_only ||
           (played->game.result != RESULT_DRAW &&
            played->sides[played_game_loser(played)].engine == 0);
}

static bool export_game(Match *match, const PlayedGame *played, const Buffer *messages,
                        Error *error)
{
    const Game *game = &played->game;
    /* Every game draws its lots, so that -loseonly changes no other game's samples. */
    if (match->samples.file)
        sampler_write(&match->sampler, fresh_text(match), played);
    if (!match_exports_game(match, played))
        return true;
    if (!journal_append(&match->samples, &match->text, error))
        return false;
    buffer_printf(fresh_text(match), MESSAGES_HEADING "%d\n", played->number + 1);
    buffer_printf(&match->text, "Engines: %s x %s\n%s", game->names[BLACK], game->names[WHITE],
                  buffer_text(messages));
    return exports_add(&match->exports, played, GAME_JUST_PLAYED, error) &&
           journal_append(&match->messages, &match->text, error);
}

static bool log_talk(Match *match, int number, Contestant *const seats[2], Error *error)
{
    Buffer *text = fresh_text(match);
    for (int colour = BLACK; colour <= WHITE && match->options.outputs.logs; colour++)
        transcript_write(text, seats[colour], number);
    return journal_append(&match->log, text, error);
}

static void write_game_line(Buffer *out, int number, const Game *game)
{
    buffer_printf(out, "Game %d, %s (Black) against %s (White)", number + 1, game->names[BLACK],
                  game->names[WHITE]);
}

static void announce(Match *match, const PlayedGame *played)
{
    if (played->forfeit != FORFEIT_NONE || match->options.is_verbose) {
        write_game_line(fresh_text(match), played->number, &played->game);
        buffer_printf(&match->text, ": %s\n", played->game.reason);
        interject(match);
    }
    report_write_status(fresh_text(match), match->standing);
    progress_update(&match->progress, match->share_done, buffer_text(&match->text));
}

static bool is_fatal(Forfeit forfeit)
{
    return forfeit != FORFEIT_NONE && forfeit != FORFEIT_ILLEGAL && forfeit != FORFEIT_MEMORY;
}

void match_record(Match *match, const PlayedGame *played, Contestant *const seats[2],
                  const Buffer *messages)
{
    /* The test ends with the pair that decided it. */
    if (match->has_failed || (match->stop && match->standing->verdict != SPRT_OPEN))
        return;
    const Contestant *loser = seats[played_game_loser(played)];
    Error error;
    if (!store(match, played, loser, &error) || !export_game(match, played, messages, &error) ||
        !log_talk(match, played->number, seats, &error)) {
        match_fail(match, &error);
        return;
    }
    announce(match, played);
    if (match->options.stops_at_failure && is_fatal(played->forfeit)) {
        error_set(&error, "-fatalerror: %s lost game %d by %s", loser->engine->name,
                  played->number + 1, loser->reason);
        match_fail(match, &error);
    }
}

void match_show_error(Match *match, int number, const EngineSpec *engine, const char *line)
{
    const int index = (int)(engine - match->options.engines);
    int *count = &match->shown_error_counts[index];
    if (*count == SHOWN_ERRORS || !key_map_reserve(&match->shown_errors) ||
        (*key_map_at(&match->shown_errors, hash_text((uint64_t)index, line)))++ > 0)
        return;
    char safe[1024];
    utf8_copy_line(safe, sizeof safe, line);
    buffer_printf(fresh_text(match), "Game %d, %s: %s\n", number + 1, engine->name, safe);
    if (++*count == SHOWN_ERRORS)
        buffer_printf(&match->text, "Further errors of %s are not shown; -log keeps them\n",
                      engine->name);
    interject(match);
}

/* On a terminal each board takes the place of the last, and a game's final one stays. */
void match_draw_board(Match *match, int number, const Game *game)
{
    FILE *screen = match->options.prints_json ? stderr : stdout;
    BoardView view;
    board_view_start(&view, &game->position);

    progress_clear(&match->progress);
    Buffer *text = fresh_text(match);
    if (match->drawn_lines > 0) {
        buffer_printf(text, "\033[%dA\r\033[J", match->drawn_lines);
    } else {
        write_game_line(text, number, game);
        buffer_add_char(text, '\n');
    }
    board_view_draw(&view, terminal_has_colour(screen), text);
    if (game->result == RESULT_NONE)
        buffer_printf(text, "Move %d\n", game->position.moves.count);
    else
        buffer_printf(text, "%s\n\n", game->reason);
    terminal_print(screen, text);
    const bool is_replaced = game->result == RESULT_NONE && terminal_is_interactive(screen);
    match->drawn_lines = is_replaced ? game->position.grid.height + 3 : 0;
}
