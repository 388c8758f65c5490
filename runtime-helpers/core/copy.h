/* Copies and fills for the runtime's own use. They leave the last error alone, and find out by
 * themselves which side is the device. Ordinary host memory is done with when a call returns. */
#ifndef CUTOVER_CORE_COPY_H
#define CUTOVER_CORE_COPY_H

#include <cutover/graphs.h>
#include <stdbool.h>

ctoError_t cto_copy(ctoStream_t stream, void *target, const void *source, size_t size);

/* Pitches and the width are in bytes. */
ctoError_t cto_copy_rows(ctoStream_t stream, void *target, size_t target_pitch, const void *source,
                         size_t source_pitch, size_t width, size_t rows);

/* Between ordinary host memory and any other, with one pitch for both. It follows no stream of the
 * program, and has ended when it returns, so a host function may call it. */
ctoError_t cto_copy_now(void *target, const void *source, size_t pitch, size_t width, size_t rows);

/* As ctoMemcpy3D or ctoMemcpy3DAsync, with no arrays. */
ctoError_t cto_copy_volume(const struct ctoMemcpy3DParms *parameters, ctoStream_t stream,
                           bool is_async);

ctoError_t cto_fill(ctoStream_t stream, void *target, int byte, size_t size);

/* The elements have 1, 2 or 4 bytes. */
ctoError_t cto_fill_elements(ctoStream_t stream, const struct ctoMemsetParams *elements);

#endif
