/* A training run goes on that was begun as version 0.1 began them, with its repeated games. */
#include "engine/platform/file.h"
#include "eval/train/training.h"
#include "tests/unit/support/self_played.h"
#include "tournaments/trainer/commands.h"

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

static void add_games(Buffer *bytes, int count, Dataset *dataset)
{
    for (int seed = 0; seed < count; seed++) {
        const Record record = self_played(RULE_FREESTYLE, seed);
        uint8_t encoded[RECORD_MAX_BYTES];
        buffer_add_bytes(bytes, (char *)encoded, record_encode(&record, encoded));
        assert_true(dataset_add(dataset, &record, 0.5F));
    }
    assert_true(file_save("games", bytes, &(Error){0}));
}

static Buffer read_whole(const char *path)
{
    Buffer bytes = {0};
    Error error;
    assert_true(file_read_start(path, SIZE_MAX, &bytes, &error));
    return bytes;
}

static void training_goes_on_with_its_repeated_games(void **state)
{
    (void)state;
    Buffer games = {0};
    Dataset dataset = {0};
    add_games(&games, 3, &dataset);
    add_games(&games, 3, &dataset);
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
        cmocka_unit_test(training_goes_on_with_its_repeated_games),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, remove_scratch_folder);
}
