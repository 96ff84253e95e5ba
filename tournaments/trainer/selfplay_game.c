#include "tournaments/trainer/selfplay_game.h"

#include "engine/board/tactics.h"
#include "engine/game/game.h"
#include "engine/platform/interrupt.h"
#include "engine/player/limits.h"
#include "tournaments/trainer/balanced_opening.h"
#include "tournaments/trainer/leaf_sampler.h"

enum { DRAW_STONES = 200, DECIDED_PLIES = 5, OPENING_NODES = 500, OPENING_MARGIN = 170 };

/* A dead draw is long and teaches little, so most are cut short. */
enum { LEVEL_STONES = 80, LEVEL_MOVES = 10, LEVEL_SCORE = 60, GAMES_PER_WHOLE_DRAW = 4 };

/* A search mostly evaluates positions that follow several second-rate moves, where the network errs
 * twice as much as in a game. A branch starts at one, and may have a branch of its own, since a
 * long search strays further than self-play's. */
enum { BRANCH_SEARCHES = 3, DEEPEST_BRANCH = 3, BRANCH_SCORE = 650, MOST_BRANCH_STONES = 150 };
enum { EARLY_BRANCH_PERCENT = 67, LATE_BRANCH_PERCENT = 28, LATE_STONES = 60 };

/* A quarter of all searches follow a score of 98% or more, which a deep one seldom changes. */
enum { LOPSIDED_SCORE = 800, LOPSIDED_SHARE = 4 };

struct Selfplayer {
    Player *player;
    Board *board;
    LeafSampler sampler; /* Its generator makes all of a game's choices. */
};

/* A game or a branch, as it is played. */
typedef struct {
    Game game;
    Record record;
    int nesting; /* 0 for the game, 1 for its branches, and so on. */
    int searches;
} Line;

/* The game, and the branches that lead from it to the one in play. */
typedef struct {
    Selfplayer *selfplayer;
    int64_t nodes;
    Line lines[1 + DEEPEST_BRANCH];
    int open_count;
    SelfplayGame *out;
} Play;

Selfplayer *selfplayer_create(const PlayerSettings *settings, EvaluatorSource source)
{
    Selfplayer *const selfplayer = calloc(1, sizeof *selfplayer);
    if (!selfplayer) {
        source.release(source.weights);
        return NULL;
    }
    selfplayer->player = player_create(settings, leaf_sampler_start(&selfplayer->sampler, source));
    selfplayer->board = board_create(cpu_chosen_simd());
    if (selfplayer->player && selfplayer->board)
        return selfplayer;
    selfplayer_destroy(selfplayer);
    return NULL;
}

void selfplayer_destroy(Selfplayer *selfplayer)
{
    if (!selfplayer)
        return;
    player_destroy(selfplayer->player);
    board_destroy(selfplayer->board);
    free(selfplayer);
}

static void open_line(Play *play, const Position *position, uint32_t id)
{
    const int nesting = play->open_count++;
    Line *const line = &play->lines[nesting];
    *line = (Line){.game = {.position = *position, .draw_after = DRAW_STONES},
                   .record = {.rule = position->rule,
                              .width = position->grid.width,
                              .height = position->grid.height,
                              .result = nesting > 0 ? RECORD_BRANCH : RECORD_DRAWN,
                              .id = id,
                              .opening_count = position->moves.count,
                              .move_count = position->moves.count},
                   .nesting = nesting};
    for (int i = 0; i < position->moves.count; i++)
        line->record.moves[i].played = position->moves.points[i];
}

static void close_line(Play *play)
{
    const Record *const record = &play->lines[--play->open_count].record;
    uint8_t bytes[RECORD_MAX_BYTES];
    buffer_add_bytes(&play->out->bytes, (char *)bytes, record_encode(record, bytes));
    play->out->positions += record->move_count - record->opening_count;
    play->out->result = record->result;
}

static int last_score(const Record *record)
{
    return record->moves[record->move_count - 1].score;
}

static bool is_dead_draw(const Record *record)
{
    if (record->move_count < LEVEL_STONES || record->id / 256 % GAMES_PER_WHOLE_DRAW == 0)
        return false;
    for (int i = record->move_count - LEVEL_MOVES; i < record->move_count; i++)
        if (abs(record->moves[i].score) > LEVEL_SCORE)
            return false;
    return true;
}

static bool is_finished(const Line *line)
{
    const Record *const record = &line->record;
    if (game_is_over(&line->game))
        return true;
    if (record_is_branch(record))
        return line->searches == BRANCH_SEARCHES || score_is_mate(last_score(record));
    return record->result != RECORD_DRAWN || is_dead_draw(record);
}

static void add_move(Line *line, Point move, int score)
{
    Record *const record = &line->record;
    if (!record_is_branch(record) && score_is_mate(score) &&
        score_mate_plies(score) <= DECIDED_PLIES) {
        const bool black_wins = score_is_win(score) == (line->game.position.to_move == BLACK);
        record->result = black_wins ? RECORD_BLACK_WON : RECORD_WHITE_WON;
    }
    record->moves[record->move_count++] = (RecordMove){move, move, score};
    game_play(&line->game, move, 0);
}

/* Nothing is learnt where a four must be blocked, so the block takes the four's score unsearched.
 */
static bool add_only_block(Line *line, Board *board)
{
    if (line->searches == 0 || score_is_mate(last_score(&line->record)))
        return false;
    board_load(board, &line->game.position);
    if (!board_has_five(board, opponent(board->to_move)))
        return false;
    const Blocks blocks = tactics_blocks(board);
    if (blocks.count == 1)
        add_move(line, cell_point(blocks.cells[0]), -last_score(&line->record));
    return blocks.count == 1;
}

static bool wants_branch(const Line *line, LeafSampler *sampler, int score)
{
    const int stones = line->record.move_count;
    if (line->nesting == DEEPEST_BRANCH || (line->nesting > 0 && line->searches > 0) ||
        abs(score) > BRANCH_SCORE || sampler->line.count == 0 ||
        stones + sampler->line.count > MOST_BRANCH_STONES)
        return false;
    return random_below(&sampler->random, 100) <
           (stones < LATE_STONES ? EARLY_BRANCH_PERCENT : LATE_BRANCH_PERCENT);
}

static Limits limits_for(const Play *play, const Line *line)
{
    const bool is_lopsided = line->searches > 0 && abs(last_score(&line->record)) > LOPSIDED_SCORE;
    return limits_part((Limits){.nodes = play->nodes}, is_lopsided ? LOPSIDED_SHARE : 1);
}

static bool search_move(Play *play, Line *line)
{
    const SearchRequest request = {.limits = limits_for(play, line), .is_analysis = true};
    SearchResult result;
    if (interrupt_is_pending() ||
        !player_think(play->selfplayer->player, &line->game.position, &request, &result))
        return false;
    const Variation *const best = &result.variations[0];
    LeafSampler *const sampler = &play->selfplayer->sampler;
    if (wants_branch(line, sampler, best->score)) {
        Position leaf = line->game.position;
        for (int i = 0; i < sampler->line.count; i++)
            position_play(&leaf, sampler->line.points[i]);
        open_line(play, &leaf, line->record.id);
    }
    line->searches++;
    add_move(line, best->line.points[0], best->score);
    return true;
}

bool selfplay_game(Selfplayer *selfplayer, const SelfplayRecipe *recipe, uint64_t seed,
                   SelfplayGame *game)
{
    /* Fights in the open are the hardest to judge, and where most games are lost. */
    const OpeningRecipe opening = {.rule = recipe->rule,
                                   .width = recipe->width,
                                   .height = recipe->height,
                                   .fewest_stones = 1,
                                   .most_stones = 9,
                                   .nodes = OPENING_NODES,
                                   .margin = OPENING_MARGIN,
                                   .prefers_centre = true};
    Position position;
    selfplayer->sampler.random = (Random){seed};
    player_forget(selfplayer->player);
    if (!balanced_opening(selfplayer->player, &selfplayer->sampler.random, &opening, &position))
        return false;

    buffer_clear(&game->bytes);
    game->positions = 0;
    Play play = {.selfplayer = selfplayer, .nodes = recipe->nodes, .out = game};
    open_line(&play, &position, selfplay_game_id(seed));
    while (play.open_count > 0) {
        Line *const line = &play.lines[play.open_count - 1];
        if (is_finished(line))
            close_line(&play);
        else if (!add_only_block(line, selfplayer->board) && !search_move(&play, line))
            return false;
    }
    return !game->bytes.has_failed;
}
