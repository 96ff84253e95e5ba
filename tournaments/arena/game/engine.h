/* An engine as the command line describes it. */
#ifndef TOURNAMENTS_ARENA_GAME_ENGINE_H
#define TOURNAMENTS_ARENA_GAME_ENGINE_H

#include "engine/platform/buffer.h"
#include "protocol/formats/names.h"

#include <stdint.h>

enum { MAX_ENGINE_OPTIONS = 64, GOMOCUP_MEMORY_BYTES = 350 << 20, MAX_RATING = 100000 };

/* A limit of 0 is none. The texts that it points to are the program's arguments. */
typedef struct {
    char name[GAME_TEXT_SIZE];
    const char *command;
    int64_t game_ms, move_ms, increment_ms;
    int64_t move_tolerance_ms, game_tolerance_ms;
    int64_t patience_ms; /* 0 for the default; see engine_patience_ms. */
    int64_t hang_ms;     /* For one move, when there is no clock. */
    int64_t nodes, depth, threads, memory_bytes;
    int64_t memory_tolerance; /* In percent. */
    int64_t checksum;         /* Of its files when the match began; see checksum.h. */
    bool answers_about;       /* Learned by asking. */
    bool restarts;            /* Each game gets a new process. */
    bool is_suspended;        /* While it is not asked anything. */
    bool is_anchor;           /* Its rating is given, as `elo`. */
    double elo;
    int option_count;
    const char *options[MAX_ENGINE_OPTIONS]; /* "KEY=VALUE" */
} EngineSpec;

EngineSpec engine_defaults(void);

/* Applies one setting, such as "tc=10/1+0.1". */
bool engine_set(EngineSpec *engine, const char *setting, Error *error);

/* Takes back each limit that has become 0 since the engine's `own` settings gave it. */
void engine_keep_limits(EngineSpec *engine, const EngineSpec *own);

/* How long it may take over an answer that needs no thought, or sit idle without a clock. */
int64_t engine_patience_ms(const EngineSpec *engine);

/* How long it may take to start and apply its settings. */
int64_t engine_start_ms(const EngineSpec *engine);

/* The settings that shape its play, as they would be typed. */
void engine_write_limits(Buffer *out, const EngineSpec *engine);

/* The other settings that can change a result, always with the same keys in the same order. */
void engine_write_terms(Buffer *out, const EngineSpec *engine);

#endif
