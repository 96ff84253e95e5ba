/* Any bytes as a proof. Each one that reads is checked. */
#include "engine/platform/clock.h"
#include "engine/solver/checker.h"
#include "protocol/formats/proof_sgf.h"
#include "tests/fuzz/readers.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { PATIENCE_US = 20000 };
    GameFile file;
    SgfTree tree = {0};
    GameTree proof = {0};
    Error error;
    open_bytes(&file, "fuzz.sgf", data, size);
    if (sgf_read_tree(file.reading.reader, &tree, &error) == READ_OK &&
        proof_sgf_read(&tree, &file.reading.defaults, &proof, &error))
        require(checker_check(&proof, clock_now_us() + PATIENCE_US).node < proof.count);
    tree_free(&proof);
    sgf_tree_free(&tree);
    game_file_close(&file);
    return 0;
}
