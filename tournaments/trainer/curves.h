/* A run's losses, for people and for scripts. */
#ifndef TOURNAMENTS_TRAINER_CURVES_H
#define TOURNAMENTS_TRAINER_CURVES_H

#include "eval/train/training.h"
#include "protocol/formats/output.h"

extern const OutputKind CURVES_KIND;

void curves_write_page(Buffer *out, const Checkpoint *run);

/* One line. */
void curves_write_point(Buffer *out, CurvePoint point, double positions_per_second, bool is_json);

#endif
