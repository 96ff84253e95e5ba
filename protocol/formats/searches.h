/* What the searches are called. */
#ifndef PROTOCOL_FORMATS_SEARCHES_H
#define PROTOCOL_FORMATS_SEARCHES_H

#include "engine/search/mcts/mcts.h"
#include "engine/search/pvs/pvs.h"

typedef enum { SEARCH_PVS, SEARCH_MCTS, SEARCH_COUNT } SearchKind;

/* For a flag's choice. */
#define SEARCH_CHOICES "pvs|mcts"

static const struct {
    const char *name;
    SearchMaker *create;
} SEARCHES[SEARCH_COUNT] = {{"pvs", pvs_create}, {"mcts", mcts_create}};

#endif
