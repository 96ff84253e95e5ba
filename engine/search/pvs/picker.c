#include "engine/search/pvs/picker.h"

#if CPU_X86_64
#include <immintrin.h>
#endif

enum { NO_KEY = 0, PRIOR_BIAS = 1 << 16 };

static int32_t largest_below_scalar(const int32_t *keys, int count, int32_t limit)
{
    int32_t largest = NO_KEY;
    for (int i = 0; i < count; i++)
        largest = max_int(largest, keys[i] < limit ? keys[i] : NO_KEY);
    return largest;
}

#if CPU_X86_64
/* Reads whole vectors, so the keys are padded with NO_KEY. */
TARGET_AVX2 static int32_t largest_below_avx2(const int32_t *keys, int count, int32_t limit)
{
    const __m256i limits = _mm256_set1_epi32(limit);
    __m256i largest = _mm256_setzero_si256();
    for (int i = 0; i < count; i += KEY_LANES) {
        const __m256i some = _mm256_loadu_si256((const __m256i *)&keys[i]);
        largest = _mm256_max_epi32(largest, some & _mm256_cmpgt_epi32(limits, some));
    }
    __m128i half =
        _mm_max_epi32(_mm256_castsi256_si128(largest), _mm256_extracti128_si256(largest, 1));
    half = _mm_max_epi32(half, _mm_shuffle_epi32(half, 0x4E));
    return _mm_cvtsi128_si32(_mm_max_epi32(half, _mm_shuffle_epi32(half, 0xB1)));
}
#endif

static int32_t next_key(const Picker *picker)
{
#if CPU_X86_64
    if (picker->worker->board->simd >= SIMD_AVX2)
        return largest_below_avx2(picker->keys, picker->count, picker->last_key);
#endif
    return largest_below_scalar(picker->keys, picker->count, picker->last_key);
}

/* Makes these the moves to hand out, with what the search has learned added to their priors. */
static void offer(Picker *picker, const uint16_t *cells, const int16_t *priors, int count)
{
    const Worker *const worker = picker->worker;
    const Board *const board = worker->board;
    const Params *const params = &worker->shared->params;
    const int16_t *const success =
        worker->history.success[board->to_move][picker->defences != NULL];
    const Cell counter = worker->history.counter_moves[board->to_move][board_last_move(board)];
    const Cell killer = worker->killers[board->ply];
    for (int i = 0; i < count; i++) {
        const Cell cell = cells[i];
        const int prior = PRIOR_BIAS + priors[i] +
                          success[cell] * params->history_weight / HISTORY_LIMIT +
                          (cell == counter ? params->counter_move_bonus : 0) +
                          (cell == killer ? params->killer_bonus : 0);
        picker->keys[i] = prior * CELL_COUNT + cell;
    }
    for (int i = 0; i < KEY_LANES; i++)
        picker->keys[count + i] = NO_KEY;
    picker->count = count;
    picker->last_key = INT32_MAX;
}

static CellSet likely_moves(const Picker *picker)
{
    if (picker->defences)
        return *picker->defences;
    CellSet near;
    tactics_candidates(picker->worker->board, &near);
    return near;
}

static void ask_priors(const Picker *picker, const CellSet *set, CellList *moves, int16_t *priors)
{
    const Worker *const worker = picker->worker;
    if (picker->defences)
        cellset_list(set, moves);
    else
        board_list_many(worker->board, set, moves);
    /* Priors only compare moves, so an only defence needs none. */
    if (picker->defences && moves->count <= 1)
        priors[0] = 0;
    else
        worker->evaluator->priors(worker->evaluator, worker->board, moves, priors);
}

static void offer_shortlist(Picker *picker)
{
    Shortlists *const lists = &picker->worker->shortlists;
    const uint64_t key = board_key(picker->worker->board);
    Shortlist *const list = shortlists_slot(lists, key);
    if (list->tag != shortlists_tag(lists, key)) {
        const CellSet likely = likely_moves(picker);
        CellList moves;
        int16_t priors[PRIORS_WITH_ROOM];
        ask_priors(picker, &likely, &moves, priors);
        shortlist_choose(list, &moves, priors, picker->worker->board->simd);
        list->tag = shortlists_tag(lists, key);
    }
    picker->ceiling = list->ceiling;
    offer(picker, list->cells, list->priors, list->count);
}

/* Asks for the priors of all the likely moves, so that they compare with the shortlist's. */
static void offer_omitted(Picker *picker)
{
    CellSet omitted = likely_moves(picker);
    CellList moves;
    int16_t priors[PRIORS_WITH_ROOM];
    ask_priors(picker, &omitted, &moves, priors);
    for (int i = 0; i < picker->count; i++)
        cellset_remove(&omitted, picker->keys[i] % CELL_COUNT);
    int count = 0;
    for (int i = 0; i < moves.count; i++) {
        moves.cells[count] = moves.cells[i];
        priors[count] = priors[i];
        count += cellset_has(&omitted, moves.cells[i]);
    }
    offer(picker, moves.cells, priors, count);
}

static void offer_far(Picker *picker)
{
    const Board *const board = picker->worker->board;
    CellSet far = board->empty;
    cellset_subtract(&far, &board_frame(board)->near);
    CellList moves;
    int16_t priors[PRIORS_WITH_ROOM];
    ask_priors(picker, &far, &moves, priors);
    offer(picker, moves.cells, priors, moves.count);
}

/* False when no later batch can have a move within the gap. */
static bool offer_more(Picker *picker, int widest_gap)
{
    if (picker->stage == STAGE_SHORTLIST && picker->ceiling != NONE_OMITTED) {
        if (picker->best_prior - (PRIOR_BIAS + picker->ceiling) > widest_gap)
            return false;
        offer_omitted(picker);
        picker->stage = STAGE_OMITTED;
        return true;
    }
    if (picker->stage == STAGE_FAR || picker->defences || widest_gap != ANY_GAP)
        return false;
    offer_far(picker);
    picker->stage = STAGE_FAR;
    return true;
}

void picker_start(Picker *picker, Worker *worker, const CellSet *defences, Cell table_move)
{
    Board *const board = worker->board;
    const bool is_playable =
        defences ? cellset_has(defences, table_move)
                 : board_is_empty(board, table_move) && !foul_at(board, board->to_move, table_move);
    picker->worker = worker;
    picker->defences = defences;
    picker->table_move = is_playable ? table_move : NO_CELL;
    picker->stage = is_playable ? STAGE_TABLE_MOVE : STAGE_SHORTLIST;
    picker->best_prior = 0;
    offer_shortlist(picker);
}

int picker_spread(const Picker *picker)
{
    /* By the gap, in quarters of a logit. */
    static const uint16_t ODDS[] = {256, 199, 155, 121, 94, 73, 57, 44, 35, 27, 21,
                                    16,  13,  10,  8,   6,  5,  4,  3,  2,  2,  0};
    enum { GAPS = sizeof ODDS / sizeof *ODDS, KEY_STEP = PRIOR_PER_LOGIT / 4 * CELL_COUNT };
    enum { ONE = 32 };
    _Static_assert((int)LOG_SCALE == PRIOR_PER_LOGIT, "a logarithm is a prior");
    const int32_t best = next_key(picker);
    int total = 0;
    for (int i = 0; i < picker->count; i++)
        total += ODDS[min_int((best - picker->keys[i] + KEY_STEP / 2) / KEY_STEP, GAPS - 1)];
    /* A shortlist is empty if too many moves tie for first place. */
    if (total == 0)
        return WIDEST_SPREAD;
    const int16_t *const logarithms = picker->worker->shared->logarithms;
    const int ratio = min_int(total * ONE / ODDS[0], MAX_POINTS);
    return min_int(logarithms[ratio] - logarithms[ONE], WIDEST_SPREAD);
}

Pick picker_next(Picker *picker, int widest_gap)
{
    if (picker->stage == STAGE_TABLE_MOVE) {
        picker->stage = STAGE_REORDER;
        return (Pick){picker->table_move, 0};
    }
    /* The search of the table's move has changed the history. */
    if (picker->stage == STAGE_REORDER) {
        offer_shortlist(picker);
        picker->stage = STAGE_SHORTLIST;
    }
    for (;;) {
        const int32_t key = next_key(picker);
        if (key == NO_KEY) {
            if (!offer_more(picker, widest_gap))
                return (Pick){NO_CELL, 0};
            continue;
        }
        picker->last_key = key;
        picker->best_prior = max_int(picker->best_prior, key / CELL_COUNT);
        const int gap = picker->best_prior - key / CELL_COUNT;
        if (gap > widest_gap)
            return (Pick){NO_CELL, 0};
        if (key % CELL_COUNT != picker->table_move)
            return (Pick){key % CELL_COUNT, gap};
    }
}
