#include "tournaments/trainer/fit_files.h"

#include "engine/platform/memory.h"
#include "eval/network/checksum.h"
#include "protocol/formats/output.h"
#include "tournaments/trainer/curves.h"

#include <inttypes.h>

static const OutputKind WEIGHTS_KIND = {"a weights file", .magic = WEIGHTS_MAGIC};
static const OutputKind CHECKPOINT_KIND = {"a checkpoint", .magic = CHECKPOINT_MAGIC};

bool fit_files_check(const FitFiles *files, char *const *records, int record_count, Error *error)
{
    const OutputFile outputs[] = {{.path = files->weights, .kind = &WEIGHTS_KIND},
                                  {.path = files->checkpoint, .kind = &CHECKPOINT_KIND},
                                  {.path = files->curves, .kind = &CURVES_KIND}};
    return outputs_check(outputs, sizeof outputs / sizeof *outputs, (const char *const *)records,
                         record_count, error);
}

bool fit_files_name_checkpoint(FitFiles *files, Training *training, Error *error)
{
    if (files->checkpoint || file_kind(files->weights) == FILE_STREAM)
        return true;
    const Plan *const plan = &training_checkpoint(training)->plan;
    buffer_printf(&files->own_checkpoint, "%s.%08" PRIx32 ".checkpoint", files->weights,
                  checksum(plan, sizeof *plan));
    files->checkpoint = buffer_text(&files->own_checkpoint);
    return fit_files_check(files, NULL, 0, error);
}

bool fit_files_resume(const FitFiles *files, Training *training, Error *error)
{
    if (!file_has_contents(files->checkpoint))
        return true;
    Buffer saved = {0};
    const bool is_resumed = file_read_start(files->checkpoint, SIZE_MAX, &saved, error) &&
                            (training_resume(training, saved.bytes, saved.length, error) ||
                             error_prefix(error, "cannot resume from %s", files->checkpoint));
    buffer_free(&saved);
    return is_resumed;
}

static bool save_bytes(const char *path, const OutputKind *kind, const void *bytes, size_t size,
                       Error *error)
{
    const Buffer content = {.bytes = (char *)bytes, .length = size};
    return output_save(&(OutputFile){.path = path, .kind = kind}, &content, error);
}

bool fit_files_save_progress(const FitFiles *files, Training *training, Error *error)
{
    const Checkpoint *const run = training_checkpoint(training);
    if (!save_bytes(files->checkpoint, &CHECKPOINT_KIND, run, sizeof *run, error))
        return false;
    if (run->point_count == 0)
        return true;
    Buffer page = {0};
    curves_write_page(&page, run);
    const bool is_saved =
        output_save(&(OutputFile){.path = files->curves, .kind = &CURVES_KIND}, &page, error);
    buffer_free(&page);
    return is_saved;
}

bool fit_files_finish(const FitFiles *files, const Training *training, Error *error)
{
    Weights *const weights = memory_reserve(sizeof *weights);
    if (!weights)
        return error_set(error, "out of memory");
    model_export(training_model(training), weights);
    const bool is_saved =
        save_bytes(files->weights, &WEIGHTS_KIND, weights, sizeof *weights, error);
    weights_free(weights);
    if (is_saved && files->own_checkpoint.length > 0)
        system_remove(files->checkpoint);
    return is_saved;
}
