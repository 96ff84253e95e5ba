#include "protocol/formats/html.h"

#include "engine/platform/utf8.h"

#include <string.h>

static const char STYLE[] =
    ":root{color-scheme:light dark;--ink:#1d2127;--paper:#fff;--muted:#626a76;--line:#dde1e6;"
    "--accent:#1f62c4;--good:#19733a;--bad:#c0281c}\n"
    "@media(prefers-color-scheme:dark){:root{--ink:#e4e7eb;--paper:#16191d;--muted:#9aa3af;"
    "--line:#343a42;--accent:#78aefc;--good:#5fcb84;--bad:#ff8577}}\n"
    "body{font:15px/1.5 system-ui,sans-serif;color:var(--ink);background:var(--paper);"
    "max-width:62em;margin:0 auto;padding:1em 1.2em 3em;overflow-wrap:break-word}\n"
    "h1{font-size:1.6em}h2{font-size:1.2em;margin-top:1.8em}a{color:var(--accent)}\n"
    "[hidden]{display:none!important}.scroll{overflow-x:auto}\n"
    ".muted{color:var(--muted)}.good{color:var(--good)}.bad{color:var(--bad)}\n"
    "table{border-collapse:collapse;font-variant-numeric:tabular-nums}\n"
    "th,td{padding:.25em .7em;text-align:right;border-bottom:1px solid var(--line)}\n"
    "th{color:var(--muted);font-weight:600}.text{text-align:left}td a.current{font-weight:700}\n"
    ".chart{display:block;width:100%;max-width:720px;font-size:12px}\n"
    ".chart text{fill:var(--muted)}.chart .name{fill:var(--ink)}.chart .grid{stroke:var(--line)}\n"
    ".chart .guide{stroke:var(--muted);stroke-dasharray:5 4}.chart circle{fill:var(--accent)}\n"
    ".chart .series{fill:none;stroke:var(--accent);stroke-width:2;stroke-linejoin:round}\n"
    ".chart circle.marked{fill:var(--bad)}.chart a rect{fill:var(--accent);opacity:0}\n"
    ".chart a:hover rect,.chart a.current rect{opacity:.2}\n"
    "#replay{max-width:540px}#replay select{width:100%;font:inherit;padding:.25em}\n"
    "#replay svg{display:block;width:100%;margin:.6em 0;background:#e2b96f;border-radius:4px;"
    "user-select:none}\n"
    "#replay text{text-anchor:middle;dominant-baseline:central}\n"
    "#replay .controls{display:flex;gap:.4em;align-items:center;flex-wrap:wrap}\n"
    "#replay button{font:inherit;min-width:2.6em;padding:.2em}#replay-slider{flex:1}\n"
    "#replay p{margin:.4em 0}#replay-note{min-height:3em}\n"
    ".beside{display:flex;flex-wrap:wrap;gap:0 2em;align-items:flex-start}\n"
    ".beside>*{flex:1 1 22em;min-width:0}\n";

static const char PAGE_START[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n";

bool html_is_page(const char *text, const char *title_start)
{
    Buffer start = {0};
    buffer_printf(&start, "%s<title>", PAGE_START);
    html_text(&start, title_start);
    const bool is_page = !start.has_failed && strncmp(text, start.bytes, start.length) == 0 &&
                         strstr(text, "</title>\n<style>\n:root{color-scheme:light dark;--ink:");
    buffer_free(&start);
    return is_page;
}

void html_begin_page(Buffer *out, const char *title)
{
    buffer_add(out, PAGE_START);
    html_element(out, "title", title);
    buffer_printf(out, "\n<style>\n%s</style>\n</head>\n<body>\n", STYLE);
    html_element(out, "h1", title);
    buffer_add_char(out, '\n');
}

void html_end_page(Buffer *out)
{
    buffer_add(out, "</body>\n</html>\n");
}

void html_text(Buffer *out, const char *text)
{
    while (*text) {
        const uint32_t character = utf8_next(&text);
        if (character == '<')
            buffer_add(out, "&lt;");
        else if (character == '>')
            buffer_add(out, "&gt;");
        else if (character == '&')
            buffer_add(out, "&amp;");
        else if (character == '"' || character == '\'')
            buffer_printf(out, "&#%d;", (int)character);
        else
            utf8_add(out, utf8_is_control(character) && character != '\n' ? ' ' : character);
    }
}

void html_element(Buffer *out, const char *tag, const char *text)
{
    buffer_printf(out, "<%s>", tag);
    html_text(out, text);
    buffer_printf(out, "</%.*s>", (int)strcspn(tag, " "), tag);
}
