/* Principal variation search: iterative deepening on one or more threads that share a table. */
#ifndef ENGINE_SEARCH_PVS_PVS_H
#define ENGINE_SEARCH_PVS_PVS_H

#include "engine/search/search.h"

Search *pvs_create(Simd simd);

#endif
