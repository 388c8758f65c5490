/* Puts operations in their streams. Each holds its stream back as NCCL's kernel would, and waits
 * for the rank's earlier operations, which may be in other streams. */
#include "collectives/operation.h"
#include "core/context.h"
#include "core/error.h"

#include <stdlib.h>

struct turn {
    struct cto_operation operation;
    uint64_t number;
};

static void await_turn(ctocclComm_t comm, uint64_t number) {
    pthread_mutex_lock(&comm->lock);
    while (comm->ended_count < number)
        pthread_cond_wait(&comm->turn_changed, &comm->lock);
    pthread_mutex_unlock(&comm->lock);
}

/* A failure becomes the device's fault too, since few programs ask for it. */
static void take_turn(ctoStream_t stream, ctoError_t status, void *data) {
    (void)stream;
    struct turn *turn = data;
    ctocclComm_t comm = turn->operation.comm;
    await_turn(comm, turn->number);
    if (comm->failure == ctocclSuccess && !comm->member.is_aborted)
        comm->failure =
            status == ctoSuccess ? cto_operation_run(&turn->operation) : ctocclUnhandledCudaError;
    if (comm->failure != ctocclSuccess && !comm->member.is_aborted)
        cto_error_after_wait(ctoErrorLaunchFailure);
    free(turn);
    pthread_mutex_lock(&comm->lock);
    comm->ended_count++;
    pthread_cond_broadcast(&comm->turn_changed);
    pthread_mutex_unlock(&comm->lock);
}

/* As in NCCL, one thread at a time calls with a communicator. */
ctocclResult_t cto_operation_queue(const struct cto_operation *operation) {
    struct turn *turn = malloc(sizeof *turn);
    if (!turn)
        return cto_ccl_fail(ctocclSystemError, "out of memory");
    *turn = (struct turn){*operation, operation->comm->queued_count};
    CTO_ON_DEVICE(operation->comm->device);
    const ctoError_t status = ctoStreamAddCallback(operation->stream, take_turn, turn, 0);
    if (status != ctoSuccess) {
        free(turn);
        return cto_ccl_fail(ctocclUnhandledCudaError, "an operation cannot join its stream: %s",
                            ctoGetErrorString(status));
    }
    operation->comm->queued_count++;
    return ctocclSuccess;
}

void cto_comm_finish(ctocclComm_t comm) { await_turn(comm, comm->queued_count); }
