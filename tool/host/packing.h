// A migration as bytes, which pass from a worker process to its parent and are kept between runs.
#ifndef CUTOVER_HOST_PACKING_H
#define CUTOVER_HOST_PACKING_H

#include "host/migration.h"

// The caller frees the result.
GBytes *migration_pack(Migration *migration);
// NULL when the bytes are of another version or damaged, or when a file that the unit read has
// changed since. The caller frees the result.
Migration *migration_unpack(GBytes *bytes, Sources *sources);

#endif
