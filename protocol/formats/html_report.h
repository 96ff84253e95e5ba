/* A report as one page that needs nothing outside itself. The page is protocol/web/report.html,
 * which draws itself from lines of JSON; the script of each kind there says what it expects. */
#ifndef PROTOCOL_FORMATS_HTML_REPORT_H
#define PROTOCOL_FORMATS_HTML_REPORT_H

#include "protocol/formats/json.h"
#include "protocol/formats/names.h"

typedef enum { HTML_TOURNAMENT, HTML_REVIEW, HTML_TRAINING } HtmlReportKind;

/* The lines must come from json.h, whose escapes keep any text from ending the page's script. */
void html_report_write(Buffer *out, HtmlReportKind kind, const char *title, const Buffer *lines);

/* Adds to an open object the members that the page's board needs to replay a game. */
void html_report_add_game(Json *json, const Game *game, const char *title);

/* True for the start of a page of this kind that any version of Sente wrote. */
bool html_report_is_kind(const Buffer *head, HtmlReportKind kind);

#endif
