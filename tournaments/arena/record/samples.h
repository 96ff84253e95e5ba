/* Positions with their moves and results, in c-gomoku-cli's formats for training. */
#ifndef TOURNAMENTS_ARENA_RECORD_SAMPLES_H
#define TOURNAMENTS_ARENA_RECORD_SAMPLES_H

#include "engine/platform/random.h"
#include "protocol/formats/output.h"
#include "tournaments/arena/record/played_game.h"

typedef enum { SAMPLES_CSV, SAMPLES_BINARY } SampleFormat;
enum { MAX_BINARY_SAMPLE_RULE = 7 };

/* By SampleFormat. */
extern const OutputKind SAMPLE_KINDS[2];

typedef struct {
    SampleFormat format;
    double share; /* The chance of each move. */
    Random random;
} Sampler;

/* Samples the engines' own moves but a foul. A forfeited game gives none. */
void sampler_write(Sampler *sampler, Buffer *out, const PlayedGame *played);

#endif
