#include "tests/unit/support/self_played.h"

#include "protocol/formats/evaluators.h"
#include "tests/unit/support/samples.h"
#include "tournaments/trainer/selfplay_game.h"

Records self_played_with_branches(Rule rule, uint64_t seed)
{
    Selfplayer *const selfplayer =
        selfplayer_create(&(PlayerSettings){.table_bytes = 1 << 16}, evaluators_built_in());
    SelfplayGame game = {0};
    assert_true(selfplay_game(selfplayer, &(SelfplayRecipe){rule, 15, 13, 60}, seed, &game));
    selfplayer_destroy(selfplayer);

    Records records = {0};
    int capacity = 0;
    for (size_t start = 0, used = 0; start < game.bytes.length; start += used) {
        records.items = array_grow(records.items, records.count, &capacity, sizeof(Record));
        Record *const record = &records.items[records.count++];
        *record = (Record){0};
        assert_int_equal(record_decode((uint8_t *)game.bytes.bytes + start,
                                       game.bytes.length - start, record, &used),
                         RECORD_READ);
    }
    buffer_free(&game.bytes);
    return records;
}

Record self_played(Rule rule, uint64_t seed)
{
    const Records records = self_played_with_branches(rule, seed);
    const Record game = records.items ? records.items[records.count - 1] : (Record){0};
    free(records.items);
    return game;
}
