/* Reads files of records into a dataset: each game once, and of the rule that is trained. */
#ifndef TOURNAMENTS_TRAINER_CORPUS_H
#define TOURNAMENTS_TRAINER_CORPUS_H

#include "engine/platform/error.h"
#include "eval/train/dataset.h"

typedef struct {
    char *const *paths;
    int path_count;
    Rule rule;
    float lookahead;
    bool takes_other_rules, takes_repeats;
} CorpusRequest;

/* Start from all zeros, and free the dataset. */
typedef struct {
    Dataset dataset;
    int64_t repeats;          /* Games that had come before, move for move and score for score. */
    int64_t other_rule_games; /* Both caro rules count as one. */
} Corpus;

/* Tells stderr of damage that it skips. */
bool corpus_read(Corpus *corpus, const CorpusRequest *request, Error *error);

#endif
