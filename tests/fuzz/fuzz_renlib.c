/* Any bytes as a RenLib library. What reads must survive being written as SGF. */
#include "protocol/formats/renlib.h"
#include "tests/fuzz/readers.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    read_in_format(&RENLIB_FORMAT, data, size);
    return 0;
}
