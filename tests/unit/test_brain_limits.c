/* From INFO lines to the limits of a search and the size of its table, with no real clock. */
#include "protocol/brain/settings.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

enum { MIB = 1 << 20, NOW_US = 1000000 };

static void info_at(Settings *settings, const char *text, int64_t read_us)
{
    Error error;
    assert_true(settings_apply(settings, text, read_us, &error));
}

/* Sent after the last answer. */
static void info(Settings *settings, const char *text)
{
    info_at(settings, text, settings->time.answered_us);
}

static Limits limits_now(const Settings *settings)
{
    return settings_limits(settings, NOW_US);
}

static void think_for(Settings *settings, int64_t ms)
{
    const Limits limits = limits_now(settings);
    timekeeper_charge(&settings->time, &limits, limits.started_us + ms * 1000);
}

static PlayerSettings plan(const Settings *settings, size_t table_bytes)
{
    const Limits limits = limits_now(settings);
    return settings_player(settings, &limits, table_bytes);
}

static void a_zero_turn_is_at_once_and_a_zero_match_is_unlimited(void **state)
{
    (void)state;
    Settings settings = {0};
    info(&settings, "timeout_turn 0");
    info(&settings, "timeout_match 0");
    assert_int_equal(limits_now(&settings).turn_ms, 1);
    info(&settings, "time_left 2147483647");
    assert_int_equal(limits_now(&settings).clock_ms, 0);
    info(&settings, "time_left -250");
    assert_int_equal(limits_now(&settings).clock_ms, 0);
}

static void an_overdrawn_clock_is_still_a_limit(void **state)
{
    (void)state;
    Settings settings = {0};
    info(&settings, "timeout_match 1000");
    info(&settings, "time_left -250");
    assert_int_equal(limits_now(&settings).clock_ms, 1);
    assert_int_equal(limits_now(&settings).turn_ms, 0);
}

static void the_default_turn_applies_only_without_other_limits(void **state)
{
    (void)state;
    Settings settings = {0};
    info(&settings, "max_node -1");
    assert_int_equal(limits_now(&settings).turn_ms, 1000);
    info(&settings, "max_node 5000000000");
    assert_int_equal(limits_now(&settings).turn_ms, 0);
    assert_int_equal(limits_now(&settings).nodes, 5000000000);
}

static void the_clock_runs_without_reports_and_restarts_with_the_game(void **state)
{
    (void)state;
    Settings settings = {0};
    info(&settings, "timeout_match 1000");
    info(&settings, "time_increment 20");
    think_for(&settings, 300);
    assert_int_equal(limits_now(&settings).clock_ms, 720);
    timekeeper_start_game(&settings.time);
    assert_int_equal(limits_now(&settings).clock_ms, 1000);

    info(&settings, "time_left 400");
    timekeeper_start_game(&settings.time);
    assert_int_equal(limits_now(&settings).clock_ms, 400);
}

static void an_unannounced_increment_is_believed_the_second_time(void **state)
{
    (void)state;
    Settings settings = {0};
    info(&settings, "timeout_match 1000");
    info(&settings, "time_left 1100");
    assert_int_equal(limits_now(&settings).increment_ms, 0);
    think_for(&settings, 300);
    info(&settings, "time_left 899");
    assert_int_equal(limits_now(&settings).increment_ms, 99);
    think_for(&settings, 300);
    info(&settings, "time_left 598");
    assert_int_equal(limits_now(&settings).increment_ms, 0);
}

static void a_report_that_came_during_the_search_is_no_increment(void **state)
{
    (void)state;
    static const char *const REPORTS[] = {"time_left 9000", "time_left 8000", "time_left 7000"};
    Settings settings = {0};
    info(&settings, "timeout_match 9000");
    for (int move = 0; move < 3; move++) {
        const int64_t asked_us = (int64_t)(1 + 2 * move) * NOW_US;
        info_at(&settings, REPORTS[move], asked_us);
        const Limits limits = settings_limits(&settings, asked_us);
        assert_int_equal(limits.increment_ms, 0);
        timekeeper_charge(&settings.time, &limits, asked_us + NOW_US);
        info_at(&settings, REPORTS[move], asked_us);
    }
    assert_int_equal(settings_limits(&settings, 7 * NOW_US).clock_ms, 6000);
    /* A request that was queued with the report, as in a script, has all that it says. */
    assert_int_equal(settings_limits(&settings, 5 * NOW_US).clock_ms, 7000);
}

static void time_allows_for_the_launch_and_for_waiting_in_a_script(void **state)
{
    (void)state;
    Settings settings = {0};
    info(&settings, "timeout_turn 5000");
    assert_int_equal(limits_now(&settings).turn_ms, 4950);
    think_for(&settings, 200);
    assert_int_equal(limits_now(&settings).turn_ms, 5000);
    assert_int_equal(limits_now(&settings).started_us, NOW_US + 200000);
    assert_int_equal(settings_limits(&settings, 2 * NOW_US).started_us, 2 * NOW_US);
}

static void the_table_follows_the_clock_and_shrinks_only_for_a_cap(void **state)
{
    (void)state;
    Settings settings = {0};
    info(&settings, "timeout_turn 30000");
    assert_int_equal(plan(&settings, 0).table_bytes, 128 * MIB);
    info(&settings, "timeout_turn 30");
    assert_int_equal(plan(&settings, 0).table_bytes, 4 * MIB);
    assert_int_equal(plan(&settings, 64 * MIB).table_bytes, 64 * MIB);
    info(&settings, "hash_size 2048");
    assert_int_equal(plan(&settings, 64 * MIB).table_bytes, 2 * MIB);
}

static void max_memory_caps_the_table_and_the_threads_together(void **state)
{
    (void)state;
    Settings settings = {0};
    info(&settings, "timeout_turn 300000");
    info(&settings, "max_memory 70000000");
    info(&settings, "hash_size 999999999999999999");
    info(&settings, "thread_num 64");
    const PlayerSettings player = plan(&settings, 128 * MIB);
    assert_in_range(player.threads, 2, 8);
    assert_in_range(player.table_bytes + (size_t)player.threads * 4 * MIB, 16 * MIB, 40 * MIB);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_zero_turn_is_at_once_and_a_zero_match_is_unlimited),
        cmocka_unit_test(an_overdrawn_clock_is_still_a_limit),
        cmocka_unit_test(the_default_turn_applies_only_without_other_limits),
        cmocka_unit_test(the_clock_runs_without_reports_and_restarts_with_the_game),
        cmocka_unit_test(an_unannounced_increment_is_believed_the_second_time),
        cmocka_unit_test(a_report_that_came_during_the_search_is_no_increment),
        cmocka_unit_test(time_allows_for_the_launch_and_for_waiting_in_a_script),
        cmocka_unit_test(the_table_follows_the_clock_and_shrinks_only_for_a_cap),
        cmocka_unit_test(max_memory_caps_the_table_and_the_threads_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
