/* libcutover-mpi: carries the messages of NCCL's operations, and takes over the program's calls of
 * MPI, so that they work on device memory. It uses the MPI that the process has loaded. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for RTLD_DEFAULT */
#include "mpi/calls.h"

#include <dlfcn.h>
#include <stdlib.h>

const struct cto_mpi_services *cto_services;

#define DEFINE_NEXT(name) __typeof__(MPI_##name) *cto_next_##name;
CTO_EACH_MPI_CALL(DEFINE_NEXT)

struct cto_link {
    MPI_Comm comm;
};

struct cto_sending {
    MPI_Request request;
};

int cto_Init(int *count, char ***arguments) {
    int provided;
    return cto_services->needs_threads()
               ? cto_next_Init_thread(count, arguments, MPI_THREAD_MULTIPLE, &provided)
               : cto_next_Init(count, arguments);
}

int cto_Init_thread(int *count, char ***arguments, int required, int *provided) {
    return cto_next_Init_thread(
        count, arguments, cto_services->needs_threads() ? MPI_THREAD_MULTIPLE : required, provided);
}

static bool is_running(void) {
    int has_begun, has_ended;
    PMPI_Initialized(&has_begun);
    PMPI_Finalized(&has_ended);
    return has_begun && !has_ended;
}

static int own_process(void) {
    int level = MPI_THREAD_SINGLE, rank = -1;
    if (is_running())
        PMPI_Query_thread(&level);
    if (level == MPI_THREAD_MULTIPLE)
        PMPI_Comm_rank(MPI_COMM_WORLD, &rank);
    return rank;
}

static struct cto_link *connect_processes(const int *processes, int count, int tag) {
    struct cto_link *link = malloc(sizeof *link);
    if (!link)
        return NULL;
    MPI_Group world, group;
    PMPI_Comm_group(MPI_COMM_WORLD, &world);
    PMPI_Group_incl(world, count, processes, &group);
    const int code = PMPI_Comm_create_group(MPI_COMM_WORLD, group, tag, &link->comm);
    PMPI_Group_free(&group);
    PMPI_Group_free(&world);
    if (code == MPI_SUCCESS)
        return link;
    free(link);
    return NULL;
}

/* Many programs end MPI first. */
static void disconnect(struct cto_link *link) {
    if (is_running())
        PMPI_Comm_free(&link->comm);
    free(link);
}

static MPI_Comm comm_of(const struct cto_link *link) { return link ? link->comm : MPI_COMM_WORLD; }

static struct cto_sending *send_bytes(struct cto_link *link, int process, int tag, const void *data,
                                      int size) {
    struct cto_sending *sending = malloc(sizeof *sending);
    if (sending && PMPI_Isend(data, size, MPI_BYTE, process, tag, comm_of(link),
                              &sending->request) == MPI_SUCCESS)
        return sending;
    free(sending);
    return NULL;
}

static bool has_sent(struct cto_sending *sending) {
    int has_ended = 0;
    PMPI_Test(&sending->request, &has_ended, MPI_STATUS_IGNORE);
    if (has_ended)
        free(sending);
    return has_ended;
}

static enum cto_arrival receive_bytes(struct cto_link *link, int process, int tag, void *data,
                                      int size) {
    int has_come = 0, count;
    MPI_Message message;
    MPI_Status status;
    PMPI_Improbe(process == CTO_ANY_PROCESS ? MPI_ANY_SOURCE : process, tag, comm_of(link),
                 &has_come, &message, &status);
    if (!has_come)
        return CTO_NOT_YET;
    PMPI_Get_count(&status, MPI_BYTE, &count);
    return count == size &&
                   PMPI_Mrecv(data, size, MPI_BYTE, &message, MPI_STATUS_IGNORE) == MPI_SUCCESS
               ? CTO_ARRIVED
               : CTO_WRONG_SIZE;
}

/* Open MPI and those that follow MPICH give their handles other types. A library for the first does
 * not even load beside the others. */
static bool has_own_kind_of_mpi(void) {
    const bool has_open_mpi = dlsym(RTLD_DEFAULT, "ompi_mpi_comm_world") != NULL;
#ifdef OPEN_MPI
    return has_open_mpi;
#else
    return !has_open_mpi;
#endif
}

#define IMPORT(name, ...) {"MPI_" #name, (void *)cto_##name, false},
#define FIND_NEXT(name, ...) cto_next_##name = dlsym(RTLD_DEFAULT, "MPI_" #name);

__attribute__((visibility("default")))
const struct cto_mpi_library *ctoMpiOpen(const struct cto_mpi_services *services) {
    static const struct cto_import imports[] = {
        CTO_EACH_MPI_CALL(IMPORT) CTO_EACH_REFUSED_CALL(IMPORT){NULL, NULL, false}};
    static const struct cto_mpi_library library = {
        imports, own_process, connect_processes, disconnect, send_bytes, has_sent, receive_bytes};
    cto_services = services;
    CTO_EACH_MPI_CALL(FIND_NEXT)
    CTO_EACH_REFUSED_CALL(FIND_NEXT)
    return has_own_kind_of_mpi() ? &library : NULL;
}
