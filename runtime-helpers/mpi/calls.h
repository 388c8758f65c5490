/* The calls of MPI that this library takes over. Each goes on to the one that the program would
 * have reached, which may be a profiler's. */
#ifndef CUTOVER_MPI_CALLS_H
#define CUTOVER_MPI_CALLS_H

#include "mpi/staging.h"

/* clang-format off */
#define CTO_EACH_MPI_CALL(X) \
    X(Init) X(Init_thread) \
    X(Send) X(Ssend) X(Bsend) X(Rsend) X(Isend) X(Issend) X(Ibsend) X(Irsend) X(Recv) X(Irecv) \
    X(Sendrecv) X(Sendrecv_replace) X(Bcast) X(Ibcast) X(Reduce) X(Ireduce) \
    X(Allreduce) X(Iallreduce) X(Scan) X(Exscan) X(Reduce_scatter) X(Reduce_scatter_block) \
    X(Gather) X(Igather) X(Scatter) X(Iscatter) X(Allgather) X(Iallgather) X(Alltoall) \
    X(Ialltoall) X(Gatherv) X(Scatterv) X(Allgatherv) X(Alltoallv) X(Ialltoallv) \
    X(Wait) X(Waitall) X(Waitany) X(Waitsome) X(Test) X(Testall) X(Testany) X(Testsome) \
    X(Request_free)

/* With the parameters that are buffers, as letters. */
#define CTO_EACH_REFUSED_CALL(X) \
    X(Send_init, a, 0) X(Ssend_init, a, 0) X(Bsend_init, a, 0) X(Rsend_init, a, 0) \
    X(Recv_init, a, 0) X(Mrecv, a, 0) X(Imrecv, a, 0) X(Pack, a, d) X(Unpack, a, d) \
    X(Pack_external, b, e) X(Unpack_external, b, e) X(Reduce_local, a, b) X(Iscan, a, b) \
    X(Iexscan, a, b) X(Ireduce_scatter, a, b) X(Ireduce_scatter_block, a, b) X(Igatherv, a, d) \
    X(Iscatterv, a, e) X(Iallgatherv, a, d) X(Alltoallw, a, e) X(Ialltoallw, a, e) \
    X(Neighbor_allgather, a, d) X(Ineighbor_allgather, a, d) X(Neighbor_allgatherv, a, d) \
    X(Ineighbor_allgatherv, a, d) X(Neighbor_alltoall, a, d) X(Ineighbor_alltoall, a, d) \
    X(Neighbor_alltoallv, a, e) X(Ineighbor_alltoallv, a, e) X(Neighbor_alltoallw, a, e) \
    X(Ineighbor_alltoallw, a, e) X(Win_create, a, 0) X(Win_attach, b, 0) X(Put, a, 0) \
    X(Get, a, 0) X(Accumulate, a, 0) X(Get_accumulate, a, d) X(Rput, a, 0) X(Rget, a, 0) \
    X(Raccumulate, a, 0) X(Rget_accumulate, a, d) X(Fetch_and_op, a, b) X(Compare_and_swap, a, c) \
    CTO_FILE_CALLS(X, read) CTO_FILE_CALLS(X, write)
#define CTO_FILE_CALLS(X, verb) \
    X(File_##verb, b, 0) X(File_##verb##_all, b, 0) X(File_##verb##_shared, b, 0) \
    X(File_##verb##_ordered, b, 0) X(File_##verb##_at, c, 0) X(File_##verb##_at_all, c, 0) \
    X(File_i##verb, b, 0) X(File_i##verb##_all, b, 0) X(File_i##verb##_shared, b, 0) \
    X(File_i##verb##_at, c, 0) X(File_i##verb##_at_all, c, 0) X(File_##verb##_all_begin, b, 0) \
    X(File_##verb##_ordered_begin, b, 0) X(File_##verb##_at_all_begin, c, 0)
/* clang-format on */

#define CTO_DECLARE_MPI_CALL(name) extern __typeof__(MPI_##name) cto_##name, *cto_next_##name;
CTO_EACH_MPI_CALL(CTO_DECLARE_MPI_CALL)

typedef int cto_any_call(void *, void *, void *, void *, void *, void *, void *, void *, void *,
                         void *, void *, void *, void *);
#define CTO_DECLARE_REFUSED_CALL(name, ...) extern cto_any_call cto_##name, *cto_next_##name;
CTO_EACH_REFUSED_CALL(CTO_DECLARE_REFUSED_CALL)

/* Raises the error as MPI would, and returns it. */
int cto_refuse_call(int code, MPI_Comm comm);

/* The buffers of one call. */
struct cto_buffers {
    struct cto_staged send, receive;
};

/* Ends the staging, and gives `code`, or an error if that fails. With a `request` that the call has
 * started, the staging ends when the request does. */
int cto_end_call(struct cto_buffers *buffers, int code, MPI_Comm comm, const MPI_Request *request);

#endif
