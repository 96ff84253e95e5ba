/* The pieces that commands are made of. */
#ifndef PROTOCOL_BRAIN_WORDS_H
#define PROTOCOL_BRAIN_WORDS_H

/* If the text starts with this whole word, in either case, returns what follows it and its
 * spaces. Otherwise NULL. */
const char *words_after(const char *text, const char *word);

/* Reads a text made only of integers, parted by commas or spaces. Returns how many there are, or
 * 0 for any other text and for more than `capacity`. */
int words_integers(const char *text, int *values, int capacity);

/* The start of a text in printable ASCII, to quote in a reply. */
typedef struct {
    char text[36];
} Excerpt;

Excerpt words_excerpt(const char *text);

#endif
