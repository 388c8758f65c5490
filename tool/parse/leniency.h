// Code that nvcc takes, mostly with a warning, and clang does not. What clang reads is changed to
// say the same in its terms, and the unit is parsed again. The user's text stays as it is.
#ifndef CUTOVER_PARSE_LENIENCY_H
#define CUTOVER_PARSE_LENIENCY_H

#include "parse/unit.h"

// The one insertion that host compilers need too.
#define LENIENCY_TEMPLATE "template "

// Needs both trees and their errors. Returns whether anything changed.
bool leniency_mend(Unit *unit);

#endif
