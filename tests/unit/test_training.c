#include "engine/platform/memory.h"
#include "engine/search/horizon.h"
#include "engine/search/params.h"
#include "eval/network/checksum.h"
#include "eval/network/network.h"
#include "eval/train/revival.h"
#include "eval/train/training.h"
#include "tests/unit/support/samples.h"
#include "tests/unit/support/self_played.h"

#include <string.h>

static Dataset dataset_of(Rule rule, size_t positions)
{
    Dataset dataset = {0};
    for (uint64_t seed = 0; dataset.training.count < positions; seed++) {
        const Record record = self_played(rule, seed);
        assert_true(dataset_add(&dataset, &record, 0.5F));
    }
    return dataset;
}

static Dataset small_dataset(Rule rule)
{
    return dataset_of(rule, 60);
}

static void a_record_reads_back_as_it_was_written(void **state)
{
    (void)state;
    Record record = self_played(RULE_RENJU, 1);
    for (uint64_t seed = 2; !score_is_mate(record.moves[record.move_count - 1].score); seed++)
        record = self_played(RULE_RENJU, seed);
    uint8_t bytes[RECORD_MAX_BYTES];
    const size_t size = record_encode(&record, bytes);
    assert_int_equal(size, RECORD_HEADER_BYTES + 4 * record.move_count + 4);
    Record read = {0};
    size_t used = 0;
    assert_int_equal(record_decode(bytes, size, &read, &used), RECORD_READ);
    assert_int_equal(used, size);
    assert_memory_equal(&read, &record, sizeof read);

    for (size_t i = 0; i < size; i++) {
        assert_int_equal(record_decode(bytes, i, &read, &used), RECORD_DAMAGED);
        bytes[i] ^= (uint8_t)(1 << i % 8);
        assert_int_equal(record_decode(bytes, size, &read, &used), RECORD_DAMAGED);
        bytes[i] ^= (uint8_t)(1 << i % 8);
    }
}

static void a_record_with_a_move_on_a_stone_is_damaged(void **state)
{
    (void)state;
    Record record = self_played(RULE_FREESTYLE, 2);
    record.moves[record.move_count - 1].best = record.moves[0].played;
    uint8_t bytes[RECORD_MAX_BYTES];
    size_t used = 0;
    assert_int_equal(record_decode(bytes, record_encode(&record, bytes), &record, &used),
                     RECORD_DAMAGED);
}

static void targets_look_ahead_but_not_past_a_detour(void **state)
{
    (void)state;
    const Record record = {
        .width = 15,
        .height = 15,
        .result = RECORD_BLACK_WON,
        .id = 1,
        .move_count = 3,
        .moves = {{{7, 7}, {6, 6}, 0}, {{0, 0}, {0, 0}, 0}, {{9, 9}, {9, 9}, 0}}};
    Dataset dataset = {0};
    assert_true(dataset_add(&dataset, &record, 0.5F));
    assert_int_equal(dataset.training.count, 3);
    assert_float_equal(dataset.training.items[2].win_rate, 0.75, 1e-6);
    assert_float_equal(dataset.training.items[1].win_rate, 0.375, 1e-6);
    assert_float_equal(dataset.training.items[0].win_rate, 0.5, 1e-6);
    dataset_free(&dataset);
}

static void a_branch_ends_on_its_last_score(void **state)
{
    (void)state;
    const Record record = {
        .width = 15,
        .height = 15,
        .result = RECORD_BRANCH,
        .id = 1,
        .opening_count = 1,
        .move_count = 3,
        .moves = {{.played = {7, 7}}, {{0, 0}, {0, 0}, 0}, {{9, 9}, {9, 9}, SCORE_PER_LOGIT}}};
    Dataset dataset = {0};
    assert_true(dataset_add(&dataset, &record, 0.5F));
    assert_int_equal(dataset.games, 0);
    assert_int_equal(dataset.training.count, 2);
    assert_float_equal(dataset.training.items[1].win_rate, 0.731059, 1e-6);
    assert_float_equal(dataset.training.items[0].win_rate, 0.384471, 1e-6);
    dataset_free(&dataset);
}

static void a_win_by_fours_teaches_only_its_move(void **state)
{
    (void)state;
    Dataset dataset = {0};
    for (uint64_t seed = 0; seed < 40; seed++) {
        const Record record = self_played(RULE_FREESTYLE, seed);
        assert_true(dataset_add(&dataset, &record, 0.5F));
    }
    Model *const model = memory_reserve(sizeof *model);
    model_start(model, RULE_FREESTYLE, NULL, 1);
    int wins = 0;
    for (size_t i = 0; i < dataset.training.count; i++) {
        const Sample *const sample = &dataset.training.items[i];
        Board *const board = dataset_load(&dataset, sample, NULL, &dataset.boards);
        const bool is_won =
            horizon_win(board, params_for(board->rule).horizon_fours, NULL).plies > 0;
        Loss loss = {0};
        gradient_add(model, board, sample, &loss, NULL);
        assert_int_equal(loss.positions, !is_won);
        assert_true(loss.choices == 1 || !is_won);
        wins += is_won;
    }
    assert_true(wins > 0);
    memory_release(model, sizeof *model);
    dataset_free(&dataset);
}

enum { SAMPLES_PER_HEAD = 10 };

static double objective(Model *model, Dataset *dataset, Gradient *gradient)
{
    double total = 0;
    model_bake(model, false);
    int judged[HEADS] = {0};
    for (size_t i = 0; i < dataset->training.count; i++) {
        const Sample *const sample = &dataset->training.items[i];
        Board *const board = dataset_load(dataset, sample, NULL, &dataset->boards);
        if (judged[head_index(model->rule, board)]++ >= SAMPLES_PER_HEAD)
            continue;
        Loss loss = {0};
        gradient_add(model, board, sample, &loss, gradient);
        total += VALUE_LOSS_WEIGHT * loss.value + DOUBT_LOSS_WEIGHT * loss.doubt +
                 policy_loss_weight(sample->win_rate) *
                     (loss.policy + FIRST_STAGE_SHARE * loss.first_stage);
    }
    return total;
}

static bool is_close(double slope, double expected)
{
    return fabs(slope - expected) < 0.03 * fabs(expected) + 0.001;
}

/* Compares the steepest of these parameters' gradients with a difference. A rectifier's corner
 * within the step spoils the central one, but only one of its halves. */
static void check_steepest(Model *model, Dataset *dataset, const Parameters *gradients,
                           size_t offset, size_t bytes)
{
    const float *const slopes = (const float *)((const char *)gradients + offset);
    size_t steepest = 0;
    for (size_t i = 0; i < bytes / sizeof(float); i++)
        steepest = fabsf(slopes[i]) > fabsf(slopes[steepest]) ? i : steepest;
    float *const value = (float *)((char *)&model->parameters + offset) + steepest;
    const float kept = *value, step = 5e-4F;
    *value = kept + step;
    const double above = objective(model, dataset, NULL);
    *value = kept - step;
    const double below = objective(model, dataset, NULL);
    *value = kept;
    const double expected = (above - below) / (2 * step);
    assert_true(fabs(expected) > 0.005);
    if (is_close(slopes[steepest], expected))
        return;
    const double middle = objective(model, dataset, NULL);
    assert_true(is_close(slopes[steepest], (above - middle) / step) ||
                is_close(slopes[steepest], (middle - below) / step));
}

static void gradients_match_differences(void **state)
{
    (void)state;
    Dataset dataset = small_dataset(RULE_RENJU);
    Model *const model = memory_reserve(sizeof *model);
    Gradient *const gradient = memory_reserve(sizeof *gradient);
    Parameters *const total = memory_reserve(sizeof *total);
    model_start(model, RULE_RENJU, NULL, 1);
    /* An empty region would otherwise sit exactly on the rectifier's corner. */
    FloatHead *const heads = model->parameters.heads;
    for (FloatHead *head = heads; head < heads + HEADS; head++)
        for (int i = 0; i < REGION_KINDS * WIDTH; i++)
            head->region[i / WIDTH][CHANNELS][i % WIDTH] = 0.01F;
    /* Steering starts at zero, which would pass nothing back. The doubts are left at zero, where
     * taking the value as given changes no gradient. */
    Random random = {3};
    for (FloatHead *head = heads; head < heads + HEADS; head++) {
        for (int block = 0; block <= STEERING_BLOCKS; block++) {
            float(*const layer)[WIDTH] =
                block < STEERING_BLOCKS ? head->steering[block] : head->refiner.steering;
            for (int i = 0; i < SUMMARY_INPUTS * WIDTH; i++)
                layer[i / WIDTH][i % WIDTH] = 0.2F * (float)(random_unit(&random) - 0.5);
        }
    }
    objective(model, &dataset, gradient);
    gradients_collect(model, &gradient, 1, total);

    const int families[] = {WINDOW_FACTORS, SHAPE_FACTORS,  CODE_FACTORS,
                            SLANT_FACTORS,  CORNER_FACTORS, FACTOR_COUNT};
    const size_t row = sizeof *total->factors;
    for (int i = 0; i < 5; i++)
        check_steepest(model, &dataset, total, families[i] * row,
                       (families[i + 1] - families[i]) * row);
    const size_t parts[] = {offsetof(FloatHead, region),
                            offsetof(FloatHead, region[1]),
                            offsetof(FloatHead, region[2]),
                            offsetof(FloatHead, joint),
                            offsetof(FloatHead, joint[WHOLE_UNITS]),
                            offsetof(FloatHead, joint[PEAK_UNITS]),
                            offsetof(FloatHead, joint[FACT_UNITS]),
                            offsetof(FloatHead, joint[JOINT_INPUTS]),
                            offsetof(FloatHead, hidden),
                            offsetof(FloatHead, output),
                            offsetof(FloatHead, output[OUTPUT_FALL]),
                            offsetof(FloatHead, output[OUTPUT_RISE]),
                            offsetof(FloatHead, output_bias),
                            offsetof(FloatHead, threat_priors),
                            offsetof(FloatHead, steering),
                            offsetof(FloatHead, steering[1]),
                            offsetof(FloatHead, steering[2]),
                            offsetof(FloatHead, refiner.gates),
                            offsetof(FloatHead, refiner.layer),
                            offsetof(FloatHead, refiner.layer[CHANNELS]),
                            offsetof(FloatHead, refiner.steering),
                            sizeof(FloatHead)};
    for (size_t head = 0; head < HEADS; head++)
        for (size_t i = 0; i + 1 < sizeof parts / sizeof *parts; i++)
            check_steepest(model, &dataset, total,
                           offsetof(Parameters, heads) + head * sizeof(FloatHead) + parts[i],
                           parts[i + 1] - parts[i]);
    memory_release(total, sizeof *total);
    memory_release(gradient, sizeof *gradient);
    memory_release(model, sizeof *model);
    dataset_free(&dataset);
}

static double policy_loss(Evaluator *evaluator, Board *board, Cell best)
{
    CellSet set;
    tactics_choices(board, &set);
    cellset_add(&set, best);
    CellList moves;
    cellset_list(&set, &moves);
    int16_t priors[PRIORS_WITH_ROOM];
    evaluator->priors(evaluator, board, &moves, priors);
    double total = 0, chosen = 0;
    for (int i = 0; i < moves.count; i++) {
        const double odds = exp((double)priors[i] / PRIOR_PER_LOGIT);
        total += odds;
        chosen = moves.cells[i] == best ? odds : chosen;
    }
    return log(total / chosen);
}

/* A sample whose target is the integer network's own output must have next to no loss. */
static void training_computes_what_play_does(void **state)
{
    (void)state;
    Dataset dataset = dataset_of(RULE_RENJU, 600);
    Model *const model = memory_reserve(sizeof *model);
    Weights *const exported = memory_reserve(sizeof *exported);
    const Weights *const weights = weights_built_in(RULE_RENJU);
    model_start(model, RULE_RENJU, weights, 1);
    model_export(model, exported);
    assert_memory_equal(exported->heads, weights->heads, sizeof *weights - sizeof weights->header);

    Evaluator *const network = network_create(weights, cpu_best_simd());
    double total = 0;
    size_t other_policies = 0;
    for (size_t i = 0; i < dataset.training.count; i++) {
        Sample sample = dataset.training.items[i];
        Board *const board = dataset_load(&dataset, &sample, NULL, &dataset.boards);
        network->reset(network, board);
        sample.win_rate = (float)score_logistic(network->value(network, board), SCORE_PER_LOGIT);
        Loss loss = {0};
        gradient_add(model, board, &sample, &loss, NULL);
        assert_true(loss.value < 1e-3);
        total += loss.value;
        if (sample.best != NO_CELL)
            other_policies += fabs(loss.policy - policy_loss(network, board, sample.best)) > 0.3;
    }
    /* Rounding settles a near tie for the last move to refine, which may then be another. */
    assert_true(other_policies < dataset.training.count / 40);
    /* Play rounds its units, which now and then moves a single value by one point in a hundred. */
    assert_true(total / (double)dataset.training.count < 5e-5);
    network->destroy(network);
    weights_free(exported);
    memory_release(model, sizeof *model);
    dataset_free(&dataset);
}

enum { ROTATED_ROWS = 21 };

/* Its rows and its columns each share most of their noise. */
static void correlated_gradients(Random *random, float (*gradients)[WIDTH])
{
    const double common = 8 * random_unit(random) - 4;
    for (int i = 0; i < ROTATED_ROWS * WIDTH; i++)
        gradients[i / WIDTH][i % WIDTH] = (float)(common + random_unit(random) - 0.5);
    memset(gradients[3], 0, sizeof *gradients); /* An input that is never set. */
}

static void a_rotation_gathers_what_is_common_and_can_be_undone(void **state)
{
    (void)state;
    static Rotation rotation;
    Random random = {5};
    float gradients[ROTATED_ROWS][WIDTH], before[ROTATED_ROWS][WIDTH];
    const Matrix matrix = {gradients, ROTATED_ROWS};
    double common = 0, total = 0;
    for (int step = 1; step <= 100; step++) {
        const Simd simd = step % 3 ? cpu_best_simd() : SIMD_SCALAR;
        correlated_gradients(&random, gradients);
        memcpy(before, gradients, sizeof before);
        rotation_learn(&rotation, simd, matrix, step);
        rotation_apply(&rotation, simd, matrix, ONTO_AXES);
        common += gradients[0][0] * gradients[0][0];
        total += dot((const float *)gradients, (const float *)gradients, ROTATED_ROWS * WIDTH);
        rotation_apply(&rotation, simd, matrix, ONTO_WEIGHTS);
        for (int i = 0; i < ROTATED_ROWS * WIDTH; i++)
            assert_true(fabsf(gradients[i / WIDTH][i % WIDTH] - before[i / WIDTH][i % WIDTH]) <
                        1e-3F);
    }
    assert_true(common > 0.9 * total);
}

static void run_to_the_end(Training *training)
{
    while (training_steps_done(training) < training_steps_planned(training))
        assert_int_not_equal(training_step(training), STEP_OUT_OF_MEMORY);
}

static const char *refusal_to_resume(Training *training, const void *bytes, size_t size)
{
    static Error error;
    return training_resume(training, bytes, size, &error) ? NULL : error.message;
}

static const char *resume_with_counts(Training *training, const Checkpoint *saved, int64_t steps,
                                      int64_t points)
{
    static Checkpoint edited;
    edited = *saved;
    edited.optimiser.steps = steps;
    edited.point_count = points;
    edited.checksum = checksum(&edited.plan, sizeof edited - offsetof(Checkpoint, plan));
    return refusal_to_resume(training, &edited, sizeof edited);
}

static void a_resumed_run_ends_as_an_unbroken_one(void **state)
{
    (void)state;
    Dataset dataset = small_dataset(RULE_FREESTYLE);
    Plan plan = {.seed = 1, .epochs = 10, .batch = 32, .rate = 0.02F};
    Training *const whole = training_create(&plan, &dataset, NULL, 2);
    Training *const resumed = training_create(&plan, &dataset, NULL, 2);
    plan.seed++;
    Training *const other = training_create(&plan, &dataset, NULL, 1);
    while (training_step(whole) == STEP_TAKEN)
        continue;
    const Checkpoint *const saved = training_checkpoint(whole);
    assert_contains(refusal_to_resume(resumed, saved, sizeof *saved - 1), "truncated");
    assert_contains(refusal_to_resume(other, saved, sizeof *saved), "other records");
    assert_contains(resume_with_counts(resumed, saved, saved->optimiser.steps, 64), "range");
    assert_contains(resume_with_counts(resumed, saved, -1, -1), "range");
    assert_null(refusal_to_resume(resumed, saved, sizeof *saved));
    run_to_the_end(whole);
    run_to_the_end(resumed);
    assert_int_equal(training_checkpoint(resumed)->checksum, training_checkpoint(whole)->checksum);
    assert_true(saved->curve[saved->point_count - 1].policy < saved->curve[0].policy);
    training_destroy(whole);
    training_destroy(resumed);
    training_destroy(other);
    dataset_free(&dataset);
}

enum { SHUT_UNIT = 5, SHUT_BIAS = -1000 };

static void shut_a_unit_of_each_layer(FloatHead *head)
{
    for (int kind = 0; kind < REGION_KINDS; kind++)
        head->region[kind][CHANNELS][SHUT_UNIT] = SHUT_BIAS;
    head->joint[JOINT_INPUTS][SHUT_UNIT] = head->hidden[SUMMARY_INPUTS][SHUT_UNIT] = SHUT_BIAS;
    head->refiner.layer[REFINER_INPUTS][SHUT_UNIT] = SHUT_BIAS;
}

static void revival_changes_no_output_and_lets_a_unit_learn(void **state)
{
    (void)state;
    Dataset dataset = small_dataset(RULE_FREESTYLE);
    Model *const model = memory_reserve(sizeof *model);
    Gradient *const gradient = memory_reserve(sizeof *gradient);
    model_start(model, RULE_FREESTYLE, weights_built_in(RULE_FREESTYLE), 1);
    FloatHead *const head = model->parameters.heads;
    const FloatHead *const slopes = gradient->heads;
    Random random = {1};
    assert_int_equal(revive_units(head, slopes, &random), 0);

    shut_a_unit_of_each_layer(head);
    const double before = objective(model, &dataset, gradient);
    assert_true(slopes->output[OUTPUT_VALUE][SHUT_UNIT] == 0);
    assert_true(revive_units(head, slopes, &random) >= 4);
    assert_float_equal(objective(model, &dataset, NULL), before, 1e-4);

    /* The mirror of a unit that is always open stays shut, and takes another try. */
    for (int attempt = 0; attempt < 10; attempt++) {
        revive_units(head, slopes, &random);
        objective(model, &dataset, gradient);
    }
    assert_true(dot(slopes->joint[SHUT_UNIT], slopes->joint[SHUT_UNIT], WIDTH) > 0);
    assert_true(dot(slopes->hidden[FACTS + SHUT_UNIT], slopes->hidden[FACTS + SHUT_UNIT], WIDTH) >
                0);
    assert_true(slopes->output[OUTPUT_VALUE][SHUT_UNIT] != 0);
    assert_true(slopes->refiner.steering[SUMMARY_INPUTS][SHUT_UNIT] != 0);
    memory_release(gradient, sizeof *gradient);
    memory_release(model, sizeof *model);
    dataset_free(&dataset);
}

static void only_a_large_batch_revives_units(void **state)
{
    (void)state;
    Dataset dataset = dataset_of(RULE_RENJU, REVIVAL_SMALLEST_BATCH);
    Weights *const start = memory_reserve(sizeof *start);
    *start = *weights_built_in(RULE_RENJU);
    start->heads[HEADS_PER_SIDE].joint_bias[SHUT_UNIT] = SHUT_BIAS * (UNIT_ONE << DENSE_SHIFT);
    for (uint32_t batch = REVIVAL_SMALLEST_BATCH - 1; batch <= REVIVAL_SMALLEST_BATCH; batch++) {
        const Plan plan = {.rule = RULE_RENJU, .epochs = 1, .batch = batch, .rate = 0.001F};
        Training *const training = training_create(&plan, &dataset, start, 1);
        assert_int_not_equal(training_step(training), STEP_OUT_OF_MEMORY);
        const FloatHead *const head = &training_model(training)->parameters.heads[HEADS_PER_SIDE];
        assert_int_equal(head->joint[JOINT_INPUTS][SHUT_UNIT] > SHUT_BIAS / 2.0F,
                         batch == REVIVAL_SMALLEST_BATCH);
        training_destroy(training);
    }
    memory_release(start, sizeof *start);
    dataset_free(&dataset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_record_reads_back_as_it_was_written),
        cmocka_unit_test(a_record_with_a_move_on_a_stone_is_damaged),
        cmocka_unit_test(targets_look_ahead_but_not_past_a_detour),
        cmocka_unit_test(a_branch_ends_on_its_last_score),
        cmocka_unit_test(a_win_by_fours_teaches_only_its_move),
        cmocka_unit_test(gradients_match_differences),
        cmocka_unit_test(training_computes_what_play_does),
        cmocka_unit_test(a_rotation_gathers_what_is_common_and_can_be_undone),
        cmocka_unit_test(a_resumed_run_ends_as_an_unbroken_one),
        cmocka_unit_test(revival_changes_no_output_and_lets_a_unit_learn),
        cmocka_unit_test(only_a_large_batch_revives_units),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
