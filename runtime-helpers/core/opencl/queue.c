/* Queues, fences and gates, as OpenCL's in-order command queues, marker events and user events.
 *
 * Only a profiling queue gives times, and on NVIDIA such a queue doubles the cost of a small copy.
 * So there a fence is timed by a second marker, in a profiling queue that does nothing but wait. */
#include "core/opencl/context.h"

#include <stdatomic.h>
#include <stdlib.h>

struct cto_fence {
    atomic_int references;
    cl_event marker;
    cl_event timer; /* NULL where the marker has the time, or none is wanted */
};

static ctoError_t create_commands(bool profiles, cl_command_queue *commands) {
    cl_int code;
    *commands = clCreateCommandQueue(cto_opencl.context, cto_opencl.device,
                                     profiles ? CL_QUEUE_PROFILING_ENABLE : 0, &code);
    return cto_opencl_status(code, "creating a queue");
}

ctoError_t cto_queue_create(struct cto_queue **queue) {
    bool has_clock = cto_opencl.facts->is_nvidia;
    if (!(*queue = calloc(1, sizeof **queue)))
        return ctoErrorMemoryAllocation;
    pthread_mutex_init(&(*queue)->staging_lock, NULL);
    cto_opencl_finish_at_exit();
    ctoError_t status = create_commands(!has_clock, &(*queue)->commands);
    if (status == ctoSuccess && has_clock)
        status = create_commands(true, &(*queue)->clock);
    if (status != ctoSuccess)
        cto_queue_destroy(*queue);
    return status;
}

void cto_queue_destroy(struct cto_queue *queue) {
    if (queue->staging.handle)
        cto_backend_free(&queue->staging);
    pthread_mutex_destroy(&queue->staging_lock);
    if (queue->commands)
        clReleaseCommandQueue(queue->commands);
    if (queue->clock)
        clReleaseCommandQueue(queue->clock);
    free(queue);
}

ctoError_t cto_queue_finish(struct cto_queue *queue) {
    return cto_opencl_wait_status(clFinish(queue->commands));
}

/* Other queues may wait for a marker, and polling expects progress, so it is flushed. */
static ctoError_t add_marker(cl_command_queue commands, const cl_event *after, cl_event *marker) {
    CTO_TRY(cto_opencl_status(clEnqueueMarkerWithWaitList(commands, after != NULL, after, marker),
                              "marking a stream"));
    clFlush(commands);
    return ctoSuccess;
}

ctoError_t cto_queue_mark(struct cto_queue *queue, bool is_timed, struct cto_fence **fence) {
    if (!(*fence = calloc(1, sizeof **fence)))
        return ctoErrorMemoryAllocation;
    atomic_init(&(*fence)->references, 1);
    ctoError_t status = add_marker(queue->commands, NULL, &(*fence)->marker);
    if (status == ctoSuccess && is_timed && queue->clock)
        status = add_marker(queue->clock, &(*fence)->marker, &(*fence)->timer);
    if (status != ctoSuccess)
        cto_fence_release(*fence);
    return status;
}

static ctoError_t await_event(struct cto_queue *queue, cl_event event) {
    return cto_opencl_status(clEnqueueBarrierWithWaitList(queue->commands, 1, &event, NULL),
                             "making a stream wait");
}

ctoError_t cto_queue_await(struct cto_queue *queue, struct cto_fence *fence) {
    return await_event(queue, fence->marker);
}

ctoError_t cto_queue_close_gate(struct cto_queue *queue, struct cto_gate **gate) {
    /* Oclgrind runs commands on the thread that waits for them, and is not thread-safe. */
    if (cto_opencl.is_oclgrind)
        return ctoErrorNotSupported;
    cl_int code;
    cl_event event = clCreateUserEvent(cto_opencl.context, &code);
    CTO_TRY(cto_opencl_status(code, "creating an event"));
    *gate = (struct cto_gate *)event;
    ctoError_t status = await_event(queue, event);
    if (status != ctoSuccess)
        cto_gate_open(*gate);
    return status;
}

void cto_gate_open(struct cto_gate *gate) {
    clSetUserEventStatus((cl_event)gate, CL_COMPLETE);
    clReleaseEvent((cl_event)gate);
}

void cto_fence_retain(struct cto_fence *fence) { fence->references++; }

void cto_fence_release(struct cto_fence *fence) {
    if (--fence->references > 0)
        return;
    if (fence->marker)
        clReleaseEvent(fence->marker);
    if (fence->timer)
        clReleaseEvent(fence->timer);
    free(fence);
}

ctoError_t cto_fence_wait(struct cto_fence *fence) {
    return cto_opencl_wait_status(clWaitForEvents(1, &fence->marker));
}

ctoError_t cto_fence_query(struct cto_fence *fence) {
    cl_int state;
    cl_int code = clGetEventInfo(fence->marker, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state,
                                 &state, NULL);
    if (code == CL_SUCCESS && state > CL_COMPLETE)
        return ctoErrorNotReady;
    return cto_opencl_wait_status(code == CL_SUCCESS ? state : code);
}

ctoError_t cto_fence_time(struct cto_fence *fence, long long *nanoseconds) {
    cl_ulong time = 0;
    if (fence->timer)
        CTO_TRY(cto_opencl_wait_status(clWaitForEvents(1, &fence->timer)));
    cl_int code = clGetEventProfilingInfo(fence->timer ? fence->timer : fence->marker,
                                          CL_PROFILING_COMMAND_END, sizeof time, &time, NULL);
    *nanoseconds = (long long)time;
    return cto_opencl_status(code, "reading an event's time");
}
