/* The calls that take buffers. Each describes its two, and runs on their host copies. */
#include "mpi/calls.h"

#define NONE {0}
#define READ(pointer, count, type, pieces) {pointer, type, count, pieces, NULL, NULL, false}
#define WRITTEN(pointer, count, type, pieces) {pointer, type, count, pieces, NULL, NULL, true}
#define READ_AT(pointer, counts, starts, type, pieces) \
    {pointer, type, 0, pieces, counts, starts, false}
#define WRITTEN_AT(pointer, counts, starts, type, pieces) \
    {pointer, type, 0, pieces, counts, starts, true}

/* `arguments` names the host copies as SENT and RECEIVED. The first form is for a blocking call,
 * and the second makes the one that starts a request. */
#define SENT buffers.send.pointer
#define RECEIVED buffers.receive.pointer
#define LIST(...) __VA_ARGS__
#define DEFINE_CALL(name, parameters, arguments, request, ...)                                  \
    int cto_##name parameters {                                                                 \
        const struct cto_buffer given[] = {__VA_ARGS__};                                        \
        struct cto_buffers buffers = {0};                                                       \
        const bool is_staged =                                                                  \
            cto_stage(given[0], &buffers.send) && cto_stage(given[1], &buffers.receive);        \
        return is_staged                                                                        \
                   ? cto_end_call(&buffers, cto_next_##name arguments, comm, request)           \
                   : cto_refuse_call(cto_end_call(&buffers, MPI_ERR_BUFFER, comm, NULL), comm); \
    }
#define BLOCKING(name, parameters, arguments, ...) \
    DEFINE_CALL(name, parameters, arguments, NULL, __VA_ARGS__)
#define BOTH(name, starting_name, parameters, arguments, ...)            \
    BLOCKING(name, parameters, arguments, __VA_ARGS__)                   \
    DEFINE_CALL(starting_name, (LIST parameters, MPI_Request * request), \
                (LIST arguments, request), request, __VA_ARGS__)

static bool is_between_groups(MPI_Comm comm) {
    int is_between;
    PMPI_Comm_test_inter(comm, &is_between);
    return is_between;
}

static int own_size(MPI_Comm comm) {
    int size;
    PMPI_Comm_size(comm, &size);
    return size;
}

static int own_rank(MPI_Comm comm) {
    int rank;
    PMPI_Comm_rank(comm, &rank);
    return rank;
}

static int peer_count(MPI_Comm comm) {
    int size;
    (is_between_groups(comm) ? PMPI_Comm_remote_size : PMPI_Comm_size)(comm, &size);
    return size;
}

/* These three give a buffer's pieces: 0 where MPI ignores it. */
static int at_root(int root, MPI_Comm comm) {
    return is_between_groups(comm) ? root == MPI_ROOT : root == own_rank(comm);
}

static int peers_at_root(int root, MPI_Comm comm) { return at_root(root, comm) * peer_count(comm); }

static int beside_root(int root) { return root != MPI_ROOT && root != MPI_PROC_NULL; }

#define SEND(name, starting_name)                                                              \
    BOTH(name, starting_name,                                                                  \
         (const void *from, int count, MPI_Datatype type, int peer, int tag, MPI_Comm comm),   \
         (SENT, count, type, peer, tag, comm), READ(from, count, type, peer != MPI_PROC_NULL), \
         NONE)
SEND(Send, Isend)
SEND(Ssend, Issend)
SEND(Bsend, Ibsend)
SEND(Rsend, Irsend)

BLOCKING(Recv,
         (void *to, int count, MPI_Datatype type, int peer, int tag, MPI_Comm comm,
          MPI_Status *status),
         (RECEIVED, count, type, peer, tag, comm, status), NONE,
         WRITTEN(to, count, type, peer != MPI_PROC_NULL))
DEFINE_CALL(Irecv,
            (void *to, int count, MPI_Datatype type, int peer, int tag, MPI_Comm comm,
             MPI_Request *request),
            (RECEIVED, count, type, peer, tag, comm, request), request, NONE,
            WRITTEN(to, count, type, peer != MPI_PROC_NULL))
BLOCKING(Sendrecv,
         (const void *from, int from_count, MPI_Datatype from_type, int receiver, int from_tag,
          void *to, int to_count, MPI_Datatype to_type, int sender, int to_tag, MPI_Comm comm,
          MPI_Status *status),
         (SENT, from_count, from_type, receiver, from_tag, RECEIVED, to_count, to_type, sender,
          to_tag, comm, status),
         READ(from, from_count, from_type, receiver != MPI_PROC_NULL),
         WRITTEN(to, to_count, to_type, sender != MPI_PROC_NULL))
BLOCKING(Sendrecv_replace,
         (void *to, int count, MPI_Datatype type, int receiver, int from_tag, int sender,
          int to_tag, MPI_Comm comm, MPI_Status *status),
         (RECEIVED, count, type, receiver, from_tag, sender, to_tag, comm, status), NONE,
         WRITTEN(to, count, type, 1))

BOTH(Bcast, Ibcast, (void *to, int count, MPI_Datatype type, int root, MPI_Comm comm),
     (RECEIVED, count, type, root, comm), NONE,
     {to, type, count, root != MPI_PROC_NULL, NULL, NULL, !at_root(root, comm)})
BOTH(Reduce, Ireduce,
     (const void *from, void *to, int count, MPI_Datatype type, MPI_Op op, int root, MPI_Comm comm),
     (SENT, RECEIVED, count, type, op, root, comm), READ(from, count, type, beside_root(root)),
     WRITTEN(to, count, type, at_root(root, comm)))

#define REDUCTION                                                                         \
    (const void *from, void *to, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm), \
        (SENT, RECEIVED, count, type, op, comm)
#define WITH(form, ...) form(__VA_ARGS__)
WITH(BOTH, Allreduce, Iallreduce, REDUCTION, READ(from, count, type, 1),
     WRITTEN(to, count, type, 1))
WITH(BLOCKING, Scan, REDUCTION, READ(from, count, type, 1), WRITTEN(to, count, type, 1))
WITH(BLOCKING, Exscan, REDUCTION, READ(from, count, type, 1), WRITTEN(to, count, type, 1))
WITH(BLOCKING, Reduce_scatter_block, REDUCTION, READ(from, count, type, own_size(comm)),
     WRITTEN(to, count, type, from == MPI_IN_PLACE ? own_size(comm) : 1))
BLOCKING(Reduce_scatter,
         (const void *from, void *to, const int *counts, MPI_Datatype type, MPI_Op op,
          MPI_Comm comm),
         (SENT, RECEIVED, counts, type, op, comm),
         READ_AT(from, counts, NULL, type, own_size(comm)),
         WRITTEN_AT(to, from == MPI_IN_PLACE ? counts : counts + own_rank(comm), NULL, type,
                    from == MPI_IN_PLACE ? own_size(comm) : 1))

#define FROM const void *from, int from_count, MPI_Datatype from_type
#define TO void *to, int to_count, MPI_Datatype to_type
#define FROM_AT \
    const void *from, const int *from_counts, const int *from_starts, MPI_Datatype from_type
#define TO_AT void *to, const int *to_counts, const int *to_starts, MPI_Datatype to_type
#define SENT_EVENLY SENT, from_count, from_type
#define RECEIVED_EVENLY RECEIVED, to_count, to_type
#define SENT_AT SENT, from_counts, from_starts, from_type
#define RECEIVED_AT RECEIVED, to_counts, to_starts, to_type

BOTH(Gather, Igather, (FROM, TO, int root, MPI_Comm comm),
     (SENT_EVENLY, RECEIVED_EVENLY, root, comm),
     READ(from, from_count, from_type, beside_root(root)),
     WRITTEN(to, to_count, to_type, peers_at_root(root, comm)))
BOTH(Scatter, Iscatter, (FROM, TO, int root, MPI_Comm comm),
     (SENT_EVENLY, RECEIVED_EVENLY, root, comm),
     READ(from, from_count, from_type, peers_at_root(root, comm)),
     WRITTEN(to, to_count, to_type, beside_root(root)))
BOTH(Allgather, Iallgather, (FROM, TO, MPI_Comm comm), (SENT_EVENLY, RECEIVED_EVENLY, comm),
     READ(from, from_count, from_type, 1), WRITTEN(to, to_count, to_type, peer_count(comm)))
BOTH(Alltoall, Ialltoall, (FROM, TO, MPI_Comm comm), (SENT_EVENLY, RECEIVED_EVENLY, comm),
     READ(from, from_count, from_type, peer_count(comm)),
     WRITTEN(to, to_count, to_type, peer_count(comm)))
BLOCKING(Gatherv, (FROM, TO_AT, int root, MPI_Comm comm), (SENT_EVENLY, RECEIVED_AT, root, comm),
         READ(from, from_count, from_type, beside_root(root)),
         WRITTEN_AT(to, to_counts, to_starts, to_type, peers_at_root(root, comm)))
BLOCKING(Scatterv, (FROM_AT, TO, int root, MPI_Comm comm), (SENT_AT, RECEIVED_EVENLY, root, comm),
         READ_AT(from, from_counts, from_starts, from_type, peers_at_root(root, comm)),
         WRITTEN(to, to_count, to_type, beside_root(root)))
BLOCKING(Allgatherv, (FROM, TO_AT, MPI_Comm comm), (SENT_EVENLY, RECEIVED_AT, comm),
         READ(from, from_count, from_type, 1),
         WRITTEN_AT(to, to_counts, to_starts, to_type, peer_count(comm)))
BOTH(Alltoallv, Ialltoallv, (FROM_AT, TO_AT, MPI_Comm comm), (SENT_AT, RECEIVED_AT, comm),
     READ_AT(from, from_counts, from_starts, from_type, peer_count(comm)),
     WRITTEN_AT(to, to_counts, to_starts, to_type, peer_count(comm)))
