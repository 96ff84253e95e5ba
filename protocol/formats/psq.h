/* Piskvork's .psq: one game, Black first, with no set-up stones and no rule. */
#ifndef PROTOCOL_FORMATS_PSQ_H
#define PROTOCOL_FORMATS_PSQ_H

#include "protocol/formats/reading.h"

/* The rule is that of the league which the Gomocup judge's last line names, or else the default.
 * The result comes from replaying the moves, or else from that line. A last move on an occupied
 * cell, which the judge records, is left out and loses. The stones with time 0 at the start are the
 * opening, unless no stone has a time. Errors name the file and line. */
bool psq_read(TextReader *reader, const GameDefaults *defaults, Game *game, Error *error);

/* The same, but fails on added words: after the header or the league, or alone after the moves. */
bool psq_read_plain(TextReader *reader, Game *game);

/* Ends as the judge's files do, with the rule's name as the league. Fails, adding nothing, for a
 * game with set-up stones or a pass. */
bool psq_write(Buffer *out, const Game *game, Error *error);

extern const GameFormat PSQ_FORMAT;

#endif
