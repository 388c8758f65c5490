/* Lends a stream's queue and views of device memory to a library that takes only cl_mem: CLBlast.
 *
 *     struct cto_interop call;
 *     cto_interop_begin(&call, stream, (struct cto_interop_use){"scal", CTO_ARITHMETIC_FLOAT});
 *     struct cto_view x = cto_interop_view(&call, pointer, size, sizeof(float), CTO_VIEW_WRITE);
 *     if (call.status == ctoSuccess)
 *         CLBlastSscal(n, alpha, x.buffer, x.offset, 1, &call.queue, NULL);
 *     return cto_interop_end(&call);
 *
 * One such call runs at a time in the process, since CLBlast's cache is not thread-safe. Kernels
 * and copies may be queued on the same stream in between, but they see what was written through a
 * view only after cto_interop_end. Where the library waits for the queue, cto_stream_await_turn
 * must come first. */
#ifndef CUTOVER_CORE_OPENCL_INTEROP_H
#define CUTOVER_CORE_OPENCL_INTEROP_H

#include <CL/cl.h>
#include <cutover/runtime_api.h>
#include <stdbool.h>

enum cto_view_access { CTO_VIEW_READ, CTO_VIEW_WRITE /* includes reading */ };

struct cto_view {
    cl_mem buffer;
    size_t offset; /* in elements */
};

enum { CTO_INTEROP_MAX_VIEWS = 8 };

struct cto_interop {
    ctoError_t status; /* the first failure; later steps then do nothing */
    cl_command_queue queue;

    /* Private. Memory that no buffer shows coherently is copied to scratch, and back if written. */
    ctoStream_t stream;
    struct cto_staged_view {
        void *original, *copy;
        size_t size;
        enum cto_view_access access;
    } staged[CTO_INTEROP_MAX_VIEWS];
    size_t staged_count;
    bool is_sheltered;
};

/* What the library is asked for. It may compile at the first call of each use. */
struct cto_interop_use {
    const char *routine; /* compared by address */
    int variant;         /* such as the precision */
};

/* cto_interop_end is due after this, whatever the status. */
void cto_interop_begin(struct cto_interop *call, ctoStream_t stream, struct cto_interop_use use);

/* Whether all of the allocation from `pointer` on can be shown in place, and indexed with int. */
bool cto_interop_has_view(const void *pointer, size_t element_size);

/* Shows the `size` bytes at `pointer`. */
struct cto_view cto_interop_view(struct cto_interop *call, const void *pointer, size_t size,
                                 size_t element_size, enum cto_view_access access);

ctoError_t cto_interop_end(struct cto_interop *call);

#endif
