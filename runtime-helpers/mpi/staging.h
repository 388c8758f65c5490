/* A host copy of the device memory that one buffer of an MPI call names. Host memory stays where
 * it is. What MPI may have written goes back, and nothing between its elements does, since other
 * requests and kernels may be writing there. */
#ifndef CUTOVER_MPI_STAGING_H
#define CUTOVER_MPI_STAGING_H

#include "mpi/bridge.h"

#include <mpi.h>

extern const struct cto_mpi_services *cto_services;

/* A buffer as a call gives it: `pieces` runs of elements. Without `counts` each has `count`, and
 * without `starts` they follow each other. */
struct cto_buffer {
    const void *pointer;
    MPI_Datatype type;
    int count, pieces;
    const int *counts, *starts;
    bool is_written;
};

struct cto_staged {
    void *pointer;       /* to give to MPI */
    char *device, *host; /* the lowest bytes; `host` is NULL if nothing was staged */
    size_t size;
    bool is_written;
    unsigned char *mask; /* not 0 for the bytes of elements; NULL if all are */
};

/* Both give false after reporting a failure. The second is due either way. */
bool cto_stage(struct cto_buffer buffer, struct cto_staged *staged);
bool cto_unstage(struct cto_staged *staged);

#endif
