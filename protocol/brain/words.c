#include "protocol/brain/words.h"

#include "protocol/formats/ascii.h"

#include <limits.h>
#include <string.h>

const char *words_after(const char *text, const char *word)
{
    if (!ascii_starts_with(text, word))
        return NULL;
    const char *rest = text + strlen(word);
    return *rest == '\0' || ascii_is_space(*rest) ? ascii_skip_spaces(rest) : NULL;
}

int words_integers(const char *text, int *values, int capacity)
{
    for (int count = 0; count < capacity;) {
        int64_t value;
        if (!ascii_scan_integer(&text, &value) || value < INT_MIN || value > INT_MAX)
            return 0;
        values[count++] = (int)value;
        if (*ascii_skip_spaces(text) == '\0')
            return count;
        if (!ascii_scan_letter(&text, ',') && !ascii_is_space(*text))
            return 0;
    }
    return 0;
}

Excerpt words_excerpt(const char *text)
{
    static const char ellipsis[] = "...";
    Excerpt excerpt = {{0}};
    size_t length = 0;
    for (; text[length] != '\0' && length < sizeof excerpt.text - sizeof ellipsis; length++) {
        const char letter = text[length];
        excerpt.text[length] = (char)(letter >= ' ' && letter <= '~' ? letter : '?');
    }
    if (text[length] != '\0')
        memcpy(excerpt.text + length, ellipsis, sizeof ellipsis);
    return excerpt;
}
