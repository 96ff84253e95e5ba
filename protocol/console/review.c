/* `sente review`: the win rate move by move, with mistakes and missed wins. */
#include "engine/player/review.h"
#include "engine/platform/minmax.h"
#include "engine/platform/utf8.h"
#include "protocol/console/commands.h"
#include "protocol/console/database.h"
#include "protocol/console/inputs.h"
#include "protocol/console/output_kinds.h"
#include "protocol/console/review_habits.h"
#include "protocol/console/review_sgf.h"
#include "protocol/formats/appraisal.h"
#include "protocol/formats/ascii.h"
#include "protocol/formats/html_report.h"
#include "protocol/formats/json.h"
#include "protocol/formats/names.h"
#include "protocol/formats/pos.h"
#include "protocol/formats/review_words.h"
#include "protocol/formats/sgf_seal.h"
#include "protocol/formats/sgf_write.h"
#include "protocol/terminal/terminal.h"

enum { BAR_WIDTH = 10 };

typedef struct {
    Options options;
    Limits limits;
    OutputFile html, sgf;
    Database database;
    bool has_opening;
    int64_t opening_length;
    Player *player;
    Buffer page, games;
    Habits habits;
    GameReview review;
} Reviewer;

/* From 0 to 1, after the move with this index. */
static double review_black_win_rate(const GameReview *review, int index)
{
    const double rate = shown_win_rate(review->moves[index].score);
    return position_mover(&review->game.position, index) == BLACK ? rate : 1 - rate;
}

static void write_move_json(Buffer *out, const GameReview *review, int index, const Input *input)
{
    const Position *game = &review->game.position;
    const MoveReview *move = &review->moves[index];
    Json json = {.out = out};
    json_begin_object(&json, NULL);
    json_text(&json, "source", input->source);
    json_integer(&json, "number", index + 1);
    json_text(&json, "colour", position_mover(game, index) == BLACK ? "black" : "white");
    json_cell(&json, "move", game->moves.points[index]);
    json_number(&json, "win_rate", shown_win_rate(move->score), 4);
    json_number(&json, "black_win_rate", review_black_win_rate(review, index), 4);
    json_text(&json, "verdict", grade_name(move->grade));
    json_cell(&json, "best", move->best.line.points[0]);
    json_number(&json, "best_win_rate", shown_win_rate(move->best.score), 4);
    json_cells(&json, "line", move->best.line.points, move->best.line.count);
    if (move->theme != THEME_NONE)
        json_text(&json, "fault", theme_name(move->theme));
    if (move->loses_by_force)
        json_cells(&json, "refutation", move->reply.points, move->reply.count);
    json_end_object(&json);
}

static void write_title(Buffer *out, const GameReview *review, const Input *input)
{
    enum { MAX_SOURCE_BYTES = 200 };
    const Game *game = &review->game;
    char source[MAX_SOURCE_BYTES + 1];
    utf8_copy_line(source, sizeof source, input->source);
    buffer_printf(out, "%s: ", source);
    if (game->names[BLACK][0] && game->names[WHITE][0])
        buffer_printf(out, "%s (Black) against %s, ", game->names[BLACK], game->names[WHITE]);
    buffer_printf(out, "%s, %s", board_phrase(game->position.rule, &game->position.grid).text,
                  result_name(game->result));
    if (review->first > 0)
        buffer_printf(out, " (interrupted: reviewed from move %d on)", review->first + 1);
}

static void write_move_text(Buffer *out, const GameReview *review, int index)
{
    const Position *game = &review->game.position;
    const MoveReview *move = &review->moves[index];
    buffer_printf(
        out, "%3d  %s %-3s  %6s  ", index + 1, colour_name(position_mover(game, index)),
        cell_name(game->moves.points[index]).text,
        score_phrase(position_mover(game, index) == BLACK ? move->score : -move->score).text);
    const long filled = lround(BAR_WIDTH * review_black_win_rate(review, index));
    for (int i = 0; i < BAR_WIDTH; i++)
        buffer_add_char(out, i < filled ? '#' : '-');
    const Advice advice = review_advice(review, index);
    if (move->grade != GRADE_GOOD)
        buffer_printf(out, "  %s%s%s", grade_name(move->grade), advice.has_mark ? ": " : "",
                      advice.text);
    buffer_add_char(out, '\n');
}

static void write_summary(Buffer *out, const GameReview *review, Colour colour)
{
    int counts[GRADE_COUNT] = {0};
    for (int i = review->first; i < review->game.position.moves.count; i++)
        counts[review->moves[i].grade] += position_mover(&review->game.position, i) == colour;
    buffer_printf(
        out, "%s: best moves %d, inaccuracies %d, mistakes %d, blunders %d, missed wins %d\n",
        colour_name(colour), counts[GRADE_BEST], counts[GRADE_INACCURACY], counts[GRADE_MISTAKE],
        counts[GRADE_BLUNDER] + counts[GRADE_FORBIDDEN], counts[GRADE_MISSED_WIN]);
}

/* The last move that turned an open game into a proven loss. */
static void write_losing_move(Buffer *out, const GameReview *review)
{
    const Position *game = &review->game.position;
    int index = game->moves.count - 1;
    while (index >= review->first && !review->moves[index].loses_by_force)
        index--;
    if (index < review->first || review->moves[index].reply.count == 0)
        return;
    const MoveList *reply = &review->moves[index].reply;
    buffer_printf(out, "Move %d, %s's %s, lost by force: %s\n", index + 1,
                  colour_name(position_mover(game, index)),
                  cell_name(game->moves.points[index]).text,
                  pos_spaced_text(reply->points, reply->count).text);
}

static void write_text(Buffer *out, const GameReview *review, const char *title, const Input *input)
{
    buffer_printf(out, "%s%s\n\n  #  Move       Black's win rate    Verdict\n",
                  input->number > 1 ? "\n" : "", title);
    for (int i = review->first; i < review->game.position.moves.count; i++)
        write_move_text(out, review, i);
    buffer_add_char(out, '\n');
    write_losing_move(out, review);
    write_summary(out, review, BLACK);
    write_summary(out, review, WHITE);
}

static void write_judged_move(Json *json, const GameReview *review, int index)
{
    const MoveReview *move = &review->moves[index];
    const Advice advice = review_advice(review, index);
    json_begin_object(json, NULL);
    json_integer(json, "number", index + 1);
    json_number(json, "black_win_rate", review_black_win_rate(review, index), 3);
    json_text(json, "score", score_phrase(move->score).text);
    json_text(json, "verdict", grade_name(move->grade));
    json_bool(json, "is_fault", grade_is_fault(move->grade));
    if (advice.has_mark) {
        json_text(json, "advice", advice.text);
        json_cell(json, "better", advice.mark);
    }
    json_end_object(json);
}

/* Adds a line of data for protocol/web/review.js. */
static void add_to_page(Buffer *page, const GameReview *review, const char *title)
{
    Json json = {.out = page};
    json_begin_object(&json, NULL);
    html_report_add_game(&json, &review->game, title);
    json_begin_list(&json, "judged");
    for (int i = review->first; i < review->game.position.moves.count; i++)
        write_judged_move(&json, review, i);
    json_end_list(&json);
    json_end_object(&json);
}

static bool save_page(const Buffer *page, const OutputFile *output, Error *error)
{
    Buffer out = {0};
    html_report_write(&out, HTML_REVIEW, "Game review", page);
    const bool is_saved = output_save(output, &out, error);
    buffer_free(&out);
    return is_saved;
}

static void show_progress(void *progress, int moves_done)
{
    progress_update(progress, moves_done, NULL);
}

static bool review_input(void *context, const Input *input, Buffer *out, Error *error)
{
    Reviewer *reviewer = context;
    GameReview *review = &reviewer->review;
    if (input->game->position.moves.count == 0)
        return error_set(error, "no moves to review; `sente analyze` takes a bare position");
    Game game = *input->game;
    if (!options_apply_opening(&reviewer->options, &game, error))
        return false;
    if (reviewer->has_opening)
        game.opening_length = min_int((int)reviewer->opening_length, game.position.moves.count);
    const GameOutcome outcome = game_outcome(&game);
    if (outcome.verdict != VERDICT_CONTINUES || game.result == RESULT_NONE)
        game_note_outcome(&game);
    progress_start(input->progress, "moves", 0, outcome.move_count);
    if (!review_game(reviewer->player, &game, reviewer->limits, input->stop, show_progress,
                     input->progress, review))
        return error_set(error, "out of memory");
    if (review->first == review->game.position.moves.count)
        return error_set(error, "no move was reviewed");

    Buffer title = {0};
    write_title(&title, review, input);
    for (int i = review->first; reviewer->options.is_json && i < review->game.position.moves.count;
         i++)
        write_move_json(out, review, i, input);
    if (!reviewer->options.is_json)
        write_text(out, review, buffer_text(&title), input);
    if (reviewer->html.path)
        add_to_page(&reviewer->page, review, buffer_text(&title));
    buffer_free(&title);
    return (habits_add(&reviewer->habits, review, input->source) &&
            (!reviewer->sgf.path ||
             review_sgf_write(&reviewer->games, review, &game, input->tree))) ||
           error_set(error, "out of memory");
}

static bool save_games(Reviewer *reviewer, Error *error)
{
    if (!reviewer->sgf.path)
        return true;
    sgf_seal(&reviewer->games);
    return review_sgf_check_notes_stay(reviewer->sgf.path, &reviewer->games, error) &&
           output_save(&reviewer->sgf, &reviewer->games, error);
}

static ExitStatus review_all(const Invocation *invocation, Reviewer *reviewer)
{
    InputTally tally;
    Error error;
    ExitStatus status =
        inputs_answer(invocation, &reviewer->options, review_input, reviewer, &tally);
    Buffer habits = {0};
    if (tally.answered > 1)
        habits_write(&habits, &reviewer->habits);
    terminal_print(reviewer->options.is_json ? stderr : stdout, &habits);
    if (tally.answered > 0 && !save_page(&reviewer->page, &reviewer->html, &error))
        status = invocation_fail(invocation, "%s", error.message);
    if (tally.answered > 0 && !save_games(reviewer, &error))
        status = invocation_fail(invocation, "%s", error.message);
    buffer_free(&habits);
    buffer_free(&reviewer->page);
    buffer_free(&reviewer->games);
    habits_free(&reviewer->habits);
    return status;
}

static bool check_outputs(const Invocation *invocation, Reviewer *reviewer, Error *error)
{
    reviewer->html.kind = &OUTPUT_REVIEW;
    reviewer->sgf.kind = &OUTPUT_REVIEWED_SGF;
    const OutputFile all[] = {
        reviewer->html, reviewer->sgf, {reviewer->database.path, &OUTPUT_STORE, true}};
    return inputs_check_output(invocation, &reviewer->html, error) &&
           inputs_check_output(invocation, &reviewer->sgf, error) &&
           outputs_check(all, sizeof all / sizeof *all, NULL, 0, error);
}

static bool read_opening(const char *text, Reviewer *reviewer, Error *error)
{
    reviewer->has_opening = text && ascii_parse_integer(text, &reviewer->opening_length);
    if (!reviewer->has_opening)
        return options_set_opening(&reviewer->options, text, error);
    return (reviewer->opening_length >= 0 && reviewer->opening_length <= MAX_POINTS) ||
           error_set(error, "--opening needs a rule, or a number from 0 to %d", MAX_POINTS);
}

static ExitStatus run(Invocation *invocation, Reviewer *reviewer)
{
    const char *opening = NULL;
    const Flag flags[] = {
        {"--html", "FILE", "also write a page with the curve and a board",
         .text = &reviewer->html.path},
        {"--sgf", "FILE", "also write the games with verdicts and better lines",
         .text = &reviewer->sgf.path},
        database_flag(&reviewer->database),
        {"--opening", "N|RULE", "the first N stones were given, or an opening rule placed them",
         .text = &opening},
        {0},
    };
    ExitStatus status;
    if (!options_parse(invocation, flags, &reviewer->options, &status))
        return status;
    Error cause;
    if (!read_opening(opening, reviewer, &cause))
        return invocation_misuse(invocation, "%s", cause.message);
    const char *html_path = reviewer->html.path;
    if (html_path && (ascii_ends_with(html_path, ".psq") || ascii_ends_with(html_path, ".sgf")))
        return invocation_misuse(invocation, "--html names the page to write, not a game: %s",
                                 html_path);

    Error error;
    if (reviewer->sgf.path && !sgf_check_name(reviewer->sgf.path, &error))
        return invocation_misuse(invocation, "%s", error.message);
    if (!check_outputs(invocation, reviewer, &error))
        return invocation_fail(invocation, "%s", error.message);

    Options *options = &reviewer->options;
    options->uses_variations = reviewer->sgf.path != NULL;
    reviewer->limits = options_node_limits(options, REVIEW_DEFAULT_NODES);
    reviewer->player =
        options_create_analyst(options, review_longest_look(reviewer->limits), &error);
    status = reviewer->player && database_open(&reviewer->database, STORE_WRITE, options,
                                               reviewer->player, &error)
                 ? review_all(invocation, reviewer)
                 : invocation_fail(invocation, "%s", error.message);
    player_destroy(reviewer->player);
    return database_close(&reviewer->database, invocation, status);
}

ExitStatus command_review(Invocation *invocation)
{
    Reviewer *reviewer = calloc(1, sizeof *reviewer);
    const ExitStatus status =
        reviewer ? run(invocation, reviewer) : invocation_fail(invocation, "out of memory");
    free(reviewer);
    return status;
}
