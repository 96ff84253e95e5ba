/* The files that `fit` writes: the weights, the checkpoint and the page of curves. */
#ifndef TOURNAMENTS_TRAINER_FIT_FILES_H
#define TOURNAMENTS_TRAINER_FIT_FILES_H

#include "engine/platform/buffer.h"
#include "engine/platform/error.h"
#include "eval/train/training.h"

/* All but the weights may be NULL. */
typedef struct {
    const char *weights, *checkpoint, *curves;
    Buffer own_checkpoint; /* The checkpoint's name, when the user gave none. */
} FitFiles;

bool fit_files_check(const FitFiles *files, char *const *records, int record_count, Error *error);

/* Without a named checkpoint, gives the run one beside its weights. The name comes from the run's
 * plan, so that no run meets another's. */
bool fit_files_name_checkpoint(FitFiles *files, Training *training, Error *error);

/* Does nothing when there is no checkpoint yet. */
bool fit_files_resume(const FitFiles *files, Training *training, Error *error);

/* The checkpoint and the curves. */
bool fit_files_save_progress(const FitFiles *files, Training *training, Error *error);

/* Saves the weights, and then removes a checkpoint that the user did not name. */
bool fit_files_finish(const FitFiles *files, const Training *training, Error *error);

#endif
