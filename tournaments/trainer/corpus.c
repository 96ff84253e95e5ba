#include "tournaments/trainer/corpus.h"

#include "engine/platform/key_map.h"
#include "eval/train/record_file.h"
#include "protocol/formats/names.h"
#include "protocol/terminal/terminal.h"

#include <inttypes.h>

typedef struct {
    Corpus *corpus;
    const CorpusRequest *request;
    KeyMap seen;
} Reading;

static Rule network_rule(Rule rule)
{
    return rule == RULE_CARO6 ? RULE_CARO : rule;
}

static bool take_game(Reading *reading, const Record *record, const char *path, Error *error)
{
    Corpus *const corpus = reading->corpus;
    const CorpusRequest *const request = reading->request;
    if (!key_map_reserve(&reading->seen))
        return error_set(error, "%s: out of memory", path);
    const bool is_repeat = (*key_map_at(&reading->seen, record_game_key(record)))++ > 0;
    corpus->repeats += is_repeat && !record_is_branch(record);
    if (is_repeat && !request->takes_repeats)
        return true;
    if (network_rule(record->rule) != network_rule(request->rule)) {
        if (!request->takes_other_rules)
            return error_set(
                error,
                "%s: has games of %s, but the weights are for %s; change --rule, or give "
                "--mix-rules to train on them all",
                path, rule_name(record->rule), rule_name(request->rule));
        corpus->other_rule_games += !record_is_branch(record);
    }
    return dataset_add(&corpus->dataset, record, request->lookahead) ||
           error_set(error, "%s: out of memory", path);
}

static bool read_file(Reading *reading, const char *path, Error *error)
{
    RecordFile records;
    if (!record_file_open(&records, path, error))
        return false;
    Record record;
    bool is_sound = true;
    while (is_sound && record_file_next(&records, &record))
        is_sound = take_game(reading, &record, path, error);
    if (!record_file_close(&records, error))
        return false;
    if (records.damaged_bytes > 0)
        terminal_print_line(stderr, "%s: skipped %" PRId64 " damaged bytes", path,
                            records.damaged_bytes);
    return is_sound;
}

bool corpus_read(Corpus *corpus, const CorpusRequest *request, Error *error)
{
    Reading reading = {.corpus = corpus, .request = request};
    bool is_sound = true;
    for (int i = 0; i < request->path_count && is_sound; i++)
        is_sound = read_file(&reading, request->paths[i], error);
    key_map_free(&reading.seen);
    return is_sound;
}
