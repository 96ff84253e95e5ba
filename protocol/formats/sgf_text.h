/* The text of SGF values. In Shift_JIS, GBK and Big5 a character's second byte can be '\' or ']',
 * so a value's end is found only by decoding it, in the charset that its game declares. */
#ifndef PROTOCOL_FORMATS_SGF_TEXT_H
#define PROTOCOL_FORMATS_SGF_TEXT_H

#include "engine/platform/text.h"
#include "protocol/formats/text_reader.h"

enum { SGF_MAX_VALUE_BYTES = 1 << 20 };

/* Start each game with the reader, and zeros elsewhere. */
typedef struct {
    TextReader *reader;
    const char *usual_charset; /* For a game without CA; may be NULL. */
    bool has_sought_charset;
    bool is_broken;   /* Some bytes were no character. */
    Charset *charset; /* NULL for UTF-8. */
} SgfText;

typedef enum {
    SGF_TEXT_OK,
    SGF_TEXT_UNCLEAR_END, /* Bytes that are no character stand before "\]". */
    SGF_TEXT_TOO_LONG
} SgfTextStatus;

/* Takes the value of CA. */
void sgf_text_declare(SgfText *text, const char *charset);
void sgf_text_end(SgfText *text);

/* Reads from after a '[' to after its ']', and adds the value with a terminator. */
SgfTextStatus sgf_text_read(SgfText *text, Buffer *out);

#endif
