#include "protocol/formats/spreadsheet.h"

#include "protocol/formats/ascii.h"

#include <stdio.h>
#include <string.h>

#define SEPARATORS ",;|\t"
#define FIELD_ENDS SEPARATORS " \"\r\n"

enum { COLUMN_NUMBER, COLUMN_BLACK, COLUMN_WHITE, COLUMN_COUNT };

bool spreadsheet_is_error(const char *text)
{
    static const char *const ERRORS[] = {"#DIV/0!", "#N/A",    "#NAME?",  "#NULL!",
                                         "#NUM!",   "#REF!",   "#VALUE!", "#CALC!",
                                         "#SPILL!", "#ERROR!", "#NV",     "#Н/Д"};
    enum { LONGEST = 32 };
    if (*text != '#')
        return false;
    size_t length = 0;
    while (length < LONGEST && !strchr(FIELD_ENDS, text[length]))
        length++;
    for (size_t i = 0; i < sizeof ERRORS / sizeof *ERRORS; i++)
        if (length == strlen(ERRORS[i]) && memcmp(text, ERRORS[i], length) == 0)
            return true;
    /* Other languages have their own words, such as #WERT!. As a field, one is no comment. */
    return length > 2 && strchr("!?", text[length - 1]) && text[length] &&
           strchr(SEPARATORS "\"", text[length]);
}

bool spreadsheet_check_row(const char *row, Error *error)
{
    for (; (row = strchr(row, '#')); row++)
        if (spreadsheet_is_error(row))
            return error_set(error, "%.*s is a spreadsheet's error, where a move should be",
                             (int)strcspn(row, FIELD_ENDS), row);
    return true;
}

typedef struct {
    char text[32];
} Field;

/* The first three fields, without quotes and spaces. Returns the rest of the row, or NULL when one
 * of them is too long to belong to a table of moves. */
static const char *split_row(const char *row, Field fields[COLUMN_COUNT])
{
    for (int i = 0; i < COLUMN_COUNT; i++) {
        row += strspn(row, " \"");
        const size_t width = strcspn(row, SEPARATORS);
        size_t length = width;
        while (length > 0 && strchr(" \"", row[length - 1]))
            length--;
        if (length >= sizeof fields[i].text)
            return NULL;
        (void)snprintf(fields[i].text, sizeof fields[i].text, "%.*s", (int)length, row);
        row += width + (row[width] != '\0');
    }
    return row;
}

static int column_headed(const char *heading)
{
    if (ascii_equals(heading, "black") || ascii_starts_with(heading, "黑"))
        return COLUMN_BLACK;
    return ascii_equals(heading, "white") || ascii_starts_with(heading, "白") ? COLUMN_WHITE
                                                                              : COLUMN_NUMBER;
}

MoveTable move_table_of(const char *header)
{
    Field fields[COLUMN_COUNT];
    MoveTable table = {.columns = {-1, -1, -1}};
    if (!split_row(header, fields))
        return table;
    for (int i = 0; i < COLUMN_COUNT; i++)
        table.columns[column_headed(fields[i].text)] = i;
    table.is_known = table.columns[COLUMN_NUMBER] >= 0 && table.columns[COLUMN_BLACK] >= 0 &&
                     table.columns[COLUMN_WHITE] >= 0;
    return table;
}

bool move_table_order_row(const MoveTable *table, const char *row, Buffer *out)
{
    Field fields[COLUMN_COUNT];
    const char *rest = table->is_known ? split_row(row, fields) : NULL;
    if (!rest)
        return false;
    const char *number = fields[table->columns[COLUMN_NUMBER]].text;
    const bool has_move = ascii_is_letter(*fields[table->columns[COLUMN_BLACK]].text) ||
                          ascii_is_letter(*fields[table->columns[COLUMN_WHITE]].text);
    if (!has_move || !*number || number[strspn(number, "0123456789.")])
        return false;
    for (int i = 0; i < COLUMN_COUNT; i++)
        buffer_printf(out, "%s,", fields[table->columns[i]].text);
    buffer_add(out, rest);
    return true;
}
