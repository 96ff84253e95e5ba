#include "protocol/formats/line_splitter.h"

#include "protocol/formats/ascii.h"

char *line_splitter_add(LineSplitter *splitter, char byte, size_t limit)
{
    const bool is_end = byte == '\r' || byte == '\n';
    const bool completes_cr_lf = splitter->is_after_cr && byte == '\n';
    splitter->is_after_cr = byte == '\r';
    if (completes_cr_lf || (splitter->is_cut && !is_end))
        return NULL;
    if (!is_end && splitter->length < limit) {
        /* A zero byte would hide the rest of the line from the checks. */
        splitter->text[splitter->length++] = (char)(byte ? byte : '?');
        return NULL;
    }
    splitter->text[splitter->length] = '\0';
    splitter->length = 0;
    splitter->is_cut = !is_end;
    return ascii_trim(splitter->text);
}
