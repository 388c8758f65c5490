/* Copies and fills for the runtime's own use. They leave the last error alone, and find out by
 * themselves which side is the device. Ordinary host memory is done with when a call returns. */
#ifndef CUTOVER_CORE_COPY_H
#define CUTOVER_CORE_COPY_H

#include <cutover/runtime_api.h>

ctoError_t cto_copy(ctoStream_t stream, void *target, const void *source, size_t size);

/* Pitches and the width are in bytes. */
ctoError_t cto_copy_rows(ctoStream_t stream, void *target, size_t target_pitch, const void *source,
                         size_t source_pitch, size_t width, size_t rows);

/* A copy reads ordinary host memory when it is queued, but one in a graph must see what the host
 * functions before it write. For such a source, this waits for them. `source` may be NULL. */
ctoError_t cto_copy_await_source(ctoStream_t stream, const void *source);

ctoError_t cto_fill(ctoStream_t stream, void *target, int byte, size_t size);

#endif
