/* libcutover-mpi, as the runtime sees it. */
#ifndef CUTOVER_COLLECTIVES_PROCESSES_H
#define CUTOVER_COLLECTIVES_PROCESSES_H

#include "mpi/bridge.h"

/* Set before main. NULL in a process without MPI, or without that library. */
extern const struct cto_mpi_library *cto_mpi;

/* This process's rank in MPI_COMM_WORLD, or -1 if it cannot reach others. */
int cto_own_process(void);

/* Why not, for a message. */
const char *cto_mpi_obstacle(void);

#endif
