/* What a format of game files is, and what its reader works with. game_file.c lists the formats. */
#ifndef PROTOCOL_FORMATS_READING_H
#define PROTOCOL_FORMATS_READING_H

#include "engine/game/tree.h"
#include "protocol/formats/names.h"
#include "protocol/formats/text_reader.h"

enum { READING_MAX_NODES = 1 << 24 };

/* What a reader had to assume, which the user should be told. */
typedef struct {
    bool rule;    /* The game names none. */
    bool offsets; /* Numbers that could be cells were read as offsets. */
    bool charset; /* Some text is not in the charset, and was replaced. */
    bool many;    /* With READ_END: lines that could be one game were read as a game each. */
} Assumed;

typedef struct {
    TextReader *reader;
    GameDefaults defaults;
    void *state;   /* The format's own: `state_bytes` of zeros at first. */
    bool is_last;  /* Set by the reader when no game can follow. */
    GameTree tree; /* All of the game last read. A reader may leave it empty for a plain line. */
    Assumed assumed;
} Reading;

typedef enum {
    HOLDS_GAMES = 1 << 0, /* More than one. */
    HOLDS_VARIATIONS = 1 << 1,
    HOLDS_COMMENTS = 1 << 2,
    HOLDS_LABELS = 1 << 3,
    HOLDS_NAMES = 1 << 4,
    HOLDS_RESULT = 1 << 5,
    HOLDS_RULE = 1 << 6,
    HOLDS_SIZE = 1 << 7,
    HOLDS_TIMES = 1 << 8,
    HOLDS_DETAILS = 1 << 9,
    HOLDS_ALL = (1 << 10) - 1
} Holds;

typedef struct {
    const char *name;   /* "a RenLib library" */
    const char *ending; /* Decides where no format knows the content. May be NULL. */
    /* Looks at the start with text_peek. */
    bool (*recognises)(TextReader *reader);
    /* Gives the next game's main line. Errors name the file and the place. */
    ReadStatus (*read)(Reading *reading, Game *game, Error *error);
    size_t state_bytes;
    void (*free_state)(void *state); /* What it points to. May be NULL. */
    /* NULL unless we write it. Fails where the moves would be wrong, and drops what else it
     * cannot hold. The charset, NULL for UTF-8, is for a format that cannot name its own. */
    bool (*write)(Buffer *out, const Game *game, const GameTree *tree, const char *charset,
                  Error *error);
    unsigned holds;
} GameFormat;

/* An empty game and tree, by the defaults. A size other than 0 is the file's own. */
bool reading_start(Reading *reading, Game *game, int width, int height, Error *error);

/* Add to the main line of a game and of a tree that has no variations. */
bool reading_add_move(Reading *reading, Game *game, Point point, Error *error);
bool reading_add_pass(Reading *reading, Game *game, Error *error);

/* Adds a NOTE_DETAIL, unless the value is empty. */
bool reading_add_detail(Reading *reading, int node, const char *name, const char *value);

/* Keeps the offered fifth moves, as the root's detail FA. */
bool reading_add_offers(Reading *reading, const MoveList *offers);

/* Adds the text as UTF-8, decoded by the charset of the defaults. */
void reading_decode(Reading *reading, const char *text, Buffer *out);

/* A tree of the game's one line. Times and the opening become the comments that SGF has for them.
 * False when memory has run out. */
bool tree_from_game(GameTree *tree, const Game *game);

#endif
