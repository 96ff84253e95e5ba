#include "protocol/library/actions.h"

#include "engine/platform/minmax.h"
#include "protocol/formats/appraisal.h"
#include "protocol/formats/ascii.h"
#include "protocol/formats/opening_words.h"
#include "protocol/formats/pos.h"

#include <string.h>

const char *action_word(Action action)
{
    static const char *const WORDS[ACTION_COUNT] = {
        [ACTION_STONE] = "stone",    [ACTION_TAKE_BLACK] = "black", [ACTION_TAKE_WHITE] = "white",
        [ACTION_ADD_STONES] = "add", [ACTION_DECLARE] = "declare",  [ACTION_OFFER] = "offer",
        [ACTION_KEEP] = "keep",      [ACTION_PASS] = "pass"};
    return WORDS[action];
}

static bool take_word(Game *game, const char *word)
{
    int64_t number = 0;
    if (ascii_parse_integer(word, &number)) {
        if (number < 0 || number > MAX_OFFERS || !game_may_declare(game, (int)number))
            return false;
        game_declare(game, (int)number);
        return true;
    }
    if (ascii_equals(word, "resign")) {
        game->has_resigned = true;
        return true;
    }
    for (Action action = 0; (int)action < ACTION_COUNT; action++) {
        if (!action_needs_point(action) && action != ACTION_DECLARE &&
            ascii_equals(word, action_word(action)) && game_allows(game, action)) {
            game_choose(game, action);
            return true;
        }
    }
    return false;
}

bool action_take_next(Game *game, const char **cursor, Error *error)
{
    static const char SEPARATORS[] = " ,\t\r\n";
    if (!check_unfinished(game, error))
        return false;
    Point point;
    if (cell_scan(cursor, &point)) {
        if (!game_check_point(game, point, error))
            return false;
        game_play(game, point, 0);
    } else {
        char word[32] = "";
        const size_t length = strcspn(*cursor, SEPARATORS);
        memcpy(word, *cursor, (size_t)min_int64((int64_t)length, sizeof word - 1));
        if (!take_word(game, word))
            return error_set(error, "'%s' is not allowed here: %s", word,
                             opening_prompt(game).text);
        *cursor += length;
    }
    *cursor += strspn(*cursor, SEPARATORS);
    return true;
}

static void add_word(Buffer *out, const char *word)
{
    buffer_printf(out, "%s%s", out->length > 0 ? " " : "", word);
}

void actions_write_turn(Buffer *out, const Game *game, const GameTurn *turn)
{
    const bool ends_with_number = game_declaration_in_turn(game, turn->action) != NULL;
    if (turn->action == ACTION_DECLARE && !ends_with_number)
        buffer_printf(out, "%d", opening_step(&game->opening)->fewest);
    else if (turn->action != ACTION_DECLARE && !action_needs_point(turn->action))
        add_word(out, action_word(turn->action));
    for (int i = 0; i < turn->stones.count; i++)
        add_word(out, cell_name(turn->stones.points[i]).text);
    if (ends_with_number)
        buffer_printf(out, "%s%d", out->length > 0 ? " " : "", turn->declared);
}
