/* Any bytes as a tournament's games.sgf, as a transcript, as a brain's output, and as the options
 * of a match. */
#include "tests/fuzz/arguments.h"
#include "tournaments/arena/game/transcript.h"
#include "tournaments/arena/match/options.h"
#include "tournaments/arena/report/report.h"

enum { LONGEST_SCHEDULE = 100000, MOST_ENGINES = 8 };

/* Whatever is accepted must give a report of finite figures. */
static void report_on(const Standing *standing, const Digest *digest)
{
    Buffer text = {0};
    report_write_json(&text, standing);
    require(!strstr(buffer_text(&text), "\"elo_low\": null"));
    report_write_text(&text, standing);
    report_write_html(&text, standing, digest);
    buffer_free(&text);
}

/* The tables of a larger tournament take long to fill in, and hold nothing new. */
static bool is_small(const Schedule *schedule)
{
    return schedule_length(schedule) <= LONGEST_SCHEDULE && schedule->engines <= MOST_ENGINES;
}

static void read_as_games(const uint8_t *data, size_t size)
{
    Error error;
    TextReader *reader = text_open_memory("games.sgf", data, size, &error);
    SgfTree tree = {0};
    Standing *standing = NULL;
    PlayedGame played;
    Digest digest = {0};
    Buffer copy = {0};
    while (sgf_read_tree(reader, &tree, &error) == READ_OK) {
        if (!played_game_read(&tree, &played, &error) || !is_small(&played.tournament.schedule))
            continue;
        if (!standing)
            standing = standing_create(&played.tournament);
        if (tournament_is_same(&played.tournament, &standing->tournament) &&
            standing_add(standing, &played, &error))
            digest_add(&digest, &played, &error);
        played_game_write(&copy, &played);
        require(standing->game_count > 0);
    }
    if (standing)
        report_on(standing, &digest);
    digest_free(&digest);
    buffer_free(&copy);
    standing_destroy(standing);
    sgf_tree_free(&tree);
    text_close(reader);
}

static void read_as_transcript(const uint8_t *data, size_t size)
{
    Buffer text = {0};
    buffer_add_bytes(&text, (const char *)data, size);
    const char *cursor = buffer_text(&text);
    for (TranscriptLine line; transcript_next(&cursor, &line);)
        require(line.length > 0 && line.text + line.length <= text.bytes + text.length);
    buffer_free(&text);
}

/* With its deadline past, a link hands out what it has already received. */
static void read_as_replies(const uint8_t *data, size_t size)
{
    Link link = {0};
    link.chunk_end = size < sizeof link.chunk ? size : sizeof link.chunk;
    memcpy(link.chunk, data, link.chunk_end);
    for (const char *line; link_read(&link, -1, &line) == LINK_LINE;) {
        char name[16];
        require(reply_parse(line).count <= MAX_REPLY_POINTS);
        reply_about_name(line, name, sizeof name);
        thought_read(&(Thought){0}, line);
    }
    link_free(&link);
}

static void read_as_options(const uint8_t *data, size_t size)
{
    static const Command command = {"match", "", "", "", NULL};
    static const Program program = {.name = "sente-arena"};
    Arguments arguments;
    arguments_take(&arguments, data, size);
    Invocation invocation = {&program, &command, arguments.words, arguments.count};
    MatchOptions *options = calloc(1, sizeof *options);
    ExitStatus status;
    if (match_options_parse(&invocation, options, &status)) {
        require(schedule_length(&options->schedule) >= 1);
        CommandLine words;
        Error error;
        require(!command_line_parse(options->engines[0].command, &words, &error) || words.words[0]);
        Buffer limits = {0};
        engine_write_limits(&limits, &options->engines[0]);
        buffer_free(&limits);
    }
    free(options);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    silence_output();
    if (size > 0 && data[0] == '-') {
        read_as_options(data, size);
        return 0;
    }
    read_as_games(data, size);
    read_as_transcript(data, size);
    read_as_replies(data, size);
    return 0;
}
