/* Any bytes as a PlayOK game. What reads must survive being written as SGF. */
#include "protocol/formats/playok.h"
#include "tests/fuzz/readers.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    read_in_format(&PLAYOK_FORMAT, data, size);
    return 0;
}
