/* Embeds eval/weights/, whose path the build gives as WEIGHTS_FOLDER. */
#include "eval/network/weights.h"

#if defined(_WIN32)
#define READ_ONLY_SECTION ".section .rdata,\"dr\"\n"
#else
#define READ_ONLY_SECTION ".section .rodata\n"
#endif

#define EMBED(symbol, file)                                                                        \
    __asm__(READ_ONLY_SECTION ".balign 64\n.globl " #symbol "\n" #symbol                           \
                              ":\n.incbin \"" WEIGHTS_FOLDER "/" file "\"\n.text\n");              \
    extern const Weights symbol

EMBED(FREESTYLE_WEIGHTS, "freestyle.net");
EMBED(STANDARD_WEIGHTS, "standard.net");
EMBED(RENJU_WEIGHTS, "renju.net");
EMBED(CARO_WEIGHTS, "caro.net");

const Weights *weights_built_in(Rule rule)
{
    static const Weights *const BY_RULE[RULE_COUNT] = {[RULE_FREESTYLE] = &FREESTYLE_WEIGHTS,
                                                       [RULE_STANDARD] = &STANDARD_WEIGHTS,
                                                       [RULE_RENJU] = &RENJU_WEIGHTS,
                                                       [RULE_CARO] = &CARO_WEIGHTS,
                                                       [RULE_CARO6] = &CARO_WEIGHTS};
    return BY_RULE[rule];
}
