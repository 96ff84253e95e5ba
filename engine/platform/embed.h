/* Puts a file into the program through the assembler, since compilers take minutes over an array
 * of megabytes. The build's sente_embed() writes the one use of this for each file. */
#ifndef ENGINE_PLATFORM_EMBED_H
#define ENGINE_PLATFORM_EMBED_H

#if defined(__APPLE__)
#define EMBED_START(name) ".const\n.globl _" name "\n.private_extern _" name "\n.balign 64\n_" name
#define EMBED_END(name) ".text\n"
#elif defined(_WIN32)
#define EMBED_START(name) ".section .rdata,\"dr\"\n.globl " name "\n.balign 64\n" name
#define EMBED_END(name) ".text\n"
#elif defined(__wasm__)
#define EMBED_START(name) ".section .rodata." name ",\"\",@\n.globl " name "\n.p2align 6\n" name
#define EMBED_END(name) ".L" name "_end:\n.size " name ", .L" name "_end-" name "\n"
#else
#define EMBED_START(name) ".section .rodata\n.globl " name "\n.hidden " name "\n.balign 64\n" name
#define EMBED_END(name) ".text\n"
#endif

#define EMBED(name, path)                                                                          \
    __asm__(EMBED_START(name) ":\n.incbin \"" path "\"\n.byte 0\n" EMBED_END(name))

#endif
