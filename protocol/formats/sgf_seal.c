#include "protocol/formats/sgf_seal.h"

#include "engine/platform/file.h"
#include "engine/platform/random.h"

#include <inttypes.h>
#include <string.h>

/* A text escapes its brackets, so only the property itself looks like this. */
#define OPENING "XD[1:"

typedef struct {
    char text[sizeof OPENING "00000000]"];
} Seal;

enum { SEAL_LENGTH = sizeof(Seal) - 1 };

uint32_t sgf_digest(const Buffer *text)
{
    uint64_t digest = 0;
    for (size_t i = 0; i < text->length; i++)
        if (text->bytes[i] != '\r')
            digest = random_mix(digest + 1 + (unsigned char)text->bytes[i]);
    return (uint32_t)digest;
}

static Seal seal_for(const Buffer *unsealed)
{
    Seal seal;
    (void)snprintf(seal.text, sizeof seal.text, OPENING "%08" PRIx32 "]", sgf_digest(unsealed));
    return seal;
}

void sgf_seal(Buffer *text)
{
    const Seal seal = seal_for(text);
    buffer_add(text, seal.text);
    if (text->has_failed)
        return;
    char *const place = strstr(text->bytes, "]SZ[") + 1;
    memmove(place + SEAL_LENGTH, place, (size_t)(text->bytes + text->length - SEAL_LENGTH - place));
    memcpy(place, seal.text, SEAL_LENGTH);
}

static bool is_whole(Buffer *text)
{
    char *const place = strstr(buffer_text(text), OPENING);
    if (!place || strlen(place) < SEAL_LENGTH)
        return false;
    Seal found = {0};
    memcpy(found.text, place, SEAL_LENGTH);
    text->length -= SEAL_LENGTH;
    memmove(place, place + SEAL_LENGTH, (size_t)(text->bytes + text->length - place));
    return strcmp(found.text, seal_for(text).text) == 0;
}

SealState sgf_seal_state(const char *path, const Buffer *head)
{
    if (!strstr(buffer_text(head), OPENING))
        return SEAL_ABSENT;
    Buffer text = {0};
    const bool holds = file_read_start(path, SIZE_MAX, &text, &(Error){0}) && is_whole(&text);
    buffer_free(&text);
    return holds ? SEAL_WHOLE : SEAL_BROKEN;
}
