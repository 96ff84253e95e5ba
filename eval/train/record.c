#include "eval/train/record.h"

#include "engine/platform/minmax.h"
#include "engine/score.h"
#include "eval/network/checksum.h"

/* Stored as it lies in memory: little-endian, without padding. */
typedef struct {
    char magic[4];
    uint8_t version, rule, width, height, result, opening_count;
    uint16_t move_count;
    uint32_t id;
} Header;
_Static_assert(sizeof(Header) == RECORD_HEADER_BYTES, "the header must have no padding");

static const char MAGIC[4] = {'S', 'n', 't', 'G'};

/* A move is one word: 9 bits for the point played, 9 for the best, and 14 for the score. */
enum { POINT_BITS = 9, SCORE_BIAS = 1 << 13, STORED_MATE = SCORE_BIAS - 1 };
enum { MATE_SHIFT = SCORE_MATE - STORED_MATE, STORED_MATE_MIN = SCORE_MATE_MIN - MATE_SHIFT };

static uint32_t pack_point(Point point)
{
    return (uint32_t)(point.y * MAX_SIDE + point.x);
}

static Point unpack_point(uint32_t bits)
{
    const int index = (int)(bits % (1 << POINT_BITS));
    return (Point){index % MAX_SIDE, index / MAX_SIDE};
}

static uint32_t pack_move(RecordMove move)
{
    const int size = score_is_mate(move.score) ? abs(move.score) - MATE_SHIFT
                                               : min_int(abs(move.score), SCORE_ESTIMATE_MAX);
    const uint32_t score = (uint32_t)(SCORE_BIAS + (move.score < 0 ? -size : size));
    return pack_point(move.played) | pack_point(move.best) << POINT_BITS | score << 2 * POINT_BITS;
}

static RecordMove unpack_move(uint32_t word)
{
    const int stored = (int)(word >> 2 * POINT_BITS) - SCORE_BIAS;
    const int size =
        abs(stored) < STORED_MATE_MIN ? abs(stored) : min_int(abs(stored) + MATE_SHIFT, SCORE_MATE);
    return (RecordMove){unpack_point(word), unpack_point(word >> POINT_BITS),
                        stored < 0 ? -size : size};
}

size_t record_encode(const Record *record, uint8_t bytes[RECORD_MAX_BYTES])
{
    Header header = {.version = RECORD_VERSION,
                     .rule = (uint8_t)record->rule,
                     .width = (uint8_t)record->width,
                     .height = (uint8_t)record->height,
                     .result = (uint8_t)record->result,
                     .opening_count = (uint8_t)record->opening_count,
                     .move_count = (uint16_t)record->move_count,
                     .id = record->id};
    memcpy(header.magic, MAGIC, sizeof MAGIC);
    memcpy(bytes, &header, sizeof header);
    size_t size = sizeof header;
    for (int i = 0; i < record->move_count; i++, size += sizeof(uint32_t)) {
        const uint32_t word = pack_move(record->moves[i]);
        memcpy(bytes + size, &word, sizeof word);
    }
    const uint32_t sum = checksum(bytes, size);
    memcpy(bytes + size, &sum, sizeof sum);
    return size + sizeof sum;
}

static bool is_side(int side)
{
    return side >= MIN_SIDE && side <= MAX_SIDE;
}

/* Readers replay games without checking them again. */
static bool is_playable(const Record *record)
{
    Grid grid = {.width = record->width, .height = record->height};
    for (int i = 0; i < record->move_count; i++) {
        const RecordMove move = record->moves[i];
        if (grid_at(&grid, move.played) != STONE_NONE ||
            (i >= record->opening_count && grid_at(&grid, move.best) != STONE_NONE))
            return false;
        grid_set(&grid, move.played, STONE_BLACK);
    }
    return true;
}

bool record_may_start(const uint8_t *bytes, size_t size)
{
    return memcmp(bytes, MAGIC, size < sizeof MAGIC ? size : sizeof MAGIC) == 0;
}

static RecordStatus decode_whole(const uint8_t *bytes, size_t size, Record *record, size_t *used)
{
    Header header;
    if (size < sizeof header || !record_may_start(bytes, size))
        return RECORD_DAMAGED;
    memcpy(&header, bytes, sizeof header);
    const size_t checked = sizeof header + header.move_count * sizeof(uint32_t);
    uint32_t sum = 0;
    if (header.move_count > MAX_POINTS || size < checked + sizeof sum)
        return RECORD_DAMAGED;
    memcpy(&sum, bytes + checked, sizeof sum);
    if (sum != checksum(bytes, checked))
        return RECORD_DAMAGED;
    if (header.version < 1 || header.version > RECORD_VERSION)
        return RECORD_OTHER_VERSION;
    if (header.rule >= RULE_COUNT || header.result > RECORD_BRANCH || !is_side(header.width) ||
        !is_side(header.height) || header.opening_count > header.move_count)
        return RECORD_DAMAGED;

    record->rule = (Rule)header.rule;
    record->width = header.width;
    record->height = header.height;
    record->result = (RecordResult)header.result;
    record->id = header.id;
    record->opening_count = header.opening_count;
    record->move_count = header.move_count;
    for (int i = 0; i < record->move_count; i++) {
        uint32_t word = 0;
        memcpy(&word, bytes + sizeof header + (size_t)i * sizeof word, sizeof word);
        record->moves[i] = unpack_move(word);
    }
    *used = checked + sizeof sum;
    return is_playable(record) ? RECORD_READ : RECORD_DAMAGED;
}

RecordStatus record_decode(const uint8_t *bytes, size_t size, Record *record, size_t *used)
{
    const RecordStatus status = decode_whole(bytes, size, record, used);
    if (status != RECORD_READ) {
        const uint8_t *const next = size > 1 ? memchr(bytes + 1, MAGIC[0], size - 1) : NULL;
        *used = next ? (size_t)(next - bytes) : size;
    }
    return status;
}
