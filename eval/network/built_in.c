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

const Weights *weights_built_in(Rule rule)
{
    (void)rule;
    return &FREESTYLE_WEIGHTS;
}
