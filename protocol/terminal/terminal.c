#include "protocol/terminal/terminal.h"

#include "engine/platform/utf8.h"

void terminal_print(FILE *stream, Buffer *text)
{
    (void)fputs(buffer_text(text), stream);
    (void)fflush(stream);
    buffer_clear(text);
}

void terminal_print_line(FILE *stream, const char *format, ...)
{
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    Buffer line = {0};
    utf8_add_line(&line, buffer_text(&text));
    buffer_add_char(&line, '\n');
    terminal_print(stream, &line);
    buffer_free(&line);
    buffer_free(&text);
}
