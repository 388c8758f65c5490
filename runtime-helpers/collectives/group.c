/* The calls that make up groups. A group's receives are queued after its other operations, and its
 * sends end after those, so ranks can exchange in any order of calls. */
#include "collectives/group.h"

#include <stdlib.h>

struct entry {
    struct entry *next;
    bool is_opening;
    union {
        struct cto_opening opening;
        struct cto_operation operation;
    };
};

static _Thread_local struct {
    int depth;
    struct entry *first, *last;
    ctocclResult_t refusal; /* of one of its calls, which drops the whole group */
} group;

static ctocclResult_t take_opening_steps(struct entry *first) {
    for (enum cto_opening_step step = 0; step < CTO_OPENING_STEP_COUNT; step++)
        for (struct entry *entry = first; entry; entry = entry->next)
            if (entry->is_opening)
                CTO_CCL_TRY(cto_opening_take_step(&entry->opening, step));
    return ctocclSuccess;
}

enum pass { SENDS, COLLECTIVES, RECEIVES, ENDS_OF_SENDS, PASS_COUNT };

static ctocclResult_t queue_in_pass(struct cto_operation operation, enum pass pass) {
    if (pass == ENDS_OF_SENDS && operation.kind == CTO_SEND)
        operation.kind = CTO_FINISH_SEND;
    else if (pass != (operation.kind == CTO_SEND      ? SENDS
                      : operation.kind == CTO_RECEIVE ? RECEIVES
                                                      : COLLECTIVES))
        return ctocclSuccess;
    return cto_operation_queue(&operation);
}

static ctocclResult_t queue_operations(const struct entry *first) {
    for (enum pass pass = 0; pass < PASS_COUNT; pass++)
        for (const struct entry *entry = first; entry; entry = entry->next)
            if (!entry->is_opening)
                CTO_CCL_TRY(queue_in_pass(entry->operation, pass));
    return ctocclSuccess;
}

ctocclResult_t ctocclGroupStart(void) {
    group.depth++;
    return ctocclSuccess;
}

ctocclResult_t ctocclGroupEnd(void) {
    if (group.depth == 0)
        return cto_ccl_fail(ctocclInvalidUsage, "ncclGroupEnd has no ncclGroupStart");
    if (--group.depth > 0)
        return ctocclSuccess;
    ctocclResult_t result = group.refusal;
    if (result == ctocclSuccess)
        result = take_opening_steps(group.first);
    if (result == ctocclSuccess)
        result = queue_operations(group.first);
    for (struct entry *entry; (entry = group.first); free(entry)) {
        group.first = entry->next;
        if (entry->is_opening)
            cto_opening_end(&entry->opening, result != ctocclSuccess);
    }
    group.refusal = ctocclSuccess;
    return result;
}

static ctocclResult_t add(struct entry wanted, ctocclResult_t result) {
    ctocclGroupStart();
    struct entry *entry = result == ctocclSuccess ? malloc(sizeof *entry) : NULL;
    if (entry) {
        *entry = wanted;
        *(group.first ? &group.last->next : &group.first) = entry;
        group.last = entry;
    } else {
        group.refusal = result =
            result == ctocclSuccess ? cto_ccl_fail(ctocclSystemError, "out of memory") : result;
    }
    const ctocclResult_t ending = ctocclGroupEnd();
    return result == ctocclSuccess ? ending : result;
}

ctocclResult_t cto_group_open(struct cto_opening opening) {
    return add((struct entry){.is_opening = true, .opening = opening}, ctocclSuccess);
}

static ctocclResult_t submit(enum cto_operation_kind kind, const void *source, void *target,
                             size_t count, ctocclDataType_t type, ctocclRedOp_t op, int peer,
                             ctocclComm_t comm, ctoStream_t stream) {
    const struct cto_operation operation = {kind,  comm, stream, source, target,
                                            count, type, op,     peer};
    return add((struct entry){.operation = operation}, cto_operation_check(&operation));
}

ctocclResult_t ctocclAllReduce(const void *source, void *target, size_t count,
                               ctocclDataType_t type, ctocclRedOp_t op, ctocclComm_t comm,
                               ctoStream_t stream) {
    return submit(CTO_ALL_REDUCE, source, target, count, type, op, 0, comm, stream);
}

ctocclResult_t ctocclReduce(const void *source, void *target, size_t count, ctocclDataType_t type,
                            ctocclRedOp_t op, int root, ctocclComm_t comm, ctoStream_t stream) {
    return submit(CTO_REDUCE_TO_ROOT, source, target, count, type, op, root, comm, stream);
}

ctocclResult_t ctocclReduceScatter(const void *source, void *target, size_t targetCount,
                                   ctocclDataType_t type, ctocclRedOp_t op, ctocclComm_t comm,
                                   ctoStream_t stream) {
    return submit(CTO_REDUCE_SCATTER, source, target, targetCount, type, op, 0, comm, stream);
}

ctocclResult_t ctocclAllGather(const void *source, void *target, size_t sourceCount,
                               ctocclDataType_t type, ctocclComm_t comm, ctoStream_t stream) {
    return submit(CTO_ALL_GATHER, source, target, sourceCount, type, ctocclSum, 0, comm, stream);
}

ctocclResult_t ctocclBroadcast(const void *source, void *target, size_t count,
                               ctocclDataType_t type, int root, ctocclComm_t comm,
                               ctoStream_t stream) {
    return submit(CTO_BROADCAST, source, target, count, type, ctocclSum, root, comm, stream);
}

ctocclResult_t ctocclBcast(void *buffer, size_t count, ctocclDataType_t type, int root,
                           ctocclComm_t comm, ctoStream_t stream) {
    return ctocclBroadcast(buffer, buffer, count, type, root, comm, stream);
}

ctocclResult_t ctocclSend(const void *source, size_t count, ctocclDataType_t type, int peer,
                          ctocclComm_t comm, ctoStream_t stream) {
    return submit(CTO_SEND, source, NULL, count, type, ctocclSum, peer, comm, stream);
}

ctocclResult_t ctocclRecv(void *target, size_t count, ctocclDataType_t type, int peer,
                          ctocclComm_t comm, ctoStream_t stream) {
    return submit(CTO_RECEIVE, NULL, target, count, type, ctocclSum, peer, comm, stream);
}
