/* Decoding, lines and integers, which all readers share. */
#include "protocol/formats/ascii.h"
#include "protocol/formats/text_reader.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static bool read_all(const Buffer *stored, Buffer *text, Error *error)
{
    TextReader *reader = text_open_memory("a.txt", stored->bytes, stored->length, error);
    for (int byte; (byte = text_next(reader)) != TEXT_END;)
        buffer_add_char(text, (char)byte);
    const bool is_read = text_check(reader, error);
    text_close(reader);
    return is_read;
}

static void add_unit(Buffer *stored, int unit, bool is_big_endian)
{
    buffer_add_char(stored, (char)(is_big_endian ? unit >> 8 : unit));
    buffer_add_char(stored, (char)(is_big_endian ? unit : unit >> 8));
}

/* With five units to a round, some read ends between the halves of the pair. */
static void long_utf16_reads_as_its_utf8(void **state)
{
    (void)state;
    static const int UNITS[] = {0x4E94, 0xD83D, 0xDE00, '\r', '\n'};
    for (int is_big_endian = 0; is_big_endian < 2; is_big_endian++) {
        Buffer stored = {0}, wanted = {0}, text = {0};
        add_unit(&stored, 0xFEFF, is_big_endian);
        for (int round = 0; round < 20000; round++) {
            for (size_t i = 0; i < sizeof UNITS / sizeof *UNITS; i++)
                add_unit(&stored, UNITS[i], is_big_endian);
            buffer_add(&wanted, "\xE4\xBA\x94\xF0\x9F\x98\x80\n");
        }
        Error error;
        assert_true(read_all(&stored, &text, &error));
        assert_int_equal(strcmp(buffer_text(&text), wanted.bytes), 0);
        buffer_free(&stored);
        buffer_free(&wanted);
        buffer_free(&text);
    }
}

static void assert_unreadable(const char *bytes, size_t count, const char *cause)
{
    Buffer text = {0};
    Error error;
    assert_false(read_all(&(Buffer){.bytes = (char *)bytes, .length = count}, &text, &error));
    assert_non_null(strstr(error.message, cause));
    buffer_free(&text);
}

static void unmarked_or_damaged_utf16_is_refused(void **state)
{
    (void)state;
    assert_unreadable("(\0;\0", 4, "without a byte-order mark");
    assert_unreadable("\0(\0;", 4, "without a byte-order mark");
    assert_unreadable("\xFF\xFE(\0;", 5, "damaged");
    assert_unreadable("\xFF\xFE\x3D\xD8(\0", 6, "damaged");
}

static void lines_end_in_any_way_and_long_ones_are_cut(void **state)
{
    (void)state;
    static const char BYTES[] = "a\r\n b \rc\0\n\n1234\n123456\nd\n";
    LineSplitter splitter = {0};
    Buffer lines = {0};
    for (size_t i = 0; i < sizeof BYTES - 1; i++) {
        const char *line = line_splitter_add(&splitter, BYTES[i], 4);
        if (line)
            buffer_printf(&lines, "%s%s|", line, splitter.is_cut ? "..." : "");
    }
    assert_string_equal(lines.bytes, "a|b|c?||1234|1234...||d|");
    buffer_free(&lines);
}

static void integers_have_at_most_18_digits(void **state)
{
    (void)state;
    int64_t value = 0;
    assert_true(ascii_parse_integer(" -999999999999999999 ", &value));
    assert_true(value == -999999999999999999);
    static const char *const BAD[] = {
        "", "-", "- 1", "0x1", "1000000000000000000", "-99999999999999999999"};
    for (size_t i = 0; i < sizeof BAD / sizeof *BAD; i++)
        assert_false(ascii_parse_integer(BAD[i], &value));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(long_utf16_reads_as_its_utf8),
                                       cmocka_unit_test(unmarked_or_damaged_utf16_is_refused),
                                       cmocka_unit_test(lines_end_in_any_way_and_long_ones_are_cut),
                                       cmocka_unit_test(integers_have_at_most_18_digits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
