#include "engine/solver/vcf.h"

#include "engine/platform/memory.h"
#include "engine/solver/line_shapes.h"
#include "engine/solver/zones.h"

#include <string.h>

enum {
    /* A stone adds at most eight cells to each of its lines. */
    MAX_LISTED = MAX_POINTS + MAX_POINTS / 2 * DIRECTION_COUNT * 8,
    /* Each level has two empty cells fewer than the one above. */
    MAX_STACKED = MAX_POINTS * (MAX_POINTS + 2) / 4,
    NARROW_TABLE_BYTES = 128 << 10, /* It stays in the second-level cache. */
    ALLOWANCE_BITS = 0xFF,
    MOST_JUMPS_TRIED = 1
};

/* The positions in which a search has failed. */
typedef struct {
    uint64_t *entries; /* A key's high bits, and the allowance with which it failed. */
    size_t size;
} Failures;

typedef struct {
    uint16_t cell;
    uint16_t older; /* The index that the cell had before. */
} Listed;

typedef struct {
    Shapes shapes;
    uint16_t cell;
    uint16_t promise;
    Blocks blocks;
} Four;

/* An attacker's turn. */
typedef struct {
    uint64_t key;
    Cell last; /* The attacker's previous four, or NO_CELL. */
    int allowance;
    Blocks forced; /* The answers to the defender's four, if it has one. */
    Four *fours;   /* Free room for this turn's moves and those below. */
} Turn;

struct Vcf {
    Purse *purse;
    Failures narrow, wide; /* For searches with no allowance, which are many, and for the rest. */
    uint64_t salt, salts_used;
    int64_t cut_count;

    Board *board;
    VcfQuery query;
    Failures *failures;
    uint64_t query_salt; /* Tells the failures of one kind of search from another's. */
    Cell first_move;

    /* Every cell that has been the attacker's four on the current line, the newest last. */
    int listed_count;
    Listed listed[MAX_LISTED];
    uint16_t newest_index[CELL_COUNT];
    uint16_t gathered[MAX_POINTS + 1];
    Four stack[MAX_STACKED];

    uint8_t nowhere[CELL_COUNT], everywhere[CELL_COUNT];
    uint8_t is_aligned[2 * CELL_COUNT]; /* By the difference of two cells, plus CELL_COUNT. */
};

static int play_turn(Vcf *vcf, const Turn *turn);

/* False when memory has run out. */
static bool failures_create(Failures *failures, size_t bytes)
{
    for (failures->size = 1; 2 * failures->size * sizeof *failures->entries <= bytes;)
        failures->size *= 2;
    failures->entries = memory_reserve(failures->size * sizeof *failures->entries);
    return failures->entries != NULL;
}

static void failures_destroy(Failures *failures)
{
    memory_release(failures->entries, failures->size * sizeof *failures->entries);
}

static uint64_t *failure_slot(const Vcf *vcf, uint64_t key)
{
    return &vcf->failures->entries[key & (vcf->failures->size - 1)];
}

static void list_cell(Vcf *vcf, Cell cell)
{
    vcf->listed[vcf->listed_count] = (Listed){(uint16_t)cell, vcf->newest_index[cell]};
    vcf->newest_index[cell] = (uint16_t)vcf->listed_count++;
}

static void unlist_down_to(Vcf *vcf, int count)
{
    while (vcf->listed_count > count) {
        const Listed listed = vcf->listed[--vcf->listed_count];
        vcf->newest_index[listed.cell] = listed.older;
    }
}

/* Lists the fours that the attacker's new stone, of these shapes, has made possible. */
static void list_new_fours(Vcf *vcf, Cell cell, Shapes shapes)
{
    const Board *const board = vcf->board;
    const Colour attacker = vcf->query.attacker;
    /* Even after the block, a four's own line may hold another. */
    Shapes fertile =
        shapes & in_every_direction(SHAPE_CLOSED_THREE | SHAPE_OPEN_THREE | SHAPE_FOUR);
    for (; fertile; fertile &= fertile - 1) {
        const Direction direction = first_direction(fertile);
        const Window window = board_window(board, cell, direction);
        if (window_shape(&board->patterns, window, 0, attacker) < SHAPE_CLOSED_THREE)
            continue;
        unsigned found = offsets_of_shape(board, window, attacker, SHAPE_FOUR);
        for (; found; found &= found - 1)
            list_cell(vcf, cell + (__builtin_ctz(found) - FIVE_REACH) * direction_step(direction));
    }
}

/* Notes what a win depends on: the attacker's cell, still empty, and the cells of its fives. */
static void note_winning_four(Vcf *vcf, Four four)
{
    CellSet *const zone = vcf->query.defences;
    const Colour attacker = vcf->query.attacker;
    if (!zone)
        return;
    cellset_add(zone, four.cell);
    if (is_suspect(vcf->board, attacker, four.shapes))
        zone_add_foul_changers(zone, vcf->board, WHITE, four.cell);
    Shapes lines = four.shapes & in_every_direction(SHAPE_FOUR);
    for (; lines; lines &= lines - 1) {
        const Direction direction = first_direction(lines);
        if (board_is_caro(vcf->board))
            zone_add_line(zone, vcf->board, four.cell, direction);
        else
            zone_add_shapes(zone, vcf->board, attacker, four.cell, direction, SHAPE_FIVE);
    }
}

/* Notes where the attacker's stone could have taken the force out of the defender's four. */
static void note_counter_four(Vcf *vcf, Cell block, Shapes shapes)
{
    Shapes lines = shapes & in_every_direction(SHAPE_FOUR);
    for (; lines && vcf->query.preparations; lines &= lines - 1)
        zone_add_line(vcf->query.preparations, vcf->board, block, first_direction(lines));
}

static void note_new_threes(Vcf *vcf, Four four)
{
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++)
        if (four.shapes >> (8 * direction) & 0xFF)
            zone_add_shapes(vcf->query.preparations, vcf->board, vcf->query.attacker, four.cell,
                            direction, SHAPE_CLOSED_THREE);
}

static bool has_failed(Vcf *vcf, const Turn *turn)
{
    const uint64_t entry = *failure_slot(vcf, turn->key);
    const bool is_known = (entry ^ turn->key ^ vcf->query_salt) <= ALLOWANCE_BITS;
    const int allowance = is_known ? (int)(entry & ALLOWANCE_BITS) : -1;
    vcf->cut_count += allowance >= turn->allowance && allowance != VCF_UNLIMITED;
    return allowance >= turn->allowance;
}

/* With the four on the board: the plies that the attacker needs after this block, or 0. */
static int play_block(Vcf *vcf, Turn next, Four four, Cell block)
{
    Board *const board = vcf->board;
    const VcfQuery *const query = &vcf->query;
    const Colour defender = opponent(query->attacker);
    const Shapes shapes = shapes_at(board, defender, block);
    if (is_suspect(board, defender, shapes)) {
        if (foul_test(board, block)) {
            if (query->defences)
                zone_add_foul_changers(query->defences, board, BLACK, block);
            return 1;
        }
        if (query->preparations)
            zone_add_foul_changers(query->preparations, board, WHITE, block);
    }
    if (shapes & in_every_direction(SHAPE_FOUR)) {
        note_counter_four(vcf, block, shapes);
        if (!is_unstoppable(shapes))
            next.forced = blocks_of(vcf->board, defender, block, shapes);
        else if (!query->preparations)
            return 0;
    }

    next.key ^= stone_hash(block, stone_of(defender));
    if (has_failed(vcf, &next))
        return 0;
    const int listed_count = vcf->listed_count;
    board_toggle_lines(board, block, stone_of(defender));
    list_new_fours(vcf, four.cell, four.shapes);
    if (query->preparations)
        note_new_threes(vcf, four);
    const int plies = is_unstoppable(shapes) ? 0 : play_turn(vcf, &next);
    unlist_down_to(vcf, listed_count);
    board_toggle_lines(board, block, stone_of(defender));

    if (plies && query->defences) {
        zone_add_four_makers(query->defences, board, defender, block);
        if (next.forced.count)
            zone_add_line(query->defences, board, block,
                          first_direction(shapes & in_every_direction(SHAPE_FOUR)));
    }
    return plies;
}

/* By cell: 1 where a four costs none of the allowance. */
static const uint8_t *free_cells(const Vcf *vcf, const Turn *turn)
{
    if (vcf->query.limits_length)
        return vcf->nowhere;
    const bool is_anywhere = turn->last == NO_CELL || turn->forced.count;
    return is_anywhere ? vcf->everywhere : vcf->is_aligned + CELL_COUNT - turn->last;
}

static int play_four(Vcf *vcf, const Turn *turn, Four four, Four *room)
{
    if (!purse_spend(vcf->purse, 2))
        return 0;
    const Stone stone = stone_of(vcf->query.attacker);
    const bool costs = turn->allowance != VCF_UNLIMITED && !free_cells(vcf, turn)[four.cell];
    const Turn next = {.key = turn->key ^ stone_hash(four.cell, stone),
                       .last = four.cell,
                       .allowance = turn->allowance - costs,
                       .fours = room};
    const Blocks blocks = four.blocks;
    board_toggle_lines(vcf->board, four.cell, stone);
    int plies = play_block(vcf, next, four, blocks.cells[0]);
    if (plies && blocks.count == 2) {
        const int other = play_block(vcf, next, four, blocks.cells[1]);
        plies = other && other < plies ? plies : other;
    }
    board_toggle_lines(vcf->board, four.cell, stone);
    if (board_is_caro(vcf->board) && vcf->query.preparations)
        zone_add_line(vcf->query.preparations, vcf->board, four.cell,
                      first_direction(four.shapes & in_every_direction(SHAPE_FOUR)));
    return plies ? plies + 2 : 0;
}

/* Adds the cell to the turn's moves, best first, if it is a legal four. */
static ALWAYS_INLINE int add_four(Vcf *vcf, const Turn *turn, Cell cell, int count)
{
    Board *const board = vcf->board;
    const Colour attacker = vcf->query.attacker;
    const Shapes shapes = shapes_at(board, attacker, cell);
    if (!(shapes & in_every_direction(SHAPE_FOUR | SHAPE_FOUL)))
        return count;
    if (is_suspect(board, attacker, shapes) && foul_test(board, cell)) {
        if (vcf->query.preparations)
            zone_add_foul_changers(vcf->query.preparations, board, BLACK, cell);
        return count;
    }
    /* The shapes' values rise with their strength, and their sum fits a byte. */
    const unsigned promise = is_unstoppable(shapes) ? UINT8_MAX : in_every_direction(shapes) >> 24;
    int at = count;
    for (; at > 0 && turn->fours[at - 1].promise < promise; at--)
        turn->fours[at] = turn->fours[at - 1];
    turn->fours[at] =
        (Four){.shapes = shapes, .cell = (uint16_t)cell, .promise = (uint16_t)promise};
    return count + 1;
}

static int gather_fours(Vcf *vcf, const Turn *turn)
{
    const uint8_t *const is_allowed = turn->allowance ? vcf->everywhere : free_cells(vcf, turn);
    uint16_t *const cells = vcf->gathered;
    int cell_count = 0, cut_count = 0;
    for (int i = 0; i < turn->forced.count; i++) {
        cells[cell_count] = (uint16_t)turn->forced.cells[i];
        cut_count += !is_allowed[cells[cell_count]];
        cell_count += is_allowed[cells[cell_count]];
    }
    for (int i = turn->forced.count ? 0 : vcf->listed_count; i-- > 0;) {
        const uint16_t cell = cells[cell_count] = vcf->listed[i].cell;
        const bool is_empty = board_stone(vcf->board, cell) == STONE_NONE;
        const int is_live = is_empty & (vcf->newest_index[cell] == i);
        cell_count += is_live & is_allowed[cell];
        cut_count += is_live & !is_allowed[cell];
    }
    vcf->cut_count += cut_count;
    int count = 0;
    for (int i = 0; i < cell_count; i++)
        count = add_four(vcf, turn, cells[i], count);
    return count;
}

static int win_with(Vcf *vcf, Four four, int plies)
{
    note_winning_four(vcf, four);
    vcf->first_move = four.cell;
    return plies;
}

/* Finds all the blocks first, so that the table's entries load side by side. */
static void prepare_blocks(Vcf *vcf, const Turn *turn, int count)
{
    const Colour attacker = vcf->query.attacker;
    for (Four *four = turn->fours; four < turn->fours + count; four++) {
        four->blocks = blocks_of(vcf->board, attacker, four->cell, four->shapes);
        const uint64_t key = turn->key ^ stone_hash(four->cell, stone_of(attacker)) ^
                             stone_hash(four->blocks.cells[0], stone_of(opponent(attacker)));
        __builtin_prefetch(failure_slot(vcf, key));
    }
}

static int play_turn(Vcf *vcf, const Turn *turn)
{
    const int64_t cut_count = vcf->cut_count;
    const int count = gather_fours(vcf, turn);
    if (count && is_unstoppable(turn->fours[0].shapes))
        return win_with(vcf, turn->fours[0], 3);
    prepare_blocks(vcf, turn, count);
    for (int i = 0; i < count; i++) {
        const int plies = play_four(vcf, turn, turn->fours[i], turn->fours + count);
        if (plies)
            return win_with(vcf, turn->fours[i], plies);
    }
    const int allowance = vcf->cut_count == cut_count ? VCF_UNLIMITED : turn->allowance;
    if (count && !vcf->purse->has_run_out)
        *failure_slot(vcf, turn->key) =
            ((turn->key ^ vcf->query_salt) & ~(uint64_t)ALLOWANCE_BITS) | (uint64_t)allowance;
    return 0;
}

static uint64_t new_salt(Vcf *vcf)
{
    return random_mix(++vcf->salts_used);
}

static void start_query(Vcf *vcf, Board *board, const VcfQuery *query)
{
    vcf->board = board;
    vcf->query = *query;
    /* Preparations come from visiting each failure, so earlier searches must not hide any. */
    vcf->query_salt = query->preparations    ? new_salt(vcf)
                      : query->limits_length ? ~vcf->salt
                                             : vcf->salt;
    vcf->failures = query->allowance ? &vcf->wide : &vcf->narrow;
    vcf->listed_count = 0;
    const Threats fours = THREAT_FOUR | THREAT_FOUL;
    if (board_all_threats(board, query->attacker) & fours) {
        CellList cells;
        board_list(board, query->attacker, fours, &cells);
        for (int i = 0; i < cells.count; i++)
            list_cell(vcf, cells.cells[i]);
    }
}

static int play_after_reply(Vcf *vcf, Turn *turn)
{
    if (!purse_spend(vcf->purse, 1))
        return 0;
    const Cell reply = vcf->query.reply;
    const Stone stone = stone_of(opponent(vcf->query.attacker));
    turn->key ^= stone_hash(reply, stone);
    board_toggle_lines(vcf->board, reply, stone);
    const int plies = has_failed(vcf, turn) ? 0 : play_turn(vcf, turn);
    board_toggle_lines(vcf->board, reply, stone);
    return plies;
}

int vcf_search(Vcf *vcf, Board *board, const VcfQuery *query)
{
    const Colour attacker = query->attacker;
    if (board_has_five(board, attacker)) {
        vcf->first_move = tactics_quick_win(board).move;
        return 1;
    }
    Turn turn = {.key = board_frame(board)->hash ^ -(uint64_t)attacker,
                 .allowance = query->allowance,
                 .fours = vcf->stack};
    if (board_has_five(board, opponent(attacker))) {
        turn.forced = tactics_blocks(board);
        if (turn.forced.count == 0)
            return 0;
    }
    start_query(vcf, board, query);
    if (query->preparations)
        zone_add_all_threes(query->preparations, board, attacker);
    if (query->reply)
        return play_after_reply(vcf, &turn);
    return has_failed(vcf, &turn) ? 0 : play_turn(vcf, &turn);
}

int vcf_solve(Vcf *vcf, Board *board, bool wants_shortest)
{
    VcfQuery query = {.attacker = board->to_move, .limits_length = wants_shortest};
    for (;; query.allowance++) {
        if (!wants_shortest && query.allowance > MOST_JUMPS_TRIED)
            query.allowance = VCF_UNLIMITED;
        const int64_t cut_count = vcf->cut_count;
        const int plies = vcf_search(vcf, board, &query);
        if (plies || vcf->cut_count == cut_count || vcf->purse->has_run_out)
            return plies;
    }
}

Cell vcf_first_move(const Vcf *vcf)
{
    return vcf->first_move;
}

void vcf_forget(Vcf *vcf)
{
    vcf->salt = new_salt(vcf);
}

Vcf *vcf_create(size_t table_bytes, Purse *purse)
{
    Vcf *const vcf = memory_reserve(sizeof *vcf);
    if (!vcf)
        return NULL;
    vcf->purse = purse;
    memset(vcf->everywhere, 1, sizeof vcf->everywhere);
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++)
        for (int offset = -FIVE_REACH; offset <= FIVE_REACH; offset++)
            vcf->is_aligned[CELL_COUNT + offset * direction_step(direction)] = 1;
    if (failures_create(&vcf->narrow, NARROW_TABLE_BYTES) &&
        failures_create(&vcf->wide, table_bytes))
        return vcf;
    vcf_destroy(vcf);
    return NULL;
}

void vcf_destroy(Vcf *vcf)
{
    if (!vcf)
        return;
    failures_destroy(&vcf->narrow);
    failures_destroy(&vcf->wide);
    memory_release(vcf, sizeof *vcf);
}
