/* Copies and fills as work of the C back end's queues. An upload that must wait its turn takes its
 * bytes along, so that the caller is done with them. A download into ordinary memory waits. */
#include "core/backend.h"
#include "core/c/queue.h"
#include "core/error.h"

#include <stdlib.h>
#include <string.h>

struct fill {
    struct cto_transfer transfer;
    unsigned char byte;
};

static ctoError_t copy_rows(const void *arguments) {
    const struct cto_transfer *transfer = arguments;
    const struct cto_side *target = &transfer->target, *source = &transfer->source;
    for (size_t row = 0; row < transfer->rows; row++)
        memmove(target->pointer + row * target->pitch, source->pointer + row * source->pitch,
                transfer->width);
    return ctoSuccess;
}

static ctoError_t copy_staged_rows(const void *arguments) {
    copy_rows(arguments);
    free(((const struct cto_transfer *)arguments)->source.pointer);
    return ctoSuccess;
}

static ctoError_t fill_rows(const void *arguments) {
    const struct fill *fill = arguments;
    const struct cto_side *target = &fill->transfer.target;
    for (size_t row = 0; row < fill->transfer.rows; row++)
        memset(target->pointer + row * target->pitch, fill->byte, fill->transfer.width);
    return ctoSuccess;
}

static ctoError_t queue_copy(struct cto_queue *queue, ctoError_t (*run)(const void *),
                             const struct cto_transfer *transfer) {
    return cto_queue_run(queue, &(struct cto_work){run, transfer, sizeof *transfer, false});
}

static ctoError_t stage(struct cto_queue *queue, struct cto_transfer transfer) {
    struct cto_transfer gathering = transfer;
    gathering.target = transfer.source = (struct cto_side){
        .pointer = malloc(transfer.width * transfer.rows), .pitch = transfer.width};
    if (!transfer.source.pointer)
        return ctoErrorMemoryAllocation;
    copy_rows(&gathering);
    const ctoError_t status = queue_copy(queue, copy_staged_rows, &transfer);
    if (status != ctoSuccess)
        free(transfer.source.pointer);
    return status;
}

ctoError_t cto_queue_copy(struct cto_queue *queue, const struct cto_transfer *transfer) {
    const bool must_finish = transfer->must_finish || !transfer->target.is_allocated;
    if (!must_finish && !transfer->source.is_allocated && !cto_queue_is_idle(queue))
        return stage(queue, *transfer);
    CTO_TRY(queue_copy(queue, copy_rows, transfer));
    return must_finish || !transfer->source.is_allocated ? cto_queue_finish(queue) : ctoSuccess;
}

ctoError_t cto_queue_fill(struct cto_queue *queue, const struct cto_transfer *transfer,
                          unsigned char byte) {
    const struct fill fill = {*transfer, byte};
    CTO_TRY(cto_queue_run(queue, &(struct cto_work){fill_rows, &fill, sizeof fill, false}));
    return transfer->must_finish ? cto_queue_finish(queue) : ctoSuccess;
}
