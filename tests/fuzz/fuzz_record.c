/* Any bytes as a file of self-play records. One that reads must be safe to train on. */
#include "eval/network/checksum.h"
#include "eval/train/dataset.h"
#include "eval/train/record_file.h"
#include "tests/fuzz/readers.h"

enum { MOVE_COUNT_OFFSET = 10 };

/* No fuzzer guesses a checksum or a length, so make both fit. Returns the size, or 0. */
static size_t seal(const uint8_t *data, size_t size, uint8_t sealed[RECORD_MAX_BYTES])
{
    const size_t length = size / 4 * 4;
    if (length < RECORD_HEADER_BYTES || length + 4 > RECORD_MAX_BYTES)
        return 0;
    memcpy(sealed, data, length);
    const uint16_t move_count = (uint16_t)((length - RECORD_HEADER_BYTES) / 4);
    memcpy(sealed + MOVE_COUNT_OFFSET, &move_count, sizeof move_count);
    const uint32_t sum = checksum(sealed, length);
    memcpy(sealed + length, &sum, sizeof sum);
    return length + sizeof sum;
}

static void train_on(const Record *record)
{
    static Boards boards; /* Kept, because their tables take long to build. */
    Dataset dataset = {.boards = boards};
    require(dataset_add(&dataset, record, 0.5F));
    for (size_t i = 0; i < dataset.training.count; i++) {
        const Sample *sample = &dataset.training.items[i];
        require(sample->win_rate >= 0 && sample->win_rate <= 1);
        require(dataset_load(&dataset, sample, i > 0 ? sample - 1 : NULL, &dataset.boards));
    }
    boards = dataset.boards;
    dataset.boards = (Boards){0};
    dataset_free(&dataset);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t sealed[RECORD_MAX_BYTES];
    Buffer bytes = {0};
    buffer_add_bytes(&bytes, (const char *)data, size);
    buffer_add_bytes(&bytes, (const char *)sealed, seal(data, size, sealed));
    if (bytes.length > 0) {
        RecordFile records = {.file = fmemopen(bytes.bytes, bytes.length, "rb"), .path = "fuzz"};
        Record record;
        Error error;
        while (record_file_next(&records, &record))
            train_on(&record);
        require(records.damaged_bytes <= (int64_t)bytes.length);
        record_file_close(&records, &error);
    }
    buffer_free(&bytes);
    return 0;
}
