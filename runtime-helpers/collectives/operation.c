/* Each operation downloads its source, exchanges messages and uploads its result. A rank posts all
 * that it has before it takes anything, so none waits for one that waits for it.
 *
 * In a reduction each rank reduces one share, so all get the same bits, and an all-reduce sends
 * less than twice its data whatever the number of ranks. */
#include "collectives/operation.h"

#include "collectives/reduce.h"
#include "core/copy.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/stream.h"

#include <stdlib.h>
#include <string.h>

/* CUDA rounds every allocation up to this, and programs overrun into that padding unawares. */
enum { ALLOCATION_UNIT = 256 };

/* An operation's data on the host. `whole` is its longer side, and has a share for each rank. */
struct exchange {
    const struct cto_operation *operation;
    struct cto_member *member;
    int ranks;
    size_t element_size, count;
    char *whole;
};

static size_t whole_count(const struct cto_operation *operation) {
    const bool counts_a_share =
        operation->kind == CTO_REDUCE_SCATTER || operation->kind == CTO_ALL_GATHER;
    return operation->count * (size_t)(counts_a_share ? operation->comm->member.team->size : 1);
}

static size_t share_start(const struct exchange *exchange, int rank) {
    const size_t each = exchange->count / (size_t)exchange->ranks;
    const size_t extra = exchange->count % (size_t)exchange->ranks, index = (size_t)rank;
    return (index * each + (index < extra ? index : extra)) * exchange->element_size;
}

static char *share_of(const struct exchange *exchange, int rank) {
    return exchange->whole + share_start(exchange, rank);
}

static size_t share_size(const struct exchange *exchange, int rank) {
    return share_start(exchange, rank + 1) - share_start(exchange, rank);
}

static size_t without_padding(const void *pointer, size_t size) {
    struct cto_allocation allocation;
    const size_t rest =
        cto_memory_find(pointer, &allocation) ? cto_allocation_rest(&allocation, pointer) : size;
    return rest < size ? rest : size;
}

static ctocclResult_t copy(void *target, const void *source, size_t size) {
    size = without_padding(target, without_padding(source, size));
    const ctoError_t status = cto_copy_now(target, source, size, size, 1);
    return status == ctoSuccess ? ctocclSuccess
                                : cto_ccl_fail(ctocclUnhandledCudaError, "a copy failed: %s",
                                               ctoGetErrorString(status));
}

static ctocclResult_t reduce_parts(const struct exchange *exchange, char *parts, size_t size) {
    for (int rank = 0; rank < exchange->ranks; rank++)
        CTO_CCL_TRY(cto_message_take(exchange->member, CTO_COLLECTIVE, rank,
                                     parts + (size_t)rank * size, size));
    cto_ccl_reduce(parts, exchange->ranks, size / exchange->element_size, exchange->operation->type,
                   exchange->operation->op);
    memcpy(share_of(exchange, exchange->member->rank), parts, size);
    return ctocclSuccess;
}

/* Leaves this rank's share of the result in its place. */
static ctocclResult_t reduce_own_share(const struct exchange *exchange) {
    for (int rank = 0; rank < exchange->ranks; rank++)
        CTO_CCL_TRY(cto_message_post(exchange->member, CTO_COLLECTIVE, rank,
                                     share_of(exchange, rank), share_size(exchange, rank)));
    const size_t size = share_size(exchange, exchange->member->rank);
    char *parts = malloc((size_t)exchange->ranks * size + 1);
    const ctocclResult_t result = parts ? reduce_parts(exchange, parts, size)
                                        : cto_ccl_fail(ctocclSystemError, "out of memory");
    free(parts);
    return result;
}

enum { EVERY_RANK = -1 };

static ctocclResult_t gather_shares(const struct exchange *exchange, int receiver) {
    const int own = exchange->member->rank;
    for (int rank = 0; rank < exchange->ranks; rank++)
        if (rank != own && (receiver == EVERY_RANK || receiver == rank))
            CTO_CCL_TRY(cto_message_post(exchange->member, CTO_COLLECTIVE, rank,
                                         share_of(exchange, own), share_size(exchange, own)));
    if (receiver != EVERY_RANK && receiver != own)
        return ctocclSuccess;
    for (int rank = 0; rank < exchange->ranks; rank++)
        if (rank != own)
            CTO_CCL_TRY(cto_message_take(exchange->member, CTO_COLLECTIVE, rank,
                                         share_of(exchange, rank), share_size(exchange, rank)));
    return copy(exchange->operation->target, exchange->whole,
                exchange->count * exchange->element_size);
}

/* The root deals out the shares, and all then gather them. */
static ctocclResult_t broadcast(const struct exchange *exchange) {
    const int root = exchange->operation->peer, own = exchange->member->rank;
    for (int rank = 0; own == root && rank < exchange->ranks; rank++)
        CTO_CCL_TRY(cto_message_post(exchange->member, CTO_COLLECTIVE, rank,
                                     share_of(exchange, rank), share_size(exchange, rank)));
    CTO_CCL_TRY(cto_message_take(exchange->member, CTO_COLLECTIVE, root, share_of(exchange, own),
                                 share_size(exchange, own)));
    return gather_shares(exchange, EVERY_RANK);
}

/* The elements that this rank reads, and that it writes. */
static size_t source_count(const struct cto_operation *operation) {
    const bool is_root = operation->peer == operation->comm->member.rank;
    if (operation->kind == CTO_RECEIVE || (operation->kind == CTO_BROADCAST && !is_root))
        return 0;
    return operation->kind == CTO_ALL_GATHER ? operation->count : whole_count(operation);
}

static size_t target_count(const struct cto_operation *operation) {
    const bool is_root = operation->peer == operation->comm->member.rank;
    if (operation->kind == CTO_SEND || (operation->kind == CTO_REDUCE_TO_ROOT && !is_root))
        return 0;
    return operation->kind == CTO_REDUCE_SCATTER ? operation->count : whole_count(operation);
}

static ctocclResult_t exchange_data(const struct exchange *exchange) {
    const struct cto_operation *operation = exchange->operation;
    struct cto_member *member = exchange->member;
    const size_t size = operation->count * exchange->element_size;
    char *own_share = share_of(exchange, member->rank);
    CTO_CCL_TRY(copy(operation->kind == CTO_ALL_GATHER ? own_share : exchange->whole,
                     operation->source, source_count(operation) * exchange->element_size));
    switch (operation->kind) {
    case CTO_SEND:
        return cto_message_post(member, CTO_POINT_TO_POINT, operation->peer, exchange->whole, size);
    case CTO_RECEIVE:
        CTO_CCL_TRY(
            cto_message_take(member, CTO_POINT_TO_POINT, operation->peer, exchange->whole, size));
        return copy(operation->target, exchange->whole, size);
    case CTO_BROADCAST: return broadcast(exchange);
    case CTO_ALL_GATHER: return gather_shares(exchange, EVERY_RANK);
    default: CTO_CCL_TRY(reduce_own_share(exchange));
    }
    if (operation->kind == CTO_REDUCE_SCATTER)
        return copy(operation->target, own_share, size);
    return gather_shares(exchange,
                         operation->kind == CTO_ALL_REDUCE ? EVERY_RANK : operation->peer);
}

ctocclResult_t cto_operation_run(const struct cto_operation *operation) {
    struct cto_member *member = &operation->comm->member;
    if (operation->kind == CTO_FINISH_SEND)
        return cto_message_drain(member, CTO_POINT_TO_POINT);
    struct exchange exchange = {operation,
                                member,
                                member->team->size,
                                cto_ccl_type_size(operation->type),
                                whole_count(operation),
                                NULL};
    if (!(exchange.whole = calloc(exchange.count + 1, exchange.element_size)))
        return cto_ccl_fail(ctocclSystemError, "out of memory");
    const ctocclResult_t result = exchange_data(&exchange);
    free(exchange.whole);
    return result == ctocclSuccess ? cto_message_drain(member, CTO_COLLECTIVE) : result;
}

static ctocclResult_t check_buffer(const char *name, const void *pointer, size_t size) {
    struct cto_allocation allocation;
    if (size == 0 || cto_memory_is_usable(pointer, size) ||
        (cto_memory_find(pointer, &allocation) &&
         size <= cto_allocation_rest(&allocation, pointer) + -allocation.size % ALLOCATION_UNIT))
        return ctocclSuccess;
    return cto_ccl_fail(ctocclInvalidArgument, "the %s buffer at %p does not have %zu bytes", name,
                        pointer, size);
}

ctocclResult_t cto_operation_check(const struct cto_operation *operation) {
    if (!operation->comm)
        return cto_ccl_fail(ctocclInvalidArgument, "the communicator is null");
    const int ranks = operation->comm->member.team->size;
    const size_t size = cto_ccl_type_size(operation->type);
    if (size == 0 || (unsigned)operation->op >= ctocclNumOps)
        return cto_ccl_fail(ctocclInvalidArgument, "type %d or reduction %d does not exist",
                            operation->type, operation->op);
    if (operation->peer < 0 || operation->peer >= ranks)
        return cto_ccl_fail(ctocclInvalidArgument, "there is no rank %d among %d", operation->peer,
                            ranks);
    if (operation->count > PTRDIFF_MAX / size / (size_t)ranks)
        return cto_ccl_fail(ctocclInvalidArgument, "%zu elements are too many", operation->count);
    CTO_ON_DEVICE(operation->comm->device);
    if (cto_stream_check_device(operation->stream) != ctoSuccess)
        return cto_ccl_fail(ctocclInvalidUsage, "the stream is not of the communicator's device");
    CTO_CCL_TRY(check_buffer("send", operation->source, source_count(operation) * size));
    CTO_CCL_TRY(check_buffer("receive", operation->target, target_count(operation) * size));
    return operation->comm->failure;
}
