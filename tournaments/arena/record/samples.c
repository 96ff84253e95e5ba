#include "tournaments/arena/record/samples.h"

#include "protocol/formats/ascii.h"
#include "protocol/formats/pos.h"
#include "tournaments/arena/statistics/tally.h"

/* A binary sample is words of 16 bits, the low byte first. From the lowest bit, the first holds
 * the result, the count of stones and the board's size, and the second the rule and the move. The
 * stones follow. The move has its colour above its cell. */
enum { COUNT_SHIFT = 2, SIZE_SHIFT = 11, MOVE_SHIFT = 3, COLUMN_SHIFT = 5, COLOUR_SHIFT = 10 };

static bool is_csv(const char *path, const Buffer *head)
{
    (void)path;
    const char *cursor = output_first_words(head);
    Point point;
    while (cell_scan(&cursor, &point)) {
    }
    return ascii_scan_letter(&cursor, ',') && cell_scan(&cursor, &point) &&
           ascii_scan_letter(&cursor, ',') && ascii_is_digit(*cursor);
}

static int word_at(const Buffer *bytes, size_t index)
{
    const unsigned char *word = (const unsigned char *)bytes->bytes + 2 * index;
    return word[0] | word[1] << 8;
}

/* The format has no signature, but every sample's cells must lie on its board. */
static bool is_binary(const char *path, const Buffer *head)
{
    (void)path;
    const size_t words = head->length / 2;
    size_t next = 0;
    while (next < words) {
        const int first = word_at(head, next++);
        const int size = first >> SIZE_SHIFT;
        const int count = first % (1 << SIZE_SHIFT) >> COUNT_SHIFT;
        if (size < MIN_SIDE || size > MAX_SIDE || first % (1 << COUNT_SHIFT) > GAME_WON)
            return false;
        for (int i = 0; i <= count; i++, next++) {
            const int cell = next < words ? word_at(head, next) >> (i == 0 ? MOVE_SHIFT : 0) : 0;
            if (cell % (1 << COLOUR_SHIFT) >> COLUMN_SHIFT >= size ||
                cell % (1 << COLUMN_SHIFT) >= size)
                return false;
        }
    }
    return 2 * next == head->length || head->length == OUTPUT_HEAD_BYTES;
}

const OutputKind SAMPLE_KINDS[2] = {
    [SAMPLES_CSV] = {"a file of samples in the csv format", .recognises = is_csv},
    [SAMPLES_BINARY] = {"a file of samples in the bin format", .recognises = is_binary}};

static void add_word(Buffer *out, int word)
{
    buffer_add_bytes(out, (const char[]){(char)(word & 0xFF), (char)(word >> 8)}, 2);
}

static int pack(Point point)
{
    return point.x << COLUMN_SHIFT | point.y;
}

static void write_sample(Buffer *out, SampleFormat format, const Game *game, int move)
{
    const Position *position = &game->position;
    const Point *points = position->moves.points;
    const bool has_won = game->result == result_won_by(position_mover(position, move));
    const int result = game->result == RESULT_DRAW ? GAME_DRAWN : has_won ? GAME_WON : GAME_LOST;
    if (format == SAMPLES_CSV) {
        buffer_printf(out, "%s,%s,%d\n", pos_text(points, move).text, cell_name(points[move]).text,
                      result);
        return;
    }
    add_word(out, result | move << COUNT_SHIFT | position->grid.width << SIZE_SHIFT);
    const int played = pack(points[move]) | (position_mover(position, move) == WHITE)
                                                << COLOUR_SHIFT;
    add_word(out, rule_number(position->rule) | played << MOVE_SHIFT);
    for (int i = 0; i < move; i++)
        add_word(out, pack(points[i]));
}

void sampler_write(Sampler *sampler, Buffer *out, const PlayedGame *played)
{
    const Game *game = &played->game;
    const int end = game->position.moves.count - (game_outcome(game).ending == END_FOUL);
    for (int move = game->opening_length; move < end; move++)
        if (random_unit(&sampler->random) < sampler->share && played->forfeit == FORFEIT_NONE)
            write_sample(out, sampler->format, game, move);
}
