/* Queues, fences and gates, as OpenCL's in-order command queues, marker events and user events. */
#include "core/opencl/context.h"

#include <stdlib.h>

/* Profiling is what times events, but on NVIDIA it adds 6 microseconds to every copy and marker.
 * That driver still has OpenCL 1.0's call to switch it on for one command. A marker in a second,
 * profiling queue is no substitute: there every such time is the same. */
static bool switch_profiling(cl_command_queue commands, bool is_on) {
    return clSetCommandQueueProperty(commands, CL_QUEUE_PROFILING_ENABLE, is_on, NULL) ==
           CL_SUCCESS;
}

ctoError_t cto_queue_create(struct cto_queue **queue) {
    cl_int code;
    cl_command_queue commands = clCreateCommandQueue(cto_opencl()->context, cto_opencl()->device,
                                                     CL_QUEUE_PROFILING_ENABLE, &code);
    CTO_TRY(cto_opencl_status(code, "creating a queue"));
    if (!(*queue = calloc(1, sizeof **queue))) {
        clReleaseCommandQueue(commands);
        return ctoErrorMemoryAllocation;
    }
    cto_opencl_finish_at_exit();
    (*queue)->commands = commands;
    (*queue)->needs_flushes = !cto_opencl()->driver.needs_no_flush;
    (*queue)->profiles_on_demand =
        cto_opencl()->driver.switches_profiling && switch_profiling(commands, false);
    pthread_mutex_init(&(*queue)->staging.lock, NULL);
    pthread_mutex_init(&(*queue)->profiling_lock, NULL);
    return ctoSuccess;
}

void cto_queue_destroy(struct cto_queue *queue) {
    cto_staging_free(&queue->staging);
    pthread_mutex_destroy(&queue->profiling_lock);
    clReleaseCommandQueue(queue->commands);
    free(queue);
}

/* Programs count on a kernel running while the host goes on, which OpenCL does not promise. */
void cto_queue_flush(struct cto_queue *queue) {
    if (queue->needs_flushes)
        clFlush(queue->commands);
}

ctoError_t cto_queue_finish(struct cto_queue *queue) {
    return cto_opencl_wait_status(clFinish(queue->commands));
}

/* Other queues may wait for the marker, and polling expects progress, so it is flushed. */
ctoError_t cto_queue_mark(struct cto_queue *queue, struct cto_fence **fence) {
    cl_event marker;
    CTO_TRY(cto_opencl_status(clEnqueueMarkerWithWaitList(queue->commands, 0, NULL, &marker),
                              "marking a stream"));
    clFlush(queue->commands);
    *fence = (struct cto_fence *)marker;
    return ctoSuccess;
}

ctoError_t cto_queue_mark_timed(struct cto_queue *queue, struct cto_fence **fence) {
    if (!queue->profiles_on_demand)
        return cto_queue_mark(queue, fence);
    pthread_mutex_lock(&queue->profiling_lock);
    switch_profiling(queue->commands, true);
    ctoError_t status = cto_queue_mark(queue, fence);
    switch_profiling(queue->commands, false);
    pthread_mutex_unlock(&queue->profiling_lock);
    return status;
}

static ctoError_t await_event(struct cto_queue *queue, cl_event event) {
    return cto_opencl_status(clEnqueueBarrierWithWaitList(queue->commands, 1, &event, NULL),
                             "making a stream wait");
}

ctoError_t cto_queue_await(struct cto_queue *queue, struct cto_fence *fence) {
    return await_event(queue, (cl_event)fence);
}

ctoError_t cto_queue_close_gate(struct cto_queue *queue, struct cto_gate **gate) {
    if (cto_opencl()->driver.is_simulator)
        return ctoErrorNotSupported;
    cl_int code;
    cl_event event = clCreateUserEvent(cto_opencl()->context, &code);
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

void cto_fence_retain(struct cto_fence *fence) { clRetainEvent((cl_event)fence); }

void cto_fence_release(struct cto_fence *fence) { clReleaseEvent((cl_event)fence); }

ctoError_t cto_fence_wait(struct cto_fence *fence) {
    cl_event event = (cl_event)fence;
    return cto_opencl_wait_status(clWaitForEvents(1, &event));
}

ctoError_t cto_fence_query(struct cto_fence *fence) {
    cl_int state;
    cl_int code = clGetEventInfo((cl_event)fence, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state,
                                 &state, NULL);
    if (code == CL_SUCCESS && state > CL_COMPLETE)
        return ctoErrorNotReady;
    return cto_opencl_wait_status(code == CL_SUCCESS ? state : code);
}

ctoError_t cto_fence_time(struct cto_fence *fence, long long *nanoseconds) {
    cl_ulong time = 0;
    cl_int code = clGetEventProfilingInfo((cl_event)fence, CL_PROFILING_COMMAND_END, sizeof time,
                                          &time, NULL);
    *nanoseconds = (long long)time;
    return cto_opencl_status(code, "reading an event's time");
}
