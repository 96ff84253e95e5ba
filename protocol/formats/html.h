/* One page that needs nothing outside itself. */
#ifndef PROTOCOL_FORMATS_HTML_H
#define PROTOCOL_FORMATS_HTML_H

#include "engine/platform/buffer.h"

/* Opens the page with the title as its heading. Its style covers headings, tables, charts and the
 * replay board, light and dark. Classes: "text" aligns a table cell to the left, "muted", "good"
 * and "bad" colour text, and "scroll" around a wide table lets it scroll. The children of
 * "beside" stand side by side where there is room. */
void html_begin_page(Buffer *out, const char *title);
void html_end_page(Buffer *out);

/* True when the text begins as our pages do, with a title that starts with these words. */
bool html_is_page(const char *text, const char *title_start);

/* Any text, escaped for an element or a quoted attribute, as valid UTF-8. */
void html_text(Buffer *out, const char *text);

/* <tag>text</tag>. The tag may have attributes: "td class=text". */
void html_element(Buffer *out, const char *tag, const char *text);

#endif
