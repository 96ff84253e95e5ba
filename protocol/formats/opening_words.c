#include "protocol/formats/opening_words.h"

#include "engine/game/twins.h"
#include "protocol/formats/ascii.h"
#include "protocol/formats/names.h"
#include "protocol/formats/pos.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char *name, *title, *summary;
} RULES[OPENING_RULE_COUNT] = {
    [OPENING_FREE] = {"none", "no opening rule", "Black and White take turns from the start."},
    [OPENING_SWAP2] = {"swap2", "Swap2",
                       "The opener places three stones. The other player takes a colour, or adds "
                       "two stones and lets the opener take one."},
    [OPENING_SWAP] = {"swap", "Swap",
                      "The opener places three stones, and the other player takes a colour."},
    [OPENING_SWAP1] = {"swap1", "Swap1",
                       "The opener places one stone, and the other player takes a colour."},
    [OPENING_PRO] = {"pro", "Pro",
                     "Stone 1 goes on the centre, and stone 3 outside the central 5x5."},
    [OPENING_LONG_PRO] = {"longpro", "Long Pro",
                          "Stone 1 goes on the centre, and stone 3 outside the central 7x7."},
    [OPENING_RIF] = {"rif", "RIF",
                     "The opener places three stones, and the other player may swap. White places "
                     "stone 4. Black offers two fifth moves, and White keeps one."},
    [OPENING_YAMAGUCHI] = {"yamaguchi", "Yamaguchi",
                           "The opener places three stones and declares a number, and the other "
                           "player may swap. White places stone 4. Black offers that many fifth "
                           "moves, and White keeps one."},
    [OPENING_SOOSYRV] = {"soosyrv", "Soosyrv-8",
                         "The opener places three stones, and the other player may swap. White "
                         "places stone 4 and declares a number, and Black may swap. Black offers "
                         "that many fifth moves, and White keeps one."},
    [OPENING_TARAGUCHI] = {"taraguchi", "Taraguchi-10",
                           "After each of the first five stones the other player may swap. In "
                           "place of stone 5, Black may offer ten fifth moves, and White keeps "
                           "one."},
};

const char *opening_rule_name(OpeningRule rule)
{
    return RULES[rule].name;
}

const char *opening_rule_title(OpeningRule rule)
{
    return RULES[rule].title;
}

const char *opening_rule_summary(OpeningRule rule)
{
    return RULES[rule].summary;
}

static void add(OpeningWords *words, const char *format, ...) PRINTF_LIKE(2, 3);

static void add(OpeningWords *words, const char *format, ...)
{
    const size_t length = strlen(words->text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(words->text + length, sizeof words->text - length, format, arguments);
    va_end(arguments);
}

static OpeningWords letters_and_digits(const char *text)
{
    OpeningWords kept = {0};
    for (size_t length = 0; *text && length + 1 < sizeof kept.text; text++)
        if (ascii_is_letter(*text) || ascii_is_digit(*text))
            kept.text[length++] = ascii_lower(*text);
    return kept;
}

bool opening_rule_parse(const char *text, OpeningRule *rule, Error *error)
{
    /* The third letter from the end of Soosyrv is also written o, or o with a tilde. */
    static const char *const SOOSYRV[] = {"soosorv", "soosorv8", "soosrv", "soosrv8"};
    const OpeningWords typed = letters_and_digits(text);
    const char *name = typed.text;
    for (size_t i = 0; i < sizeof SOOSYRV / sizeof *SOOSYRV; i++)
        if (strcmp(name, SOOSYRV[i]) == 0)
            name = RULES[OPENING_SOOSYRV].name;
    for (int i = 0; i < OPENING_RULE_COUNT; i++) {
        if (strcmp(name, RULES[i].name) == 0 ||
            strcmp(name, letters_and_digits(RULES[i].title).text) == 0) {
            *rule = (OpeningRule)i;
            return true;
        }
    }
    return error_set(error, "unknown opening rule '%.40s': use " OPENING_RULE_NAMES, text);
}

static const char CHOICE_LETTERS[] = {
    [CHOICE_STAY] = '-', [CHOICE_SWAP] = 'R', [CHOICE_ADD_STONES] = 'A', '\0'};

OpeningNotes opening_notes_parse(const char *rule, const char *swaps)
{
    static const char *const GAMES[] = {"gomoku", "renju"};
    OpeningNotes notes = {0};
    Error unknown;
    for (size_t i = 0; i < sizeof GAMES / sizeof *GAMES; i++)
        if (ascii_starts_with(rule, GAMES[i]))
            rule += strlen(GAMES[i]);
    opening_rule_parse(rule, &notes.rule, &unknown);
    for (swaps = ascii_skip_spaces(swaps); *swaps && notes.choice_count < MAX_OPENING_CHOICES;) {
        const char *letter = strchr(CHOICE_LETTERS, *swaps++);
        if (!letter)
            break;
        notes.choices[notes.choice_count++] = (Choice)(letter - CHOICE_LETTERS);
    }
    return notes;
}

OpeningWords opening_swaps_text(const OpeningNotes *notes)
{
    OpeningWords words = {0};
    for (int i = 0; i < notes->choice_count; i++)
        words.text[i] = CHOICE_LETTERS[notes->choices[i]];
    return words;
}

bool opening_rule_check_size(OpeningRule rule, int width, int height, Error *error)
{
    const int side = opening_least_side(rule);
    return (width >= side && height >= side) ||
           error_set(error, "%s needs a board of at least %dx%d", RULES[rule].title, side, side);
}

const char *opening_name(const Position *position)
{
    static const struct {
        const char *second, *third, *name;
    } OPENINGS[] = {
        {"h9", "h10", "D1 Kansei"},    {"h9", "i10", "D2 Keigetsu"}, {"h9", "j10", "D3 Sosei"},
        {"h9", "i9", "D4 Kagetsu"},    {"h9", "j9", "D5 Zangetsu"},  {"h9", "i8", "D6 Ugetsu"},
        {"h9", "j8", "D7 Kinsei"},     {"h9", "h7", "D8 Shogetsu"},  {"h9", "i7", "D9 Kyugetsu"},
        {"h9", "j7", "D10 Shingetsu"}, {"h9", "h6", "D11 Zuisei"},   {"h9", "i6", "D12 Sangetsu"},
        {"h9", "j6", "D13 Yusei"},     {"i9", "j10", "I1 Chosei"},   {"i9", "j9", "I2 Kyogetsu"},
        {"i9", "j8", "I3 Kosei"},      {"i9", "j7", "I4 Suigetsu"},  {"i9", "j6", "I5 Ryusei"},
        {"i9", "i8", "I6 Ungetsu"},    {"i9", "i7", "I7 Hogetsu"},   {"i9", "i6", "I8 Rangetsu"},
        {"i9", "h7", "I9 Gingetsu"},   {"i9", "h6", "I10 Myojo"},    {"i9", "g7", "I11 Shagetsu"},
        {"i9", "g6", "I12 Meigetsu"},  {"i9", "f6", "I13 Suisei"},
    };
    enum { STONES = 3, CENTRE = DEFAULT_SIDE / 2 };
    const Grid usual = {.width = DEFAULT_SIDE, .height = DEFAULT_SIDE};
    const Grid *grid = &position->grid;
    const int empty_points = grid->width * grid->height - position->moves.count;
    if (position->moves.count < STONES || grid_count(grid, STONE_NONE) != empty_points)
        return NULL;
    Point stones[STONES];
    for (int i = 0; i < STONES; i++) {
        const Point move = position->moves.points[i];
        stones[i] = (Point){move.x - grid->width / 2 + CENTRE, move.y - grid->height / 2 + CENTRE};
        if (position_mover(position, i) != (Colour)(i % 2))
            return NULL;
    }
    if (!point_equals(stones[0], (Point){CENTRE, CENTRE}))
        return NULL;
    for (size_t i = 0; i < sizeof OPENINGS / sizeof *OPENINGS; i++) {
        Point second, third;
        cell_parse(OPENINGS[i].second, &second);
        cell_parse(OPENINGS[i].third, &third);
        for (int symmetry = 0; symmetry < grid_symmetry_count(&usual); symmetry++)
            if (point_equals(grid_transform(&usual, symmetry, second), stones[1]) &&
                point_equals(grid_transform(&usual, symmetry, third), stones[2]))
                return OPENINGS[i].name;
    }
    return NULL;
}

static void add_zone(OpeningWords *words, const OpeningStep *step)
{
    if (step->within == 1)
        add(words, " on the centre");
    else if (step->within)
        add(words, " within the central %dx%d", step->within, step->within);
    if (step->outside)
        add(words, " outside the central %dx%d", step->outside, step->outside);
}

static void add_fifth_moves(OpeningWords *words, int count)
{
    add(words, "%d fifth move%s", count, count == 1 ? "" : "s");
}

static bool continues_a_turn(const Game *game)
{
    Game before = *game;
    return game_undo(&before) && game_allows(&before, ACTION_STONE) &&
           game_actor(&before) == game_actor(game);
}

static void prompt_stone(OpeningWords *words, const Game *game)
{
    const int placed = game->position.moves.count, left = game_stones_in_turn(game, ACTION_STONE);
    add(words, "place stone %d", placed + 1);
    if (left > 1 || continues_a_turn(game))
        add(words, " of %d", placed + left);
    add(words, " (%s)", colour_name(game->position.to_move));
    add_zone(words, opening_step(&game->opening));
}

static void prompt_choice(OpeningWords *words, const Game *game)
{
    const OpeningStep *step = opening_step(&game->opening);
    if (game_allows(game, ACTION_ADD_STONES))
        add(words, "choose black, white or add (two more stones)");
    else if (game->opening.rule == OPENING_SWAP2)
        add(words, "choose black or white");
    else if (game_allows(game, ACTION_DECLARE))
        add(words,
            "choose black (stay, and place one fifth move), white (swap) or offer (%d fifth moves)",
            step->fewest);
    else if (step->actor == BLACK)
        add(words, "choose black (stay) or white (swap)");
    else
        add(words, "choose black (swap) or white (stay)");
    if (game->opening.now.declared > 0) {
        add(words, "; Black will offer ");
        add_fifth_moves(words, game->opening.now.declared);
    }
}

OpeningWords opening_prompt(const Game *game)
{
    const Opening *opening = &game->opening;
    const OpeningStep *step = opening_step(opening);
    OpeningWords words = {0};
    if (!step)
        add(&words, "move %d as %s", game->position.moves.count + 1,
            colour_name(game->position.to_move));
    else if (game_allows(game, ACTION_STONE))
        prompt_stone(&words, game);
    else if (game_allows(game, ACTION_TAKE_BLACK))
        prompt_choice(&words, game);
    else if (game_allows(game, ACTION_DECLARE))
        add(&words, "declare how many fifth moves Black must offer, from %d to %d", step->fewest,
            step->most);
    else if (game_allows(game, ACTION_OFFER))
        add(&words, "offer fifth move %d of %d (Black)", opening->now.offer_count + 1,
            opening->now.declared);
    else
        add(&words, "keep one of Black's fifth moves (%s)",
            pos_spaced_text(opening->offers, opening->now.offer_count).text);
    return words;
}

typedef struct {
    OpeningWords items[3];
    int count;
    const char *ending; /* Of each verb. */
} Clauses;

static OpeningWords *add_clause(Clauses *clauses, const char *verb)
{
    OpeningWords *clause = &clauses->items[clauses->count++];
    add(clause, "%s%s ", verb, clauses->ending);
    return clause;
}

static void add_points(Clauses *clauses, const char *verb, const Point *points, int count)
{
    if (count > 0)
        add(add_clause(clauses, verb), "%s", pos_spaced_text(points, count).text);
}

/* Players of Swap2 speak of colours, and those of the other rules of swapping. */
static void add_choice(Clauses *clauses, const Game *game, Colour colour)
{
    if (game->opening.rule == OPENING_SWAP2)
        add(add_clause(clauses, "take"), "%s", colour_name(colour));
    else if (colour == opening_actor(&game->opening, game->position.to_move))
        add(add_clause(clauses, "stay"), "%s", colour_name(colour));
    else
        add(add_clause(clauses, "swap"), "to %s", colour_name(colour));
}

OpeningWords turn_words(const Game *game, const GameTurn *turn, bool is_advice)
{
    Clauses clauses = {.ending = is_advice ? "" : "s"};
    const Point *points = turn->stones.points;
    Game later = *game;
    game_choose(&later, turn->action);
    if (turn->action == ACTION_TAKE_BLACK || turn->action == ACTION_TAKE_WHITE)
        add_choice(&clauses, game, turn->action == ACTION_TAKE_BLACK ? BLACK : WHITE);

    if (turn->action == ACTION_KEEP) {
        add_points(&clauses, "keep", points, 1);
        add_points(&clauses, "play", points + 1, turn->stones.count - 1);
    } else {
        const char *verb = turn->action == ACTION_ADD_STONES   ? "add"
                           : game_allows(&later, ACTION_OFFER) ? "offer"
                           : game_is_in_free_play(&later)      ? "play"
                                                               : "place";
        add_points(&clauses, verb, points, turn->stones.count);
    }
    if (turn->declared > 0)
        add_fifth_moves(add_clause(&clauses, "declare"), turn->declared);

    OpeningWords words = {0};
    if (turn->action == ACTION_PASS)
        add(&words, is_advice ? "pass" : "passes");
    for (int i = 0; i < clauses.count; i++)
        add(&words, "%s%s",
            i == 0                  ? ""
            : i + 1 < clauses.count ? ", "
                                    : " and ",
            clauses.items[i].text);
    return words;
}

static bool refuse_offer(const Game *game, Point point, Error *error)
{
    if (opening_has_offer(&game->opening, point))
        return error_set(error, "%s has been offered already", cell_name(point).text);
    const Twins twins = twins_find(&game->position.grid);
    const Point *twin = game->opening.offers;
    while (!twins_match(&twins, *twin, point))
        twin++;
    return error_set(error, "%s is symmetric to the offer %s", cell_name(point).text,
                     cell_name(*twin).text);
}

bool game_check_point(const Game *game, Point point, Error *error)
{
    const CellName cell = cell_name(point);
    OpeningWords zone = {0};
    switch (game_check_stone(game, point)) {
    case STONE_ALLOWED:
        return true;
    case STONE_BEFORE_CHOICE:
        return error_set(error, "%s first",
                         game_allows(game, ACTION_TAKE_BLACK) ? "choose" : "declare a number");
    case STONE_OUT_OF_ZONE:
        add_zone(&zone, opening_step(&game->opening));
        return error_set(error, "stone %d must be%s, and %s is not", game->position.moves.count + 1,
                         zone.text, cell.text);
    case STONE_LIKE_AN_OFFER:
        return refuse_offer(game, point, error);
    case STONE_NOT_OFFERED:
        return error_set(error, "%s is not among the offers", cell.text);
    case STONE_AVOIDABLE_FOUL:
        return error_set(error, "%s is forbidden for Black: %s", cell.text,
                         foul_name(position_judge(&game->position, point)));
    default:
        return cell_check_empty(&game->position.grid, point, error);
    }
}
