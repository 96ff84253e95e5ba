/* A position's moves with their win rates and lines, as the commands show them. */
#ifndef PROTOCOL_CONSOLE_RANKED_MOVES_H
#define PROTOCOL_CONSOLE_RANKED_MOVES_H

#include "engine/player/ranking.h"
#include "protocol/console/inputs.h"
#include "protocol/formats/json.h"
#include "protocol/terminal/board_view.h"

#define RANKED_MOVES_HEADING "\n  #  Move  Win rate  Line\n"

/* "Black to move, renju 15x15" and an empty line, after the source if there are many. */
void write_position_title(Buffer *out, const Position *position, const Input *input);

/* A row under the heading, without the end of its line. */
void ranked_move_write(Buffer *out, const Position *position, int rank, const Variation *move);

/* The heading and at most so many rows. */
void ranked_moves_write(Buffer *out, const Position *position, const Analysis *ranking, int most);

/* Labels each move with its rank. */
void ranked_moves_label(BoardView *view, const Analysis *ranking);

/* Adds the move's keys to an open object. */
void ranked_move_json(Json *json, const Position *position, const Variation *move);

/* Adds them all as `moves`. */
void ranked_moves_json(Json *json, const Position *position, const Analysis *ranking);

#endif
