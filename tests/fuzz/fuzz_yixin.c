/* Any bytes as a Yixin-Board game. What reads must survive being written as SGF. */
#include "protocol/formats/yixin.h"
#include "tests/fuzz/readers.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    read_in_format(&YIXIN_FORMAT, data, size);
    return 0;
}
