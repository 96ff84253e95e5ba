#include "protocol/formats/game.h"

#include "protocol/formats/ascii.h"
#include "protocol/formats/names.h"
#include "protocol/formats/pos.h"

#include <stddef.h>

bool game_record_move(Game *game, Point point, int ms, Error *error)
{
    if (!cell_check_empty(&game->position.grid, point, error))
        return false;
    game_play(game, point, ms);
    return true;
}

int game_open_choice(const Game *game)
{
    if (game_is_in_free_play(game) || game->result != RESULT_NONE)
        return 0;
    return 1 + opening_count(&game->opening, ACTION_ADD_STONES);
}

bool game_rule_from_text(const char *text, Rule *rule)
{
    /* The first that fits counts: "Standard Renju" is renju. The last are its opening rules. */
    static const struct {
        bool (*fits)(const char *text, const char *name);
        const char *name;
        Rule rule;
    } NAMES[] = {
        {ascii_contains, "renju", RULE_RENJU},
        {ascii_contains, "caro6", RULE_CARO6},
        {ascii_contains, "caro", RULE_CARO},
        {ascii_starts_with, "free", RULE_FREESTYLE},
        {ascii_starts_with, "fastgame", RULE_FREESTYLE},
        {ascii_starts_with, "standard", RULE_STANDARD},
        {ascii_starts_with, "unlimited", RULE_STANDARD},
        {ascii_starts_with, "rif", RULE_RENJU},
        {ascii_starts_with, "soosyrv", RULE_RENJU},
        {ascii_starts_with, "taraguchi", RULE_RENJU},
        {ascii_starts_with, "yamaguchi", RULE_RENJU},
    };
    text = ascii_skip_spaces(text);
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        if (NAMES[i].fits(text, NAMES[i].name)) {
            *rule = NAMES[i].rule;
            return true;
        }
    }
    Error ignored;
    return rule_parse(text, rule, &ignored);
}
