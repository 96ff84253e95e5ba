#include "protocol/console/review_habits.h"

#include "engine/platform/utf8.h"
#include "protocol/formats/ascii.h"
#include "protocol/formats/names.h"
#include "protocol/formats/review_words.h"

typedef struct {
    int count;
    double worst_loss;
    int worst_number;
    char worst_source[200];
} Habit;

struct PlayerHabits {
    char name[GAME_TEXT_SIZE];
    int games, moves, faults;
    Habit by_theme[THEME_COUNT];
};

static PlayerHabits *player_named(Habits *habits, const char *name)
{
    for (int i = 0; i < habits->count; i++)
        if (ascii_equals(habits->players[i].name, name))
            return &habits->players[i];
    PlayerHabits *players =
        array_grow(habits->players, habits->count, &habits->capacity, sizeof *players);
    if (!players)
        return NULL;
    habits->players = players;
    PlayerHabits *player = &players[habits->count++];
    *player = (PlayerHabits){0};
    utf8_copy_line(player->name, sizeof player->name, name);
    return player;
}

static void add_move(PlayerHabits *player, const MoveReview *move, int number, const char *source)
{
    player->moves += move->grade != GRADE_OPENING;
    if (move->theme == THEME_NONE)
        return;
    Habit *habit = &player->by_theme[move->theme];
    const double loss = score_win_rate(move->best.score) - score_win_rate(move->score);
    player->faults++;
    if (habit->count++ > 0 && loss <= habit->worst_loss)
        return;
    habit->worst_loss = loss;
    habit->worst_number = number;
    utf8_copy_line(habit->worst_source, sizeof habit->worst_source, source);
}

bool habits_add(Habits *habits, const GameReview *review, const char *source)
{
    const Game *game = &review->game;
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        PlayerHabits *player = player_named(habits, game->names[colour][0] ? game->names[colour]
                                                                           : colour_name(colour));
        if (!player)
            return false;
        player->games++;
        for (int i = review->first; i < game->position.moves.count; i++)
            if (position_mover(&game->position, i) == colour)
                add_move(player, &review->moves[i], i + 1, source);
    }
    return true;
}

static void write_player(Buffer *out, PlayerHabits player)
{
    buffer_printf(out, "%s: games %d, moves %d, faults %d\n", player.name, player.games,
                  player.moves, player.faults);
    for (;;) {
        Theme commonest = THEME_NONE;
        for (int theme = 0; theme < THEME_COUNT; theme++)
            if (player.by_theme[theme].count > player.by_theme[commonest].count)
                commonest = (Theme)theme;
        if (commonest == THEME_NONE)
            return;
        Habit *habit = &player.by_theme[commonest];
        buffer_printf(out, "%5d  %s (worst: %s, move %d)\n", habit->count, theme_phrase(commonest),
                      habit->worst_source, habit->worst_number);
        habit->count = 0;
    }
}

void habits_write(Buffer *out, const Habits *habits)
{
    buffer_add(out, "\nRecurring faults\n\n");
    for (int i = 0; i < habits->count; i++)
        write_player(out, habits->players[i]);
}

void habits_free(Habits *habits)
{
    free(habits->players);
    *habits = (Habits){0};
}
