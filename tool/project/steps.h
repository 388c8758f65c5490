// Reads a recorded build: each source's flags, and what went into each program and library.
#ifndef CUTOVER_PROJECT_STEPS_H
#define CUTOVER_PROJECT_STEPS_H

#include "project/database.h"
#include "project/journal.h"

// `steps` is of Step. A CMake project keeps its own targets, so it gives no Program.
void steps_add_to_database(const GPtrArray *steps, bool is_cmake, Database *database);

#endif
