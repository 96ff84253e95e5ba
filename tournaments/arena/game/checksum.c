#include "tournaments/arena/game/checksum.h"

#include "engine/platform/file.h"
#include "protocol/formats/ascii.h"
#include "tournaments/arena/game/command_line.h"

#include <string.h>

/* Eight bytes at a step, because it runs whenever an engine starts. */
static uint64_t hash_file(uint64_t hash, const char *path)
{
    FILE *file = file_kind(path) == FILE_PLAIN ? path_open(path, "rb") : NULL;
    if (!file)
        return hash;
    int64_t words[4096] = {0};
    for (size_t count = sizeof words; count == sizeof words;) {
        count = fread(words, 1, sizeof words, file);
        memset((char *)words + count, 0, sizeof words - count);
        for (size_t i = 0; i * sizeof *words < count; i++)
            hash = hash_number(hash, words[i]);
        hash = hash_number(hash, (int64_t)count);
        if (ferror(file))
            break;
    }
    (void)fclose(file);
    return hash;
}

static uint64_t hash_argument(uint64_t hash, const CommandLine *command, const char *argument)
{
    Buffer path = {0};
    command_line_locate_file(&path, command, argument);
    hash = hash_file(hash, buffer_text(&path));
    buffer_free(&path);
    return hash;
}

static bool names_a_program(const char *argument)
{
    static const char ENDINGS[][6] = {".exe", ".dll", ".jar", ".wasm", ".py", ".js",
                                      ".mjs", ".sh",  ".pl",  ".rb",   ".lua"};
    for (size_t i = 0; i < sizeof ENDINGS / sizeof *ENDINGS; i++)
        if (ascii_ends_with(argument, ENDINGS[i]))
            return true;
    return ascii_starts_with(argument, "pbrain") || strstr(argument, "/pbrain");
}

int64_t engine_checksum(const EngineSpec *engine)
{
    CommandLine command;
    Error unused;
    if (!command_line_parse(engine->command, &command, &unused))
        return 0;
    uint64_t hash = 0;
    for (char *const *word = command.words + 1; *word; word++)
        if (names_a_program(*word))
            hash = hash_argument(hash, &command, *word);

    /* An interpreter on the PATH may be updated, or differ between the machines of shards. */
    if (hash == 0 || command.folder[0]) {
        Buffer path = {0};
        command_line_locate_program(&path, &command);
        hash = hash_file(hash, buffer_text(&path));
        buffer_free(&path);
    }
    for (int i = 0; i < engine->option_count; i++)
        if (ascii_starts_with(engine->options[i], "weights="))
            hash = hash_argument(hash, &command, engine->options[i] + strlen("weights="));
    return hash_shorten(hash);
}
