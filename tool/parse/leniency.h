// Templates that nvcc takes and clang does not. An error of one parse enters, and the directions
// that let the next parse get past it leave. Correct code costs no second parse.
#ifndef CUTOVER_PARSE_LENIENCY_H
#define CUTOVER_PARSE_LENIENCY_H

#include "parse/unit.h"

// Adds to `directions`, which is of Direction, only what it lacks. Where `template` is missing,
// the unit's list of those places grows too.
void leniency_direct(Unit *unit, const Fault *fault, GArray *directions);

#endif
