#include "eval/train/dataset.h"

#include "engine/score.h"
#include "engine/search/horizon.h"
#include "engine/search/params.h"

enum { GAMES_PER_HELD_OUT = 32 };

static Board *load_position(Boards *boards, const Position *position)
{
    Board **const board = &boards->by_rule[position->rule];
    if (!*board)
        *board = board_create(cpu_chosen_simd());
    if (*board)
        board_load(*board, position);
    return *board;
}

void boards_free(Boards *boards)
{
    for (int rule = 0; rule < RULE_COUNT; rule++)
        board_destroy(boards->by_rule[rule]);
    *boards = (Boards){0};
}

Board *dataset_load(const Dataset *dataset, const Sample *sample, const Sample *previous,
                    Boards *boards)
{
    if (previous && previous->first_move == sample->first_move && previous->ply <= sample->ply) {
        Board *const board = boards->by_rule[sample->rule];
        for (int ply = previous->ply; ply < sample->ply; ply++)
            board_make(board, dataset->moves[sample->first_move + ply]);
        return board;
    }
    Position position;
    position_start(&position, (Rule)sample->rule, sample->width, sample->height);
    for (int ply = 0; ply < sample->ply; ply++)
        position_play(&position, cell_point(dataset->moves[sample->first_move + ply]));
    return load_position(boards, &position);
}

/* The array with room for one more game, or NULL. */
static void *with_room(void *items, size_t item_size, size_t count, size_t *capacity)
{
    if (count + MAX_POINTS <= *capacity)
        return items;
    const size_t larger = *capacity + *capacity / 2 + MAX_POINTS;
    void *const moved = realloc(items, larger * item_size);
    if (moved)
        *capacity = larger;
    return moved;
}

static void find_targets(const Record *record, float lookahead, float *targets)
{
    const float black_result = (float)record->result / RECORD_BLACK_WON;
    float next = record->move_count % 2 == BLACK ? black_result : 1 - black_result;
    for (int ply = record->move_count - 1; ply >= record->opening_count; ply--) {
        const RecordMove move = record->moves[ply];
        const float own = (float)score_logistic(move.score, SCORE_PER_LOGIT);
        /* A proof needs no support. Version 1 has detours, after which a game says nothing of the
         * best move. */
        const bool stands_alone = score_is_mate(move.score) ||
                                  !point_equals(move.played, move.best) ||
                                  (record_is_branch(record) && ply == record->move_count - 1);
        next = targets[ply] = stands_alone ? own : own + lookahead * (1 - next - own);
    }
}

/* A search finds these wins itself. A network that allowed for them would overrate every attack
 * that has fours but no win. */
static bool is_won_by_fours(Board *board, int score)
{
    return score_is_win(score) &&
           horizon_win(board, params_for(board->rule).horizon_fours, NULL).plies;
}

bool dataset_add(Dataset *dataset, const Record *record, float lookahead)
{
    Samples *const samples =
        record->id % GAMES_PER_HELD_OUT == 0 ? &dataset->held_out : &dataset->training;
    Sample *const items =
        with_room(samples->items, sizeof *items, samples->count, &samples->capacity);
    samples->items = items ? items : samples->items;
    uint16_t *const moves =
        with_room(dataset->moves, sizeof *moves, dataset->move_count, &dataset->move_capacity);
    dataset->moves = moves ? moves : dataset->moves;
    Position start;
    position_start(&start, record->rule, record->width, record->height);
    Board *const board = load_position(&dataset->boards, &start);
    if (!items || !moves || !board || dataset->move_count > UINT32_MAX)
        return false;

    float targets[MAX_POINTS];
    find_targets(record, lookahead, targets);
    const uint32_t first_move = (uint32_t)dataset->move_count;
    for (int ply = 0; ply < record->move_count; ply++) {
        const RecordMove move = record->moves[ply];
        if (ply >= record->opening_count && !tactics_is_forced(board))
            items[samples->count++] = (Sample){
                .first_move = first_move,
                .win_rate = targets[ply],
                .ply = (uint16_t)ply,
                .best = (uint16_t)(score_is_loss(move.score) ? NO_CELL : cell_of(move.best)),
                .rule = (uint8_t)record->rule,
                .width = (uint8_t)record->width,
                .height = (uint8_t)record->height,
                .teaches_value = !is_won_by_fours(board, move.score)};
        moves[dataset->move_count++] = (uint16_t)cell_of(move.played);
        board_make(board, cell_of(move.played));
    }
    dataset->games += !record_is_branch(record);
    dataset->fingerprint =
        (uint32_t)random_mix(dataset->fingerprint ^ board_frame(board)->hash ^ record->id);
    return true;
}

void dataset_free(Dataset *dataset)
{
    free(dataset->training.items);
    free(dataset->held_out.items);
    free(dataset->moves);
    boards_free(&dataset->boards);
    *dataset = (Dataset){0};
}
