/* Runs the AVX-512 kernels' source on SIMDe's portable instructions, so that any CPU tests it. */
#include "eval/network/kernels.h"
#include "tests/unit/support/evaluators.h"
#include "tests/unit/support/samples.h"

#if CPU_X86_64 && __has_include(<simde/x86/avx512.h>)
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

#define AVX512_IS_EMULATED
#undef TARGET_AVX512
#define TARGET_AVX512
#define NETWORK_KERNELS_AVX512 EMULATED_KERNELS
#include "eval/network/kernels_avx512.c" // NOLINT(bugprone-suspicious-include)

static void emulated_kernels_agree_with_scalar(void **state)
{
    (void)state;
    Weights *const weights = random_weights(3);
    assert_evaluators_agree(network_create_with(weights, EMULATED_KERNELS),
                            network_create_with(weights, NETWORK_KERNELS_SCALAR));
    weights_free(weights);
}
#else
static void emulated_kernels_agree_with_scalar(void **state)
{
    (void)state;
    print_message("this needs x86-64 and the SIMDe headers\n");
    skip();
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(emulated_kernels_agree_with_scalar)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
