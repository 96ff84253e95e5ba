/* The one way of saving. An output takes the place of nothing but an empty file or one of its own
 * kind, which is known by its contents. Streams are always written to.
 *
 *   static const OutputKind WEIGHTS = {"a weights file", .magic = "SenteNet"};
 *
 *   const OutputFile out = {path, &WEIGHTS};
 *   outputs_check(&out, 1, inputs, input_count, error)     before the work
 *   output_save(&out, &bytes, error)                       after it */
#ifndef PROTOCOL_FORMATS_OUTPUT_H
#define PROTOCOL_FORMATS_OUTPUT_H

#include "engine/platform/journal.h"

enum { OUTPUT_HEAD_BYTES = 64 * 1024 };

typedef struct {
    const char *name;  /* Completes "it is not ...": "a proof". */
    const char *magic; /* What such a file starts with; or NULL, and it is recognised below. */
    /* `head` is the start of a plain file that is not empty: OUTPUT_HEAD_BYTES, or all of it.
     * The path is for those that must read on. */
    bool (*recognises)(const char *path, const Buffer *head);
} OutputKind;

typedef struct {
    const char *path; /* NULL when it is not wanted: all that follows then does nothing. */
    const OutputKind *kind;
    bool is_appended; /* To be opened as a journal, so that its folder may be read-only. */
} OutputFile;

/* For a recogniser: the head, past the byte-order mark and spaces that an editor may have added. */
const char *output_first_words(const Buffer *head);

/* For the start of a run; it changes nothing. Each output must be writable, of its kind, and
 * neither another output nor an input. Inputs may be NULL. */
bool outputs_check(const OutputFile *outputs, int count, const char *const *inputs, int input_count,
                   Error *error);

/* Looks at the file's kind again, and replaces it in one step as file_save does. */
bool output_save(const OutputFile *output, const Buffer *content, Error *error);

/* Looks at the file's kind again, and opens it for appending. */
bool output_open(const OutputFile *output, Journal *journal, Error *error);

#endif
