/* Makes, describes and destroys communicators. */
#include "collectives/group.h"
#include "core/device.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(struct cto_team_id) <= sizeof(ctocclUniqueId), "an id holds ours");

/* What each rank of a split tells all others. A part takes the id of its first rank. */
struct offer {
    int color, key;
    struct cto_team_id id;
};

static ctocclResult_t require(bool is_valid, const char *call) {
    return is_valid ? ctocclSuccess
                    : cto_ccl_fail(ctocclInvalidArgument, "%s has an invalid argument", call);
}

static ctocclResult_t post_offer(const struct cto_opening *opening) {
    struct cto_member *parent = &opening->parent->member;
    const struct offer offer = {opening->color, opening->key, cto_team_make_id()};
    for (int rank = 0; rank < parent->team->size; rank++)
        CTO_CCL_TRY(cto_message_post(parent, CTO_SPLITTING, rank, &offer, sizeof offer));
    return ctocclSuccess;
}

static ctocclResult_t sort_offers(struct cto_opening *opening) {
    struct cto_member *parent = &opening->parent->member;
    for (int rank = 0; rank < parent->team->size; rank++) {
        struct offer offer;
        CTO_CCL_TRY(cto_message_take(parent, CTO_SPLITTING, rank, &offer, sizeof offer));
        if (offer.color != opening->color || offer.color == CTOCCL_SPLIT_NOCOLOR)
            continue;
        if (opening->size++ == 0)
            opening->id = offer.id;
        opening->rank +=
            offer.key < opening->key || (offer.key == opening->key && rank < parent->rank);
    }
    return cto_message_drain(parent, CTO_SPLITTING);
}

static ctocclResult_t join(struct cto_opening *opening) {
    CTO_ON_DEVICE(opening->device);
    if (cto_device_get(NULL) != ctoSuccess)
        return cto_ccl_fail(ctocclUnhandledCudaError, "device %d does not open", opening->device);
    ctocclComm_t comm = calloc(1, sizeof *comm);
    if (!comm)
        return cto_ccl_fail(ctocclSystemError, "out of memory");
    const ctocclResult_t result =
        cto_team_join(opening->id, opening->size, opening->rank, &comm->member);
    if (result != ctocclSuccess) {
        free(comm);
        return result;
    }
    comm->device = opening->device;
    pthread_mutex_init(&comm->lock, NULL);
    pthread_cond_init(&comm->turn_changed, NULL);
    opening->comm = comm;
    return ctocclSuccess;
}

ctocclResult_t cto_opening_take_step(struct cto_opening *opening, enum cto_opening_step step) {
    switch (step) {
    case CTO_OFFER: return opening->parent ? post_offer(opening) : ctocclSuccess;
    case CTO_SORT: return opening->parent ? sort_offers(opening) : ctocclSuccess;
    case CTO_JOIN: return opening->size ? join(opening) : ctocclSuccess;
    default: return opening->size ? cto_team_await(&opening->comm->member) : ctocclSuccess;
    }
}

void cto_opening_end(struct cto_opening *opening, bool has_failed) {
    if (has_failed)
        ctocclCommDestroy(opening->comm);
    *opening->result = has_failed ? NULL : opening->comm;
}

ctocclResult_t ctocclGetUniqueId(ctocclUniqueId *id) {
    CTO_CCL_TRY(require(id, "ncclGetUniqueId"));
    const struct cto_team_id made = cto_team_make_id();
    memcpy(memset(id, 0, sizeof *id), &made, sizeof made);
    return ctocclSuccess;
}

ctocclResult_t ctocclCommInitRank(ctocclComm_t *comm, int size, ctocclUniqueId id, int rank) {
    CTO_CCL_TRY(require(comm && rank >= 0 && rank < size, "ncclCommInitRank"));
    struct cto_opening opening = {
        .result = comm, .device = cto_current_device(), .size = size, .rank = rank};
    memcpy(&opening.id, &id, sizeof opening.id);
    return cto_group_open(opening);
}

ctocclResult_t ctocclCommInitRankConfig(ctocclComm_t *comm, int size, ctocclUniqueId id, int rank,
                                        ctocclConfig_t *config) {
    (void)config;
    return ctocclCommInitRank(comm, size, id, rank);
}

ctocclResult_t ctocclCommInitAll(ctocclComm_t *comms, int count, const int *devices) {
    CTO_CCL_TRY(require(comms && count >= 0, "ncclCommInitAll"));
    for (int rank = 0; rank < count; rank++)
        if (cto_device_by_number(devices ? devices[rank] : rank, NULL) != ctoSuccess)
            return cto_ccl_fail(ctocclInvalidArgument, "there is no device %d",
                                devices ? devices[rank] : rank);
    struct cto_opening opening = {.id = cto_team_make_id(), .size = count};
    ctocclGroupStart();
    for (; opening.rank < count; opening.rank++) {
        opening.result = &comms[opening.rank];
        opening.device = devices ? devices[opening.rank] : opening.rank;
        cto_group_open(opening);
    }
    return ctocclGroupEnd();
}

ctocclResult_t ctocclCommSplit(ctocclComm_t comm, int color, int key, ctocclComm_t *part,
                               ctocclConfig_t *config) {
    (void)config;
    CTO_CCL_TRY(require(comm && part, "ncclCommSplit"));
    return cto_group_open((struct cto_opening){
        .result = part, .device = comm->device, .parent = comm, .color = color, .key = key});
}

/* Destroying waits for the operations anyway, and a wait here could be for a rank of this thread.
 */
ctocclResult_t ctocclCommFinalize(ctocclComm_t comm) {
    return comm ? comm->failure : ctocclSuccess;
}

ctocclResult_t ctocclCommDestroy(ctocclComm_t comm) {
    if (!comm)
        return ctocclSuccess;
    cto_comm_finish(comm);
    cto_team_leave(&comm->member);
    pthread_cond_destroy(&comm->turn_changed);
    pthread_mutex_destroy(&comm->lock);
    free(comm);
    return ctocclSuccess;
}

ctocclResult_t ctocclCommAbort(ctocclComm_t comm) {
    if (comm)
        comm->member.is_aborted = true;
    return ctocclCommDestroy(comm);
}

ctocclResult_t ctocclCommCount(ctocclComm_t comm, int *size) {
    CTO_CCL_TRY(require(comm && size, "ncclCommCount"));
    *size = comm->member.team->size;
    return ctocclSuccess;
}

ctocclResult_t ctocclCommCuDevice(ctocclComm_t comm, int *device) {
    CTO_CCL_TRY(require(comm && device, "ncclCommCuDevice"));
    *device = comm->device;
    return ctocclSuccess;
}

ctocclResult_t ctocclCommUserRank(ctocclComm_t comm, int *rank) {
    CTO_CCL_TRY(require(comm && rank, "ncclCommUserRank"));
    *rank = comm->member.rank;
    return ctocclSuccess;
}

ctocclResult_t ctocclCommGetAsyncError(ctocclComm_t comm, ctocclResult_t *error) {
    CTO_CCL_TRY(require(comm && error, "ncclCommGetAsyncError"));
    *error = comm->failure;
    return ctocclSuccess;
}

/* Any memory serves as well as any other, so registering has nothing to do. */
ctocclResult_t ctocclMemAlloc(void **pointer, size_t size) {
    return ctoMalloc(pointer, size) == ctoSuccess ? ctocclSuccess : ctocclUnhandledCudaError;
}

ctocclResult_t ctocclMemFree(void *pointer) {
    return ctoFree(pointer) == ctoSuccess ? ctocclSuccess : ctocclUnhandledCudaError;
}

ctocclResult_t ctocclCommRegister(ctocclComm_t comm, void *buffer, size_t size, void **handle) {
    (void)size;
    CTO_CCL_TRY(require(comm && handle, "ncclCommRegister"));
    *handle = buffer;
    return ctocclSuccess;
}

ctocclResult_t ctocclCommDeregister(ctocclComm_t comm, void *handle) {
    (void)handle;
    return require(comm, "ncclCommDeregister");
}
