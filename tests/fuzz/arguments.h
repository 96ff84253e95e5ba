/* What the fuzzers of command lines share. */
#ifndef TESTS_FUZZ_ARGUMENTS_H
#define TESTS_FUZZ_ARGUMENTS_H

#include "tests/fuzz/readers.h"

#include <stdio.h>

enum { MAX_ARGUMENT_BYTES = 8192 };

typedef struct {
    char text[MAX_ARGUMENT_BYTES];
    char *words[MAX_ARGUMENT_BYTES + 1];
    int count;
} Arguments;

/* Splits the first line at its tabs, and returns its length with the line end. */
static inline size_t arguments_take(Arguments *arguments, const uint8_t *data, size_t size)
{
    arguments->words[0] = arguments->text;
    arguments->count = 1;
    size_t length = 0;
    for (; length < size && length < MAX_ARGUMENT_BYTES - 1 && data[length] != '\n'; length++) {
        arguments->text[length] = (char)(data[length] == '\t' ? '\0' : data[length]);
        if (data[length] == '\t')
            arguments->words[arguments->count++] = arguments->text + length + 1;
    }
    arguments->text[length] = '\0';
    arguments->words[arguments->count] = NULL;
    return length + (length < size);
}

/* libFuzzer and the sanitizers keep the streams that they started with. */
static inline void silence_output(void)
{
    if (stdout != stderr)
        stdout = stderr = fopen("/dev/null", "w");
    require(stdout != NULL);
}

#endif
