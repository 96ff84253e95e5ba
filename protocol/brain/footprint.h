/* Fits the player's table and threads into the memory that the manager allows. */
#ifndef PROTOCOL_BRAIN_FOOTPRINT_H
#define PROTOCOL_BRAIN_FOOTPRINT_H

#include "protocol/brain/settings.h"

/* The player for a search under these limits. Touching a page costs time, so the table is no
 * larger than the search can use. But it shrinks from `table_bytes`, its present size, only when
 * a cap demands that, because resizing empties it. */
PlayerSettings footprint_plan(const Settings *settings, const Limits *limits, size_t table_bytes);

#endif
