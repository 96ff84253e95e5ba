#include "protocol/formats/output.h"

#include "protocol/formats/ascii.h"

#include <errno.h>
#include <string.h>

const char *output_first_words(const Buffer *head)
{
    static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
    const char *text = buffer_text(head);
    return ascii_skip_spaces(text + (ascii_starts_with(text, BYTE_ORDER_MARK) ? 3 : 0));
}

static bool is_of_kind(const OutputFile *output, const Buffer *head)
{
    const char *const magic = output->kind->magic;
    return magic ? strncmp(output_first_words(head), magic, strlen(magic)) == 0
                 : output->kind->recognises(output->path, head);
}

static bool check_kind(const OutputFile *output, Error *error)
{
    const FileKind kind = file_kind(output->path);
    if (kind == FILE_FOLDER)
        return error_set(error, "cannot write %s: it is a folder", output->path);
    if (kind != FILE_PLAIN)
        return true;
    Buffer head = {0};
    const bool is_free =
        file_read_start(output->path, OUTPUT_HEAD_BYTES, &head, error) &&
        (head.length == 0 || is_of_kind(output, &head) ||
         error_set(error, "will not %s %s: it is not %s",
                   output->is_appended ? "add to" : "replace", output->path, output->kind->name));
    buffer_free(&head);
    return is_free;
}

static bool check_writable(const OutputFile *output, Error *error)
{
    if (!output->is_appended || file_kind(output->path) == FILE_ABSENT)
        return file_can_save(output->path, error);
    return system_can_write(output->path) || error_cannot(error, "write", output->path, errno);
}

static bool collides(const char *path, const char *other)
{
    return other && file_kind(path) != FILE_STREAM && system_is_same_place(path, other);
}

bool outputs_check(const OutputFile *outputs, int count, const char *const *inputs, int input_count,
                   Error *error)
{
    for (int i = 0; i < count; i++) {
        const char *const path = outputs[i].path;
        if (!path)
            continue;
        if (!*path)
            return error_set(error, "the name for %s is empty", outputs[i].kind->name);
        for (int input = 0; input < input_count; input++)
            if (collides(path, inputs[input]))
                return error_set(error, "will not write %s: it is also an input", path);
        for (int other = 0; other < i; other++)
            if (collides(path, outputs[other].path))
                return error_set(error, "will not write %s: it is named for two outputs", path);
        if (!check_kind(&outputs[i], error) || !check_writable(&outputs[i], error))
            return false;
    }
    return true;
}

bool output_save(const OutputFile *output, const Buffer *content, Error *error)
{
    return !output->path || (check_kind(output, error) && file_save(output->path, content, error));
}

bool output_open(const OutputFile *output, Journal *journal, Error *error)
{
    const OutputFile appended = {output->path, output->kind, true};
    return !output->path ||
           (check_kind(&appended, error) && journal_open(journal, output->path, error));
}
