/* Apart from other tests, since an interrupt stays pending for the life of the process. */
#include "engine/platform/interrupt.h"

#include <errno.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stddef.h>
#include <sys/select.h>
#include <unistd.h>

#include <cmocka.h>

static void an_interrupt_just_before_a_wait_ends_it(void **state)
{
    (void)state;
    interrupt_defer_and_wake();
    assert_int_equal(raise(SIGTERM), 0);
    assert_true(interrupt_is_pending());
    assert_int_equal(select(0, NULL, NULL, NULL, &(struct timeval){.tv_sec = 60}), -1);
    assert_int_equal(errno, EINTR);

    interrupt_defer();
    assert_int_equal(alarm(0), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_interrupt_just_before_a_wait_ends_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
