/* Runs go on that were begun as version 0.1 began them: self-play whose seeds hold no key of the
 * player, and training on repeated games. The games are played here, so any engine will do. */
#include "engine/platform/file.h"
#include "tournaments/trainer/commands.h"
#include "tournaments/trainer/own_games.h"

#include "eval/train/training.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

enum { MAX_WORDS = 16 };

static int enter_scratch_folder(void **state)
{
    *state = strdup(P_tmpdir "/sente-XXXXXX");
    return !*state || !mkdtemp(*state) || chdir(*state) != 0;
}

static int remove_scratch_folder(void **state)
{
    system_remove("games");
    system_remove("run");
    system_remove("weights");
    const int status = rmdir(*state);
    free(*state);
    return status;
}

static void run(ExitStatus (*command)(Invocation *), const char *line)
{
    char *const text = strdup(line);
    char *words[MAX_WORDS];
    Invocation invocation = {.program = &(Program){.name = "test"}, .arguments = words};
    for (char *word = strtok(text, " "); word; word = strtok(NULL, " "))
        words[invocation.count++] = word;
    assert_int_equal(command(&invocation), STATUS_DONE);
    free(text);
}

static void add_unkeyed_games(Buffer *bytes, int count, Dataset *dataset)
{
    const OwnGames games = {.recipe = {RULE_FREESTYLE, 11, 11, 40}, .seed = 1};
    Error error;
    Player *const player = own_games_player(&games, NULL, &error);
    for (int i = 0; i < count; i++) {
        Record record;
        assert_true(selfplay_game(player, &games.recipe, own_games_seed(&games, i), &record));
        uint8_t encoded[RECORD_MAX_BYTES];
        buffer_add_bytes(bytes, (char *)encoded, record_encode(&record, encoded));
        assert_true(!dataset || dataset_add(dataset, &record, 0.5F));
    }
    player_destroy(player);
    assert_true(file_save("games", bytes, &error));
}

static Buffer read_whole(const char *path)
{
    Buffer bytes = {0};
    Error error;
    assert_true(file_read_start(path, SIZE_MAX, &bytes, &error));
    return bytes;
}

static void self_play_goes_on_only_with_the_same_player(void **state)
{
    (void)state;
    Buffer whole = {0}, begun = {0};
    add_unkeyed_games(&whole, 4, NULL);
    add_unkeyed_games(&begun, 2, NULL);

    run(command_selfplay, "-boardsize 11 -nodes 400 -games 2 -out games");
    Buffer with_other = read_whole("games");
    assert_true(with_other.length > begun.length);

    run(command_selfplay, "-boardsize 11 -nodes 40 -games 4 -out games");
    Buffer after = read_whole("games");
    const size_t rest = whole.length - begun.length;
    assert_int_equal(after.length, with_other.length + rest);
    assert_memory_equal(after.bytes + with_other.length, whole.bytes + begun.length, rest);
    buffer_free(&whole);
    buffer_free(&begun);
    buffer_free(&with_other);
    buffer_free(&after);
}

static void training_goes_on_with_its_repeated_games(void **state)
{
    (void)state;
    Buffer games = {0};
    Dataset dataset = {0};
    add_unkeyed_games(&games, 3, &dataset);
    add_unkeyed_games(&games, 3, &dataset);
    const Plan plan = {.seed = 1, .epochs = 1, .batch = 16, .rate = 0.004F, .lookahead = 0.5F};
    Training *const training = training_create(&plan, &dataset, NULL, 1);
    training_step(training);
    Error error;
    const Buffer begun = {.bytes = (char *)training_checkpoint(training),
                          .length = sizeof(Checkpoint)};
    assert_true(file_save("run", &begun, &error));

    run(command_fit, "--epochs 1 --batch 16 --lookahead 0.5 --checkpoint run --out weights games");

    Buffer finished = read_whole("run");
    assert_true(training_resume(training, finished.bytes, finished.length, &(Error){0}));
    assert_int_equal(training_steps_done(training), training_steps_planned(training));
    buffer_free(&finished);
    training_destroy(training);
    dataset_free(&dataset);
    buffer_free(&games);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(self_play_goes_on_only_with_the_same_player),
        cmocka_unit_test(training_goes_on_with_its_repeated_games),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, remove_scratch_folder);
}
