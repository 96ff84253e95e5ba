/* What spreadsheets make of rows of moves: errors in place of values, and columns in any order. */
#ifndef PROTOCOL_FORMATS_SPREADSHEET_H
#define PROTOCOL_FORMATS_SPREADSHEET_H

#include "engine/platform/buffer.h"
#include "engine/platform/error.h"

/* True when the text starts with an error such as #DIV/0! or #N/A, which is no comment. */
bool spreadsheet_is_error(const char *text);

/* False, naming it, when the row holds such an error. */
bool spreadsheet_check_row(const char *row, Error *error);

/* Of a table with a numbered pair of moves in each row. */
typedef struct {
    bool is_known;
    int columns[3]; /* Of the number, Black's move and White's. */
} MoveTable;

/* Known for three headings in any order, two of which are Black and White. */
MoveTable move_table_of(const char *header);

/* Adds the row with its number first. False, adding nothing, unless it is a row of this table. */
bool move_table_order_row(const MoveTable *table, const char *row, Buffer *out);

#endif
