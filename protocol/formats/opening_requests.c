#include "protocol/formats/opening_requests.h"

#include "engine/game/opening_notes.h"
#include "engine/game/twins.h"
#include "protocol/formats/opening_words.h"
#include "protocol/formats/pos.h"

#include <string.h>

const OpeningRequest opening_requests[] = {
    {"SWAP2BOARD", OPENING_SWAP2, .stones = 0, .step = 1},
    {"SWAP2BOARD", OPENING_SWAP2, .stones = 3, .step = 4},
    {"SWAP2BOARD", OPENING_SWAP2, .stones = 5, .step = 7},
    {"SWAPBOARD", OPENING_SWAP, .stones = 0, .step = 1},
    {"SWAPBOARD", OPENING_SWAP, .stones = 3, .step = 4},
    {"SWAP1STBOARD", OPENING_SWAP1, .stones = 0, .step = 1},
    {"SWAP1STBOARD", OPENING_SWAP1, .stones = 1, .step = 2},
    {"PROBOARD", OPENING_PRO, .stones = 0, .step = 1},
    {"PROBOARD", OPENING_PRO, .stones = 1, .step = 2},
    {"PROBOARD", OPENING_PRO, .stones = 2, .step = 3},
    {"LONGPROBOARD", OPENING_LONG_PRO, .stones = 0, .step = 1},
    {"LONGPROBOARD", OPENING_LONG_PRO, .stones = 1, .step = 2},
    {"LONGPROBOARD", OPENING_LONG_PRO, .stones = 2, .step = 3},

    {"RIFSTEP1", OPENING_RIF, .stones = 0, .step = 1},
    {"RIFSTEP2", OPENING_RIF, .stones = 3, .step = 4},
    {"RIFSTEP3", OPENING_RIF, .stones = 3, .step = 5},
    {"RIFSTEP4", OPENING_RIF, .stones = 4, .step = 6},
    {"RIFSTEP5", OPENING_RIF, .stones = 4, .step = 7, .has_offers = true},

    {"YAMAGUCHISTEP1", OPENING_YAMAGUCHI, .stones = 0, .step = 1},
    {"YAMAGUCHISTEP2", OPENING_YAMAGUCHI, .stones = 3, .step = 5, NUMBER_DECLARED},
    {"YAMAGUCHISTEP3", OPENING_YAMAGUCHI, .stones = 3, .step = 6, NUMBER_DECLARED},
    {"YAMAGUCHISTEP4", OPENING_YAMAGUCHI, .stones = 4, .step = 7, NUMBER_DECLARED},
    {"YAMAGUCHISTEP5", OPENING_YAMAGUCHI, .stones = 4, .step = 8, NUMBER_DECLARED,
     .has_offers = true},

    {"SOOSYRVSTEP1", OPENING_SOOSYRV, .stones = 0, .step = 1, NUMBER_MOST},
    {"SOOSYRVSTEP2", OPENING_SOOSYRV, .stones = 3, .step = 4, NUMBER_MOST},
    {"SOOSYRVSTEP3", OPENING_SOOSYRV, .stones = 3, .step = 5, NUMBER_MOST},
    {"SOOSYRVSTEP4", OPENING_SOOSYRV, .stones = 4, .step = 7, NUMBER_DECLARED},
    {"SOOSYRVSTEP5", OPENING_SOOSYRV, .stones = 4, .step = 8, NUMBER_DECLARED},
    {"SOOSYRVSTEP6", OPENING_SOOSYRV, .stones = 4, .step = 9, NUMBER_DECLARED, .has_offers = true},

    {"TARAGUCHISTEP1", OPENING_TARAGUCHI, .stones = 0, .step = 1, NUMBER_MOST},
    {"TARAGUCHISTEP1", OPENING_TARAGUCHI, .stones = 1, .step = 3, NUMBER_MOST},
    {"TARAGUCHISTEP1", OPENING_TARAGUCHI, .stones = 2, .step = 5, NUMBER_MOST},
    {"TARAGUCHISTEP1", OPENING_TARAGUCHI, .stones = 3, .step = 7, NUMBER_MOST},
    {"TARAGUCHISTEP1", OPENING_TARAGUCHI, .stones = 4, .step = 9, NUMBER_MOST},
    {"TARAGUCHISTEP2", OPENING_TARAGUCHI, .stones = 1, .step = 2, NUMBER_MOST},
    {"TARAGUCHISTEP2", OPENING_TARAGUCHI, .stones = 2, .step = 4, NUMBER_MOST},
    {"TARAGUCHISTEP2", OPENING_TARAGUCHI, .stones = 3, .step = 6, NUMBER_MOST},
    {"TARAGUCHISTEP2", OPENING_TARAGUCHI, .stones = 4, .step = 8, NUMBER_MOST},
    {"TARAGUCHISTEP2", OPENING_TARAGUCHI, .stones = 5, .step = 10, NUMBER_MOST},
    {"TARAGUCHISTEP3", OPENING_TARAGUCHI, .stones = 4, .step = 11, NUMBER_DECLARED},
    {"TARAGUCHISTEP4", OPENING_TARAGUCHI, .stones = 4, .step = 12, NUMBER_DECLARED,
     .has_offers = true},
    {0},
};

const OpeningRequest *opening_request_for(const Game *game)
{
    const OpeningRequest *request = opening_requests;
    while (request->rule != game->opening.rule || request->step != game->opening.now.step)
        request++;
    return request;
}

static const OpeningStep *declaration_of(OpeningRule rule)
{
    const Opening start = opening_start(rule);
    return opening_step_ahead(&start, ACTION_DECLARE);
}

int opening_request_number(const OpeningRequest *request, const Game *game)
{
    if (request->number == NUMBER_MOST)
        return declaration_of(request->rule)->most;
    return request->number == NUMBER_DECLARED ? game->opening.now.declared : 0;
}

static const OpeningRequest *find_request(const char *command, int stones, Error *error)
{
    const OpeningRequest *first = opening_requests;
    while (strcmp(first->command, command) != 0)
        first++;
    int count = 0;
    for (; first[count].command && strcmp(first[count].command, command) == 0; count++)
        if (first[count].stones == stones)
            return &first[count];
    Buffer counts = {0};
    for (int i = 0; i < count; i++)
        buffer_printf(&counts, "%s%d",
                      i == 0          ? ""
                      : i + 1 < count ? ", "
                                      : " or ",
                      first[i].stones);
    error_set(error, "%s takes %s stones, not %d", command, buffer_text(&counts), stones);
    buffer_free(&counts);
    return NULL;
}

static bool check_number(const OpeningRequest *request, int number, Error *error)
{
    const OpeningStep *step = declaration_of(request->rule);
    if (request->number == NUMBER_NONE || (request->number == NUMBER_MOST && number == 0))
        return true;
    const int fewest = request->number == NUMBER_MOST ? step->most : step->fewest;
    if (number >= fewest && number <= step->most)
        return true;
    return fewest == step->most
               ? error_set(error, "%s is played only as %s, so its number must be %d",
                           request->command, opening_rule_title(request->rule), fewest)
               : error_set(error, "%s needs a number of offers from %d to %d", request->command,
                           fewest, step->most);
}

/* A window may let a person offer twins, and would wait for ever after an error. */
static bool make_offers(const MoveList *offers, Game *game, Error *error)
{
    const int declared = game->opening.now.declared;
    if (offers->count != declared)
        return error_set(error, "there must be %d offers, not %d", declared, offers->count);
    for (int i = 0; i < offers->count; i++)
        if (!cell_check_empty(&game->position.grid, offers->points[i], error))
            return false;
    const Twins twins = twins_find(&game->position.grid);
    MoveList distinct = *offers;
    twins_thin_out(&twins, &distinct);
    game->opening.now.declared = distinct.count;
    for (int i = 0; i < distinct.count; i++)
        game_play(game, distinct.points[i], 0);
    return true;
}

bool opening_request_apply(const char *command, int number, const MoveList *offers, Game *game,
                           Error *error)
{
    const Grid *grid = &game->position.grid;
    const OpeningRequest *request = find_request(command, game->position.moves.count, error);
    if (!request)
        return false;
    if (request->has_offers && number == 0)
        number = offers->count;
    if (!check_number(request, number, error) ||
        !opening_rule_check_size(request->rule, grid->width, grid->height, error))
        return false;
    const OpeningNotes notes = {request->rule,
                                .declared = request->number == NUMBER_DECLARED ? number : 0};
    if (!game_follow_notes(game, &notes))
        return error_set(error, "these stones are no opening of %s",
                         opening_rule_title(request->rule));
    /* The protocol knows no roles, so it does not matter who swapped. */
    if (game->opening.now.step != request->step && game_allows(game, ACTION_TAKE_BLACK))
        game_choose(game, ACTION_TAKE_BLACK);
    return !request->has_offers || make_offers(offers, game, error);
}
