/* Stream capture, for the calls that queue work.
 *
 * A call that can be captured asks cto_is_capturing, and then hands over a copy of its arguments
 * with a function that makes the call again. Any other work reaches cto_stream_begin, which refuses
 * it and spoils the capture, so a graph never lacks work in silence. */
#ifndef CUTOVER_GRAPHS_CAPTURE_H
#define CUTOVER_GRAPHS_CAPTURE_H

#include "core/recorder.h"

/* Queues on `stream` the work that `arguments` describe. */
typedef ctoError_t cto_replay(const void *arguments, ctoStream_t stream);

/* It costs one load while the process captures nothing. */
bool cto_is_capturing(ctoStream_t stream);

/* These add to the graph of a capturing stream. A library's step counts as a kernel. */
ctoError_t cto_capture(ctoStream_t stream, cto_replay *replay, const void *arguments, size_t size);
ctoError_t cto_capture_copy(ctoStream_t stream, const struct ctoMemcpy3DParms *parameters);
ctoError_t cto_capture_fill(ctoStream_t stream, const struct ctoMemsetParams *parameters);
/* A node that records the event, or waits for it, at each launch. */
ctoError_t cto_capture_event(ctoStream_t stream, enum ctoGraphNodeType type, ctoEvent_t event);
ctoError_t cto_capture_allocation(ctoStream_t stream, size_t size, void **pointer);
ctoError_t cto_capture_free(ctoStream_t stream, void *pointer);
ctoError_t cto_capture_kernel(const void *stub, const struct cto_launch *launch,
                              const void *const *arguments);
ctoError_t cto_capture_host_function(ctoStream_t stream, ctoHostFn_t function, void *user_data);
/* Device memory that lives as long as the graph, and all that are made from it. */
ctoError_t cto_capture_scratch(ctoStream_t stream, size_t size, void **pointer);

/* Does the work now, or captures it if the stream is being captured. */
static inline ctoError_t cto_run_or_capture(ctoStream_t stream, cto_replay *replay,
                                            const void *arguments, size_t size) {
    return cto_is_capturing(stream) ? cto_capture(stream, replay, arguments, size)
                                    : replay(arguments, stream);
}

/* Gives ctoSuccess unless the stream is being captured. Then it reports that `what` cannot be, and
 * spoils the capture. */
ctoError_t cto_capture_refuse(ctoStream_t stream, const char *what);

/* For a stream that is being destroyed. If it began its capture, that is given up. */
void cto_capture_leave(ctoStream_t stream);

/* An event that is recorded in a capture keeps a mark, which stands for what the stream's next node
 * would follow. Outside a capture the mark is 0. A stream that waits for the event joins that
 * capture, if it is still under way, and follows those nodes too. */
ctoError_t cto_capture_mark(ctoStream_t stream, unsigned long long *mark);
ctoError_t cto_capture_join(ctoStream_t stream, unsigned long long mark);

#endif
