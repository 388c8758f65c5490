/* A communicator's rank, and the operations that it carries out with the others. */
#ifndef CUTOVER_COLLECTIVES_OPERATION_H
#define CUTOVER_COLLECTIVES_OPERATION_H

#include "collectives/team.h"

struct ctocclComm {
    struct cto_member member;
    int device;
    _Atomic ctocclResult_t failure;
    /* Operations run in the order of their calls, whatever their streams. */
    pthread_mutex_t lock;
    pthread_cond_t turn_changed;
    uint64_t queued_count, ended_count;
};

enum cto_operation_kind {
    CTO_ALL_REDUCE,
    CTO_REDUCE_TO_ROOT,
    CTO_REDUCE_SCATTER,
    CTO_ALL_GATHER,
    CTO_BROADCAST,
    CTO_SEND, /* only posts */
    CTO_RECEIVE,
    CTO_FINISH_SEND, /* waits until all that the rank has sent is taken */
};

struct cto_operation {
    enum cto_operation_kind kind;
    ctocclComm_t comm;
    ctoStream_t stream;
    const void *source;
    void *target;
    size_t count; /* as the call gives it */
    ctocclDataType_t type;
    ctocclRedOp_t op;
    int peer; /* or the root */
};

/* Checks what the program gave. */
ctocclResult_t cto_operation_check(const struct cto_operation *operation);

/* Carries it out, and waits for the other ranks. The communicator's device is current. */
ctocclResult_t cto_operation_run(const struct cto_operation *operation);

/* Has a host function of its stream do that, in its turn. */
ctocclResult_t cto_operation_queue(const struct cto_operation *operation);

/* Waits until all that was queued has ended. */
void cto_comm_finish(ctocclComm_t comm);

#endif
