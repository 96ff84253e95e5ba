/* Transcript files: a Link's transcript under a few lines of comment. */
#ifndef TOURNAMENTS_ARENA_GAME_TRANSCRIPT_H
#define TOURNAMENTS_ARENA_GAME_TRANSCRIPT_H

#include "tournaments/arena/game/contestant.h"

#include <stdio.h>

#define TRANSCRIPT_SIGNATURE "# sente-arena transcript "
enum { TRANSCRIPT_VERSION = 1, MAX_TRANSCRIPT_BYTES = 1 << 24 };

typedef struct {
    double ms;
    char mark; /* See Link. */
    const char *text;
    int length;
} TranscriptLine;

/* The talk of the contestant's last game, whose number counts from 0. */
void transcript_write(Buffer *out, const Contestant *contestant, int game_number);

/* Adds the file's text as it is. */
bool transcript_load(const char *path, Buffer *text, Error *error);

/* Reads the next timed line, passing over any others. False at the end. */
bool transcript_next(const char **cursor, TranscriptLine *line);

/* Prints it without the control characters that an engine may have written. */
void transcript_print(FILE *stream, const char *transcript);

/* Only what was sent, ready for the engine's standard input. */
void transcript_write_input(Buffer *out, const char *transcript);

#endif
