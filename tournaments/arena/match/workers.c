/* Each worker is a thread with two engines, which it keeps from game to game. */
#include "engine/platform/clock.h"
#include "engine/platform/interrupt.h"
#include "tournaments/arena/match/recorder.h"

#include <stdlib.h>
#include <time.h>

enum { LOOK_PERIOD_MS = 10 };

typedef struct {
    Match *match;
    Thread *thread;
    bool is_watched;
    Contestant contestants[2]; /* As in the fixture. */
    Buffer messages;
    PlayedGame played;
} Worker;

/* One shard sees too few of the games to give a verdict. */
static bool is_test_over(const Match *match)
{
    const SprtVerdict verdict = match->standing->verdict;
    return verdict == SPRT_SPOILED || (verdict != SPRT_OPEN && match->options.shard.count == 1);
}

/* The free slots get the free numbers in order. Until a tournament grows, those are the same. */
static bool claim_game(Match *match, PlayedGame *played)
{
    const Schedule *schedule = &match->tournament.schedule;
    if (is_test_over(match) || interrupt_is_pending())
        match->stop = true;
    while (!match->stop && match->next_slot < schedule_length(schedule)) {
        played->slot = match->next_slot++;
        if (standing_has_game(match->standing, played->slot))
            continue;
        while (standing_has_number(match->standing, match->next_number))
            match->next_number++;
        played->number = match->next_number++;
        if (shard_has_game(match->options.shard, schedule, played->slot))
            return true;
    }
    return false;
}

static void draw_move(void *context, const Game *game)
{
    const Worker *worker = context;
    monitor_lock(worker->match->monitor);
    match_draw_board(worker->match, worker->played.number, game);
    monitor_unlock(worker->match->monitor);
}

static void show_error(void *context, const Contestant *contestant, const char *line)
{
    const Worker *worker = context;
    monitor_lock(worker->match->monitor);
    match_show_error(worker->match, worker->played.number, contestant->engine, line);
    monitor_unlock(worker->match->monitor);
}

static void set_table(Worker *worker, Table *table)
{
    const Match *match = worker->match;
    const Conditions *conditions = &match->options.conditions;
    const Fixture fixture = schedule_fixture(&match->tournament.schedule, worker->played.slot);
    *table = (Table){.conditions = conditions,
                     .on_move = worker->is_watched ? draw_move : NULL,
                     .context = worker,
                     .thoughts = worker->played.thoughts};
    position_start(&table->position, conditions->rule, conditions->size, conditions->size);
    book_play(&match->book, fixture.deal, &table->position);
    for (int i = 0; i < 2; i++) {
        Contestant *contestant = &worker->contestants[i];
        const EngineSpec *engine = &match->options.engines[fixture.engines[i]];
        if (contestant->engine != engine || engine->restarts)
            contestant_dismiss(contestant);
        contestant->engine = engine;
        contestant->stop = &match->stop;
        contestant->messages = match->options.outputs.messages ? &worker->messages : NULL;
        contestant->on_error = show_error;
        contestant->context = worker;
        table->players[i ^ fixture.opener] = contestant;
    }
    buffer_clear(&worker->messages);
}

/* Needs the lock, for localtime. */
static void complete_record(Worker *worker, const Table *table)
{
    Match *match = worker->match;
    PlayedGame *played = &worker->played;
    const time_t now = time(NULL);
    strftime(played->date, sizeof played->date, "%Y-%m-%d", localtime(&now));
    played->tournament = match->tournament;
    played->forfeit = table->seats[played_game_loser(played)]->forfeit;
    for (int colour = BLACK; colour <= WHITE; colour++) {
        const Contestant *contestant = table->seats[colour];
        Side *side = &played->sides[colour];
        side->engine = (int)(contestant->engine - match->options.engines);
        side->error_count = contestant->error_count;
        side->thinking_us = contestant->thinking_us;
        side->reply_count = contestant->reply_count;
        side->overrun_us = contestant->overrun_us;
        side->peak_bytes = contestant->peak_bytes;
    }
    identity_stamp(&match->identity, played);
}

static void work(void *context)
{
    Worker *worker = context;
    Match *match = worker->match;
    monitor_lock(match->monitor);
    while (claim_game(match, &worker->played)) {
        monitor_unlock(match->monitor);
        Table table;
        Error error = {""};
        set_table(worker, &table);
        const bool has_result = referee_play(&table, &worker->played.game, &error);
        monitor_lock(match->monitor);
        if (error.message[0])
            match_fail(match, &error);
        if (!has_result)
            continue;
        complete_record(worker, &table);
        /* A batch system signals the engines too, and that is no crash of theirs. */
        if (worker->played.forfeit == FORFEIT_NONE || !interrupt_is_pending())
            match_record(match, &worker->played, table.seats, &worker->messages);
    }
    match->busy_workers--;
    monitor_unlock(match->monitor);
    for (int i = 0; i < 2; i++) {
        contestant_dismiss(&worker->contestants[i]);
        link_free(&worker->contestants[i].link);
    }
    buffer_free(&worker->messages);
}

void match_play(Match *match)
{
    const int count = match->options.concurrency;
    Worker *workers = calloc((size_t)count, sizeof *workers);
    if (!workers) {
        match_fail(match, &(Error){"out of memory"});
        return;
    }
    progress_start(&match->progress, "games", match->share_done, match->share_size);
    monitor_lock(match->monitor);
    for (int i = 0; i < count && !match->has_failed; i++) {
        workers[i].match = match;
        workers[i].is_watched = match->options.watches && i == 0;
        workers[i].thread = thread_start(work, &workers[i]);
        match->busy_workers += workers[i].thread != NULL;
        if (!workers[i].thread)
            match_fail(match, &(Error){"the system refused a thread; lower -concurrency"});
    }
    /* News that came too soon after the last must not wait for the end of a long game. */
    while (match->folder.path && match->busy_workers > 0) {
        match_refresh_reports(match);
        monitor_unlock(match->monitor);
        clock_sleep_ms(LOOK_PERIOD_MS);
        monitor_lock(match->monitor);
    }
    monitor_unlock(match->monitor);
    for (int i = 0; i < count && workers[i].thread; i++)
        thread_join(workers[i].thread);
    progress_clear(&match->progress);
    free(workers);
}
