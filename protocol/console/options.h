/* The options that the commands of `sente` share. */
#ifndef PROTOCOL_CONSOLE_OPTIONS_H
#define PROTOCOL_CONSOLE_OPTIONS_H

#include "protocol/console/selection.h"
#include "protocol/formats/evaluators.h"
#include "protocol/formats/names.h"
#include "protocol/formats/opening_words.h"
#include "protocol/terminal/program.h"

enum { MAX_TIME_MS = 1000000000 };

typedef struct {
    OpeningNotes opening; /* --opening and --offers, in the commands that have them */
    GameDefaults game;    /* --rule, --size, --rows, --charset, --one-game */
    Selection selection;
    bool uses_variations;  /* For a command to set, lest the user be told that it does not. */
    Limits limits;         /* --time as `turn_ms`, --nodes, --depth; 0 where not given. */
    PlayerSettings player; /* --threads, --evaluator, --memory as `table_bytes` */
    const char *weights;   /* --weights, or NULL. */
    bool has_evaluator, has_memory;
    bool is_json;
} Options;

/* For the `unused` of a command that takes no games. */
#define GAME_FLAGS "--game", "--player", "--after", "--then", "--one-game", "--charset"

/* Parses these and the command's own flags, which may be NULL. False when the command must return
 * `status` at once. */
bool options_parse(Invocation *invocation, const Flag *own, Options *options, ExitStatus *status);

/* The same for a command on which some shared flags would have no effect. Their names end with
 * NULL. They are refused, and left out of its help. */
bool options_parse_without(Invocation *invocation, const Flag *own, const char *const *unused,
                           Options *options, ExitStatus *status);

/* Takes the value of --opening, or NULL. Unless --rule was given, its usual rule is the default. */
bool options_set_opening(Options *options, const char *name, Error *error);

/* Puts a game that states no opening rule under that of --opening. Fails if it breaks that rule, or
 * states another. */
bool options_apply_opening(const Options *options, Game *game, Error *error);

/* The limits given, or so much time or so many nodes when none was. */
Limits options_limits(const Options *options, int64_t default_ms);
Limits options_node_limits(const Options *options, int64_t default_nodes);

/* The player's settings. Without --memory the table fits the limits, because touching a large one
 * for the first time would use up a short search. */
PlayerSettings options_settings(const Options *options, Limits limits);

/* A full-strength player with a table for these limits, or NULL. */
Player *options_create_analyst(const Options *options, Limits limits, Error *error);

#endif
