/* Any bytes as a binary .pos. What reads must survive being written as SGF. */
#include "protocol/formats/binary_pos.h"
#include "tests/fuzz/readers.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    read_in_format(&BINARY_POS_FORMAT, data, size);
    return 0;
}
