/* A transit is done at once, after a wait for its stream, or else later by a host function. It
 * reaches device memory through the setup stream of its owner, and goes from one device to another
 * in pieces, through the host's memory. */
#include "core/transit.h"

#include "core/error.h"
#include "core/peers.h"
#include "core/stream.h"

#include <stdlib.h>
#include <string.h>

enum { PIECE_BYTES = 8 << 20 };

struct transit {
    struct cto_transfer slice;
    bool is_fill;
    unsigned char byte;
};

static int owner_of(const struct cto_side *side) {
    return cto_allocation_device(&side->allocation);
}

static bool is_foreign(const struct cto_side *side) {
    return side->is_allocated && owner_of(side) != cto_current_device();
}

static bool is_within_host(const struct cto_transfer *slice) {
    return !cto_side_is_device(&slice->target) && !cto_side_is_device(&slice->source);
}

bool cto_transit_is_needed(const struct cto_transfer *slice) {
    return is_within_host(slice) || is_foreign(&slice->target) || is_foreign(&slice->source);
}

static void run_on_host(const struct transit *transit) {
    const struct cto_transfer *slice = &transit->slice;
    for (size_t row = 0; row < slice->rows; row++) {
        char *target = slice->target.pointer + row * slice->target.pitch;
        if (transit->is_fill)
            memset(target, transit->byte, slice->width);
        else
            memmove(target, slice->source.pointer + row * slice->source.pitch, slice->width);
    }
}

static ctoError_t run_on_device(int device, struct transit transit) {
    CTO_ON_DEVICE(device);
    ctoStream_t stream = CTO_SETUP_STREAM;
    struct cto_queue *queue;
    CTO_TRY(cto_stream_begin(&stream, &queue));
    transit.slice.must_finish = true;
    const ctoError_t status = transit.is_fill ? cto_queue_fill(queue, &transit.slice, transit.byte)
                                              : cto_queue_copy(queue, &transit.slice);
    cto_stream_end(stream);
    return status;
}

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

static ctoError_t relay_piece(struct cto_transfer piece, size_t x, size_t y, char *relay) {
    piece.target.pointer += y * piece.target.pitch + x;
    piece.source.pointer += y * piece.source.pitch + x;
    struct transit down = {.slice = piece}, up = {.slice = piece};
    down.slice.target = up.slice.source = (struct cto_side){.pointer = relay, .pitch = piece.width};
    CTO_TRY(run_on_device(owner_of(&piece.source), down));
    return run_on_device(owner_of(&piece.target), up);
}

static ctoError_t run_between_devices(const struct cto_transfer *slice) {
    const size_t width = least(slice->width, PIECE_BYTES);
    const size_t rows = least(slice->rows, PIECE_BYTES / width);
    char *relay = malloc(width * rows);
    ctoError_t status = relay ? ctoSuccess : ctoErrorMemoryAllocation;
    for (size_t y = 0; y < slice->rows && status == ctoSuccess; y += rows) {
        for (size_t x = 0; x < slice->width && status == ctoSuccess; x += width) {
            struct cto_transfer piece = *slice;
            piece.width = least(width, slice->width - x);
            piece.rows = least(rows, slice->rows - y);
            status = relay_piece(piece, x, y, relay);
        }
    }
    free(relay);
    return status;
}

static ctoError_t run(const struct transit *transit) {
    const struct cto_side *target = &transit->slice.target, *source = &transit->slice.source;
    if (is_within_host(&transit->slice)) {
        run_on_host(transit);
        return ctoSuccess;
    }
    if (!cto_side_is_device(target))
        return run_on_device(owner_of(source), *transit);
    if (!cto_side_is_device(source) || owner_of(source) == owner_of(target))
        return run_on_device(owner_of(target), *transit);
    return run_between_devices(&transit->slice);
}

/* A failure becomes the fault of the stream's device, since no call is left to return it. */
static void run_in_turn(ctoStream_t stream, ctoError_t status, void *transit) {
    (void)stream;
    if (status == ctoSuccess)
        cto_error_after_wait(run(transit));
    free(transit);
}

/* CUDA promises that a copy from host to host has ended when its call returns, even an asynchronous
 * one. That leaves fills, and copies of managed memory, which there is the device's. */
static bool may_end_later(const struct transit *transit) {
    const struct cto_side *target = &transit->slice.target, *source = &transit->slice.source;
    return !transit->slice.must_finish && target->is_allocated && source->is_allocated &&
           (!is_within_host(&transit->slice) || transit->is_fill ||
            target->allocation.kind == CTO_MEMORY_MANAGED ||
            source->allocation.kind == CTO_MEMORY_MANAGED);
}

/* As with cudaMemcpyPeer, a transit that is synchronous, or in the default stream, stands in the
 * order of the owner's default stream too. */
static ctoError_t visit(ctoStream_t stream, const struct cto_side *side, struct transit *transit) {
    if (!cto_side_is_device(side) || !is_foreign(side))
        return ctoSuccess;
    cto_peers_note_visit(owner_of(side));
    transit->slice.must_finish |= cto_stream_stands_for_legacy(stream);
    CTO_ON_DEVICE(owner_of(side));
    return transit->slice.must_finish ? cto_stream_synchronize(ctoStreamLegacy) : ctoSuccess;
}

ctoError_t cto_transit_queue(ctoStream_t stream, struct cto_queue *queue,
                             const struct cto_transfer *slice, const unsigned char *byte) {
    struct transit transit = {*slice, byte, byte ? *byte : 0};
    CTO_TRY(visit(stream, &slice->target, &transit));
    CTO_TRY(visit(stream, &slice->source, &transit));
    if (!may_end_later(&transit)) {
        CTO_TRY(cto_error_after_wait(cto_queue_finish(queue)));
        return run(&transit);
    }
    struct transit *kept = malloc(sizeof *kept);
    if (!kept)
        return ctoErrorMemoryAllocation;
    *kept = transit;
    const ctoError_t status = ctoStreamAddCallback(stream, run_in_turn, kept, 0);
    if (status != ctoSuccess)
        free(kept);
    return status;
}
