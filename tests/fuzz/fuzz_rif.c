/* Any bytes as a RenjuNet database. What reads must survive being written as SGF. */
#include "protocol/formats/rif.h"
#include "tests/fuzz/readers.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    read_in_format(&RIF_FORMAT, data, size);
    return 0;
}
