#include "tournaments/arena/record/outputs.h"

#include "protocol/formats/ascii.h"
#include "protocol/formats/html_report.h"
#include "tournaments/arena/game/transcript.h"

#include <string.h>

/* The first game may have been cut anywhere, or be zeros after a power cut. UTF-16 gets a message
 * of its own later. */
static bool is_games(const char *path, const Buffer *head)
{
    (void)path;
    static const char START[] = "(;FF[4]GM[4]CA[UTF-8]AP[Sente:";
    const char *text = output_first_words(head);
    while (!*text && text < head->bytes + head->length)
        text++;
    return strstr(text, "XT[version=") || ascii_starts_with(text, START) ||
           ascii_starts_with(START, text) || (unsigned char)*text >= 0xFE;
}

static bool is_results(const char *path, const Buffer *head)
{
    (void)path;
    return *output_first_words(head) == '{' && strstr(buffer_text(head), "\"scheduled\":");
}

static bool is_page(const char *path, const Buffer *head)
{
    (void)path;
    return html_report_is_kind(head, HTML_TOURNAMENT);
}

static bool is_pgn(const char *path, const Buffer *head)
{
    return *output_first_words(head) == '[' && strstr(buffer_text(head), "[Result \"") &&
           !is_tournament_file(path, PGN_FILE);
}

static bool is_messages(const char *path, const Buffer *head)
{
    (void)path;
    return ascii_starts_with(output_first_words(head), "-----") &&
           strstr(buffer_text(head), "Game ID: ");
}

const OutputKind RESULTS_KIND = {"a tournament's results", .recognises = is_results};
const OutputKind OWN_PGN_KIND = {"a tournament's PGN", .magic = "[Event \"sente-arena\"]"};
const OutputKind PAGE_KIND = {"a tournament's report", .recognises = is_page};
const OutputKind TRANSCRIPT_KIND = {"a transcript", .magic = TRANSCRIPT_SIGNATURE};
const OutputKind INPUT_KIND = {"the input of a transcript", .magic = "START "};
static const OutputKind GAMES_KIND = {"a file of games played by sente-arena",
                                      .recognises = is_games};
static const OutputKind PGN_KIND = {"a PGN file outside a tournament's folder",
                                    .recognises = is_pgn};
static const OutputKind MESSAGES_KIND = {"a file of engines' messages", .recognises = is_messages};

const char *path_in_folder(Buffer *path, const char *folder, const char *name)
{
    buffer_printf(path, "%s/%s", folder ? folder : ".", name);
    return buffer_text(path);
}

enum {
    GAMES,
    RESULTS,
    OWN_PGN,
    PAGE,
    FOLDER_FILES,
    LOG = FOLDER_FILES,
    SGF,
    PGN,
    MESSAGES,
    SAMPLES,
    FILES
};

static bool refuse_stranger(const char *path, Error *error)
{
    return error_set(error, "will not replace %s: it is not this tournament's; choose another -out",
                     path);
}

/* Without games.sgf beside them, even files of our own kinds are another tournament's. */
static bool check_unused(const char *folder, const OutputFile *files, Error *error)
{
    for (int i = 0; i < FOLDER_FILES; i++)
        if (file_kind(files[i].path) == FILE_PLAIN)
            return refuse_stranger(files[i].path, error);
    Buffer forfeits = {0};
    PathList list = {0};
    bool is_unused = file_kind(path_in_folder(&forfeits, folder, FORFEITS_FOLDER)) == FILE_ABSENT ||
                     path_list_add_folder(&list, buffer_text(&forfeits), error);
    for (int i = 0; is_unused && i < list.count; i++)
        if (ascii_starts_with(list.paths[i] + forfeits.length, "/game-"))
            is_unused = refuse_stranger(list.paths[i], error);
    path_list_free(&list);
    buffer_free(&forfeits);
    return is_unused;
}

static const char *unless_same(const char *path, const char *own)
{
    return path && own && system_is_same_place(path, own) ? NULL : path;
}

bool output_paths_check(OutputPaths *paths, const char *input, Error *error)
{
    if ((paths->folder && !folder_create(paths->folder, error)) ||
        (paths->psq && !folder_create(paths->psq, error)))
        return false;
    static const char *const NAMES[] = {GAMES_FILE, RESULTS_FILE, PGN_FILE, PAGE_FILE, LOG_FILE};
    OutputFile files[FILES] = {[GAMES] = {NULL, &GAMES_KIND, true},
                               [RESULTS] = {NULL, &RESULTS_KIND, false},
                               [OWN_PGN] = {NULL, &OWN_PGN_KIND, false},
                               [PAGE] = {NULL, &PAGE_KIND, false},
                               [LOG] = {NULL, &TRANSCRIPT_KIND, true}};
    Buffer texts[LOG + 1] = {0};
    for (int i = 0; i <= LOG; i++)
        if (i == LOG ? paths->logs : paths->folder != NULL)
            files[i].path = path_in_folder(&texts[i], paths->folder, NAMES[i]);
    paths->sgf = unless_same(paths->sgf, files[GAMES].path);
    paths->pgn = unless_same(paths->pgn, files[OWN_PGN].path);
    files[SGF] = (OutputFile){paths->sgf, &SGF_COLLECTION_KIND, true};
    files[PGN] = (OutputFile){paths->pgn, &PGN_KIND, true};
    files[MESSAGES] = (OutputFile){paths->messages, &MESSAGES_KIND, true};
    files[SAMPLES] = (OutputFile){paths->samples, &SAMPLE_KINDS[paths->sample_format], true};

    const bool is_free = outputs_check(files, FILES, &input, 1, error) &&
                         (!paths->folder || file_kind(files[GAMES].path) != FILE_ABSENT ||
                          check_unused(paths->folder, files, error));
    for (int i = 0; i <= LOG; i++)
        buffer_free(&texts[i]);
    return is_free;
}
