#include "protocol/formats/xml.h"

#include "engine/platform/utf8.h"
#include "protocol/formats/ascii.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* `left` counts down the bytes that may still be read. */
typedef struct {
    TextReader *reader;
    int left;
} Scanner;

static int next(Scanner *scanner)
{
    const int letter = --scanner->left < 0 ? TEXT_END : text_next(scanner->reader);
    return letter == '\0' ? '?' : letter;
}

static bool pass(Scanner *scanner, const char *text)
{
    if (!text_looks_at(scanner->reader, text))
        return false;
    for (; *text; text++)
        next(scanner);
    return true;
}

/* Keeps a section's text, if `out` is not NULL, as if it had been escaped. */
static void read_section(Scanner *scanner, const char *end, Buffer *out)
{
    for (int letter; !pass(scanner, end) && (letter = next(scanner)) != TEXT_END;) {
        if (out && letter == '&')
            buffer_add(out, "&amp;");
        else if (out)
            buffer_add_char(out, (char)letter);
    }
}

/* False unless a tag follows. */
static bool read_text(Scanner *scanner, Buffer *out)
{
    for (int letter; (letter = next(scanner)) != TEXT_END;) {
        if (letter != '<')
            buffer_add_char(out, (char)letter);
        else if (pass(scanner, "!--"))
            read_section(scanner, "-->", NULL);
        else if (pass(scanner, "![CDATA["))
            read_section(scanner, "]]>", out);
        else
            return true;
    }
    return false;
}

/* A value is kept after a "=", so that it cannot be taken for a name. */
static bool read_tag(Scanner *scanner, Xml *xml)
{
    Buffer *tag = &xml->tag;
    bool is_in_word = false;
    for (int letter; (letter = next(scanner)) != TEXT_END;) {
        const bool is_quote = letter == '"' || letter == '\'';
        const bool is_slash = letter == '/' && tag->length > 0;
        if (!is_quote && !is_slash && letter != '>' && letter != '=' && !ascii_is_space(letter)) {
            buffer_add_char(tag, (char)letter);
            is_in_word = true;
            continue;
        }
        if (is_in_word)
            buffer_add_char(tag, '\0');
        is_in_word = false;
        if (letter == '>')
            return true;
        xml->is_empty = is_slash;
        if (is_quote) {
            buffer_add_char(tag, '=');
            for (int inner; (inner = next(scanner)) != letter && inner != TEXT_END;)
                buffer_add_char(tag, (char)inner);
            buffer_add_char(tag, '\0');
        }
    }
    return false;
}

ReadStatus xml_next(Xml *xml, TextReader *reader, Error *error)
{
    buffer_clear(&xml->text);
    buffer_clear(&xml->tag);
    xml->is_empty = false;
    Scanner scanner = {reader, XML_MAX_BYTES};
    const bool has_tag = read_text(&scanner, &xml->text);
    const bool is_whole = has_tag && read_tag(&scanner, xml);
    if (!text_check(reader, error))
        return READ_FAILED;
    if (scanner.left < 0)
        error_set(error, "more than %d bytes in one tag or text", XML_MAX_BYTES);
    else if (xml->text.has_failed || xml->tag.has_failed)
        error_set(error, "out of memory");
    else if (has_tag && !is_whole)
        error_set(error, "the file ends in the middle of a tag");
    else
        return has_tag ? READ_OK : READ_END;
    error_prefix(error, "%s:%" PRId64, text_name(reader), text_line_number(reader));
    return READ_FAILED;
}

void xml_free(Xml *xml)
{
    buffer_free(&xml->text);
    buffer_free(&xml->tag);
    buffer_free(&xml->decoded);
    buffer_free(&xml->value);
}

bool xml_is(const Xml *xml, const char *name)
{
    return ascii_equals(buffer_text(&xml->tag), name);
}

/* Moves the cursor past an entity, and gives its character; or gives 0. */
static uint32_t scan_entity(const char **cursor)
{
    static const char *const NAMES[] = {"&&amp;", "<&lt;", ">&gt;", "\"&quot;", "'&apos;"};
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        if (ascii_starts_with(*cursor, NAMES[i] + 1)) {
            *cursor += strlen(NAMES[i] + 1);
            return (uint32_t)NAMES[i][0];
        }
    }
    if (!ascii_starts_with(*cursor, "&#"))
        return 0;
    const bool is_hex = ascii_lower((*cursor)[2]) == 'x';
    char *end;
    const unsigned long code = strtoul(*cursor + 2 + is_hex, &end, is_hex ? 16 : 10);
    if (*end != ';' || code == 0 || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000))
        return 0;
    *cursor = end + 1;
    return (uint32_t)code;
}

static const char *decode(Xml *xml, Reading *reading, const char *stored)
{
    buffer_clear(&xml->decoded);
    buffer_clear(&xml->value);
    reading_decode(reading, stored, &xml->decoded);
    for (const char *text = buffer_text(&xml->decoded); *text;) {
        const size_t plain = strcspn(text + 1, "&") + 1;
        const uint32_t character = *text == '&' ? scan_entity(&text) : 0;
        if (character) {
            utf8_add(&xml->value, character);
        } else {
            buffer_add_bytes(&xml->value, text, plain);
            text += plain;
        }
    }
    return xml->value.length ? ascii_trim(xml->value.bytes) : "";
}

const char *xml_attribute(Xml *xml, Reading *reading, const char *name)
{
    const char *previous = "";
    for (size_t at = 0; at < xml->tag.length; at += strlen(previous) + 1) {
        const char *word = xml->tag.bytes + at;
        if (*word == '=' && ascii_equals(previous, name))
            return decode(xml, reading, word + 1);
        previous = word;
    }
    return "";
}

const char *xml_text(Xml *xml, Reading *reading)
{
    return decode(xml, reading, buffer_text(&xml->text));
}
