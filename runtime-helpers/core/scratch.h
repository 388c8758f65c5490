/* Temporary memory of the current device, in the order of a stream.
 *
 * Acquire, queue the work that uses it on the same stream, and release at once, without waiting.
 * A released block serves only later work of that stream, and goes back to the driver only after
 * the stream has drained. So a steady loop allocates nothing. */
#ifndef CUTOVER_CORE_SCRATCH_H
#define CUTOVER_CORE_SCRATCH_H

#include <cutover/runtime_api.h>
#include <stdbool.h>

/* The memory is aligned to 256 bytes and holds anything. A size of 0 gives NULL. */
ctoError_t cto_scratch_acquire(ctoStream_t stream, size_t size, void **pointer);

/* The same for the program, outside a capture. If the stream needs a new block, it first gives up
 * its idle ones when they hold more than `idle_limit`. */
ctoError_t cto_scratch_acquire_lasting(ctoStream_t stream, size_t size, size_t idle_limit,
                                       void **pointer);

/* NULL is ignored. */
void cto_scratch_release(ctoStream_t stream, void *pointer);

/* Frees the released blocks of a resolved stream, or of all streams if it is NULL, after waiting
 * for the work that uses them. Returns whether there were any. */
bool cto_scratch_trim(ctoStream_t stream);

/* Frees the released blocks of a stream whose work has ended. */
void cto_scratch_drop(ctoStream_t stream);

size_t cto_scratch_idle_bytes(void);

#endif
