/* Shows pointers as buffers, for the length of one call into CLBlast.
 *
 * Device memory has a buffer over it in every memory mode, and the stream's queue runs in order, so
 * most views cost nothing. Pinned memory on a GPU, and addresses that are no multiple of the
 * element size, go through scratch. */
#include "core/opencl/interop.h"
#include "core/copy.h"
#include "core/opencl/context.h"
#include "core/opencl/shelter.h"
#include "core/scratch.h"
#include "core/stream.h"

static pthread_mutex_t library_lock = PTHREAD_MUTEX_INITIALIZER;

enum { CAPACITY = 512 };

struct uses {
    struct cto_interop_use items[CAPACITY];
    size_t count;
};

CTO_PER_DEVICE(struct uses, uses, {.count = 0})

/* Under the lock. A use that finds the table full counts as new each time. */
static bool is_new(struct cto_interop_use use) {
    struct uses *seen = uses();
    for (size_t i = 0; i < seen->count; i++)
        if (seen->items[i].routine == use.routine && seen->items[i].variant == use.variant)
            return false;
    if (seen->count < CAPACITY)
        seen->items[seen->count++] = use;
    return true;
}

void cto_interop_begin(struct cto_interop *call, ctoStream_t stream, struct cto_interop_use use) {
    struct cto_queue *queue;
    pthread_mutex_lock(&library_lock);
    *call = (struct cto_interop){.stream = stream, .is_sheltered = is_new(use)};
    if (call->is_sheltered)
        cto_shelter_enter();
    call->status = cto_stream_begin(&call->stream, &queue);
    if (call->status == ctoSuccess)
        call->queue = queue->commands;
}

static bool view_in_place(const void *pointer, size_t element_size, struct cto_view *view) {
    struct cto_allocation allocation;
    if (!cto_memory_find(pointer, &allocation) ||
        cto_allocation_device(&allocation) != cto_current_device() ||
        (allocation.kind != CTO_MEMORY_DEVICE && !cto_opencl()->facts->is_cpu))
        return false;
    const struct cto_block *block = allocation.handle;
    size_t offset = (size_t)((const char *)pointer - block->origin);
    *view = (struct cto_view){block->buffer, offset / element_size};
    /* CLBlast's kernels index with 32-bit integers, and read whole vectors from aligned buffers. */
    return offset % element_size == 0 && !cto_block_is_oversized(block) &&
           view->offset < INT_MAX / 2 && allocation.kind != CTO_MEMORY_REGISTERED;
}

bool cto_interop_has_view(const void *pointer, size_t element_size) {
    struct cto_allocation allocation;
    return view_in_place(pointer, element_size, &(struct cto_view){NULL, 0}) &&
           cto_memory_find(pointer, &allocation) && allocation.size / element_size < INT_MAX;
}

static ctoError_t view_through_scratch(struct cto_interop *call, struct cto_staged_view staged,
                                       size_t element_size, struct cto_view *view) {
    if (call->staged_count == CTO_INTEROP_MAX_VIEWS)
        return ctoErrorNotSupported;
    CTO_TRY(cto_scratch_acquire(call->stream, staged.size ? staged.size : 1, &staged.copy));
    call->staged[call->staged_count++] = staged;
    CTO_TRY(cto_copy(call->stream, staged.copy, staged.original, staged.size));
    return view_in_place(staged.copy, element_size, view) ? ctoSuccess : ctoErrorNotSupported;
}

struct cto_view cto_interop_view(struct cto_interop *call, const void *pointer, size_t size,
                                 size_t element_size, enum cto_view_access access) {
    struct cto_view view = {NULL, 0};
    if (call->status == ctoSuccess && !view_in_place(pointer, element_size, &view))
        call->status = view_through_scratch(
            call, (struct cto_staged_view){(void *)pointer, NULL, size, access}, element_size,
            &view);
    return view;
}

ctoError_t cto_interop_end(struct cto_interop *call) {
    if (call->queue)
        cto_stream_end(call->stream);
    if (call->is_sheltered)
        cto_shelter_leave();
    pthread_mutex_unlock(&library_lock);
    for (size_t i = 0; i < call->staged_count; i++) {
        const struct cto_staged_view *staged = &call->staged[i];
        if (call->status == ctoSuccess && staged->access == CTO_VIEW_WRITE)
            call->status = cto_copy(call->stream, staged->original, staged->copy, staged->size);
        cto_scratch_release(call->stream, staged->copy);
    }
    return call->status;
}
