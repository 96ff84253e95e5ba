/* Any bytes as a self-play record. One that reads must be safe to train on. */
#include "eval/network/checksum.h"
#include "eval/train/dataset.h"
#include "tests/fuzz/readers.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Record record;
    size_t used = 0;
    record_decode(data, size, &record, &used);
    require(used <= size && (used > 0 || size == 0));

    /* No fuzzer guesses a checksum, so seal the bytes to reach what lies behind it. */
    uint8_t sealed[RECORD_MAX_BYTES];
    const size_t length = size / 4 * 4;
    if (length < RECORD_HEADER_BYTES || length + 4 > sizeof sealed)
        return 0;
    memcpy(sealed, data, length);
    const uint32_t sum = checksum(sealed, length);
    memcpy(sealed + length, &sum, sizeof sum);
    if (record_decode(sealed, length + 4, &record, &used) == RECORD_READ) {
        Dataset dataset = {0};
        require(dataset_add(&dataset, &record, 0.5F));
        dataset_free(&dataset);
    }
    return 0;
}
