/* Texts and positions for tests, and the public data that is not part of the project. */
#ifndef TESTS_UNIT_SUPPORT_SAMPLES_H
#define TESTS_UNIT_SUPPORT_SAMPLES_H

#include "protocol/formats/game_file.h"
#include "protocol/formats/pos.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

typedef struct {
    char text[1024];
} DataPath;

/* A path under $SENTE_DATA, or ../shared/data. Skips the test, saying so, when it is absent. */
DataPath public_data(const char *name);

Point point_named(const char *name);

/* A 15x15 board after these moves. */
Position position_after(Rule rule, const char *moves);

/* The game's moves as "h8 i9". */
PosText game_moves(const Game *game);

/* A reader of the text, under the file name "sample". */
TextReader *sample_reader(const char *text);

/* The text's first game, in any format, with the usual defaults. */
ReadStatus sample_game(const char *text, Game *game, Error *error);

void assert_contains(const char *text, const char *part);

#endif
