#include "tournaments/arena/game/thought.h"

#include "protocol/formats/ascii.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double LARGEST_NUMBER = 1e9, MOST_NODES = 1e18;

/* The end of a number without a sign, or NULL. */
static const char *scan_number(const char *text, double most, double *number)
{
    if (!ascii_is_digit(*text))
        return NULL;
    /* Resuming reads millions of whole numbers, for which strtod is slow. */
    const char *end = text;
    for (*number = 0; ascii_is_digit(*end); end++)
        *number = *number * 10 + (*end - '0');
    if (*end == '.' || *end == 'e') {
        char *rest;
        *number = strtod(text, &rest);
        end = rest;
    }
    return *number <= most ? end : NULL;
}

static void read_depth(Thought *thought, const char *text)
{
    double depth;
    if (scan_number(text, LARGEST_NUMBER, &depth))
        thought->depth = (int)depth;
}

static void read_score(Thought *thought, const char *text)
{
    const bool is_negative = *text == '-';
    text += is_negative || *text == '+';
    const bool is_decided = *text == 'M';
    double size;
    if (!scan_number(text + is_decided, LARGEST_NUMBER, &size))
        return;
    thought->claim = !is_decided ? CLAIM_SCORE : is_negative ? CLAIM_LOSS : CLAIM_WIN;
    thought->score = is_negative && !is_decided ? 0 - size : size;
}

static void read_nodes(Thought *thought, const char *text)
{
    double nodes;
    const char *end = scan_number(text, MOST_NODES, &nodes);
    if (!end)
        return;
    const char unit = ascii_lower(*end);
    nodes *= unit == 'k' ? 1e3 : unit == 'm' ? 1e6 : unit == 'g' ? 1e9 : 1;
    thought->nodes = llround(fmin(nodes, MOST_NODES));
}

/* So "n/ms" and "sel_depth" are words of their own. */
static bool is_in_word(char letter)
{
    return ascii_is_letter(letter) || letter == '/' || letter == '_';
}

void thought_read(Thought *thought, const char *text)
{
    static const struct {
        char word[12];
        void (*read)(Thought *thought, const char *text);
    } KEYS[] = {{"depth", read_depth}, {"score", read_score},      {"nodes", read_nodes},
                {"eval", read_score},  {"evaluation", read_score}, {"ev", read_score},
                {"val", read_score},   {"value", read_score},      {"node", read_nodes},
                {"n", read_nodes}};
    while (*text) {
        size_t length = 0;
        while (is_in_word(text[length]))
            length++;
        const size_t gap = length > 0 ? strspn(text + length, " \t:=") : 0;
        for (size_t i = 0; gap > 0 && i < sizeof KEYS / sizeof *KEYS; i++) {
            if (KEYS[i].word[0] == ascii_lower(*text) && strlen(KEYS[i].word) == length &&
                ascii_starts_with(text, KEYS[i].word)) {
                KEYS[i].read(thought, text + length + gap);
                break;
            }
        }
        text += length > 0 ? length : 1;
    }
}

void thought_write(Buffer *out, const Thought *thought)
{
    static const char SIGNS[][3] = {[CLAIM_SCORE] = "", [CLAIM_WIN] = "+M", [CLAIM_LOSS] = "-M"};
    if (thought->depth > 0)
        buffer_printf(out, " depth %d", thought->depth);
    if (thought->claim != CLAIM_NONE)
        buffer_printf(out, " score %s%.10g", SIGNS[thought->claim], thought->score);
    if (thought->nodes > 0)
        buffer_printf(out, " nodes %" PRId64, thought->nodes);
}

double thought_value(const Thought *thought)
{
    return thought->claim == CLAIM_WIN    ? INFINITY
           : thought->claim == CLAIM_LOSS ? -INFINITY
                                          : thought->score;
}
