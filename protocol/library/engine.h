/* What a SenteEngine holds. */
#ifndef PROTOCOL_LIBRARY_ENGINE_H
#define PROTOCOL_LIBRARY_ENGINE_H

#include "engine/platform/random.h"
#include "engine/player/player.h"
#include "protocol/library/answer.h"
#include "protocol/library/sente.h"

struct SenteEngine {
    Player *player;
    PlayerSettings settings;
    Limits limits;
    Random random;  /* For openings. */
    Buffer weights; /* The path, or empty for the built-in networks. */
    atomic_bool stop;
    SenteProgress *progress;
    void *context;
    Answer answer;
};

/* Readies the engine for a call, at this level. */
void engine_begin(SenteEngine *engine, int level);

/* Hands the answer so far to the watcher, who may stop the call. The text may be NULL. */
void engine_report(SenteEngine *engine, const char *text);

#endif
