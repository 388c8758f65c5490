/* Streams: each is an in-order queue of the back end, ordered against the others as CUDA's default
 * stream demands. A handle may be NULL, ctoStreamLegacy, ctoStreamPerThread or a created stream.
 * The first three stand for streams of the current device. */
#ifndef CUTOVER_CORE_STREAM_H
#define CUTOVER_CORE_STREAM_H

#include <cutover/runtime_api.h>
#include <stdbool.h>
#include <stdint.h>

struct cto_queue;

/* For what the runtime sets up at a first use, such as device variables. It follows no stream of
 * the program, which may be held back by a host function. */
extern char cto_setup_stream;
#define CTO_SETUP_STREAM ((ctoStream_t)(void *)&cto_setup_stream)

/* Brackets the queueing of work. After cto_stream_begin the queue is ordered behind the streams
 * that it must follow; cto_stream_end, due only after a success, tells them of the new work.
 * No lock is held in between. The stream's device must be current. */
ctoError_t cto_stream_begin(ctoStream_t *stream, struct cto_queue **queue);
void cto_stream_end(ctoStream_t stream);

/* For an operation that the caller has waited for, in place of cto_stream_end. `earlier` is the
 * stream's position before it was queued: that much is now known to be finished. */
uint64_t cto_stream_position(ctoStream_t stream);
void cto_stream_end_finished(ctoStream_t stream, uint64_t earlier);

/* What NULL stands for in the calling thread: ctoStreamLegacy, but within a call of per_thread/.
 */
void cto_stream_set_default(ctoStream_t handle);
bool cto_stream_is_legacy(ctoStream_t handle);

/* Replaces a special handle with the stream that it stands for, and refuses an unknown one. */
ctoError_t cto_stream_resolve(ctoStream_t *stream);

/* For a resolved stream of the current device. */
bool cto_stream_stands_for_legacy(ctoStream_t stream);

/* An unknown handle counts as the current device's. The second refuses a stream of any other. */
int cto_stream_device(ctoStream_t handle);
ctoError_t cto_stream_check_device(ctoStream_t handle);

ctoError_t cto_stream_synchronize(ctoStream_t stream);
/* Waits for all that the stream's next work would follow. It comes before a lock under which that
 * work is waited for: NCCL may hold the stream until another thread, which needs the lock, calls.
 */
ctoError_t cto_stream_await_turn(ctoStream_t stream);
/* The legacy stream alone, as a new blocking stream would wait for it. */
ctoError_t cto_stream_await_legacy(void);
/* All streams of the current device. */
ctoError_t cto_stream_synchronize_all(void);
/* Those of a set of devices, each of which keeps its fault. */
void cto_stream_synchronize_devices(unsigned devices);

#endif
