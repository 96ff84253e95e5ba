/* Enough of XML to stream a database: tags with their attributes, and the text between them. */
#ifndef PROTOCOL_FORMATS_XML_H
#define PROTOCOL_FORMATS_XML_H

#include "protocol/formats/reading.h"

enum { XML_MAX_BYTES = 1 << 20 }; /* Of one tag, or of the text before it. */

/* Starts as zeros. */
typedef struct {
    Buffer text;   /* What stood before the tag, as it is stored. */
    Buffer tag;    /* Its name ("game", "/game", "?xml"), then names and values, each terminated. */
    bool is_empty; /* As in <game/>. */
    Buffer decoded, value;
} Xml;

/* Reads through the next tag. Gives READ_OK, READ_END, or READ_FAILED with the file and line. */
ReadStatus xml_next(Xml *xml, TextReader *reader, Error *error);
void xml_free(Xml *xml);

bool xml_is(const Xml *xml, const char *name);

/* As UTF-8 without entities, valid until the next of these calls. "" when there is none. */
const char *xml_attribute(Xml *xml, Reading *reading, const char *name);
const char *xml_text(Xml *xml, Reading *reading);

#endif
