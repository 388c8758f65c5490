/* Between the runtime and libcutover-mpi, which it loads when the process has MPI. Neither is
 * linked to the other, and only that library knows MPI's types. */
#ifndef CUTOVER_MPI_BRIDGE_H
#define CUTOVER_MPI_BRIDGE_H

#include "core/imports.h"

#include <stdbool.h>
#include <stddef.h>

/* What the runtime lends. */
struct cto_mpi_services {
    /* Whether it is device memory that the host cannot use in place. For any device memory it
     * first waits for the default stream. */
    bool (*is_out_of_reach)(const void *pointer);
    /* As cudaMemcpy2D, with one pitch for both sides. False after reporting a failure. */
    bool (*copy_rows)(void *target, const void *source, size_t pitch, size_t width, size_t rows);
    bool (*needs_threads)(void);
    void (*report)(const char *format, ...);
};

/* A private MPI communicator, in which processes count from 0. NULL is MPI_COMM_WORLD. */
struct cto_link;
struct cto_sending;

enum cto_arrival { CTO_NOT_YET, CTO_ARRIVED, CTO_WRONG_SIZE };
enum { CTO_ANY_PROCESS = -1, CTO_HIGHEST_TAG = 32767 };

/* What the library gives. Only `connect` waits for other processes. */
struct cto_mpi_library {
    const struct cto_import *imports; /* the calls of MPI that it takes over */
    /* In MPI_COMM_WORLD, or -1 unless MPI runs and takes calls from any thread. */
    int (*own_process)(void);
    /* Each of the processes calls it, with the same list. NULL on failure. */
    struct cto_link *(*connect)(const int *processes, int count, int tag);
    void (*disconnect)(struct cto_link *link);
    /* The data must last until `has_sent`, which then frees the sending. NULL on failure. */
    struct cto_sending *(*send)(struct cto_link *link, int process, int tag, const void *data,
                                int size);
    bool (*has_sent)(struct cto_sending *sending);
    enum cto_arrival (*receive)(struct cto_link *link, int process, int tag, void *data, int size);
};

/* The library's one export. It gives NULL if the process has another MPI than it was built for. */
const struct cto_mpi_library *ctoMpiOpen(const struct cto_mpi_services *services);

#endif
