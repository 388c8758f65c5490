// Graphs that allocate and free, that hold other graphs and events, and whose order and parameters
// are set after their nodes are made. Each step doubles and adds, so the order shows in the result.
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>

#define OK(call) do { if ((call) != 0) { std::printf("failed at line %d\n", __LINE__); std::exit(1); } } while (0)

__global__ void step(int *value, int addend) { *value = 2 * *value + addend; }

static cudaStream_t stream;
static int *result;

static cudaGraphNode_t add_step(cudaGraph_t graph, cudaGraphNode_t after, int *value, int addend)
{
    void *arguments[] = {&value, &addend};
    cudaKernelNodeParams kernel = {(void *)step, dim3(1), dim3(1), 0, arguments, nullptr};
    cudaGraphNode_t node;
    OK(cudaGraphAddKernelNode(&node, graph, after ? &after : nullptr, after != nullptr, &kernel));
    return node;
}

static void launch(const char *name, cudaGraphExec_t exec, const int *value)
{
    int read;
    OK(cudaGraphLaunch(exec, stream));
    OK(cudaStreamSynchronize(stream));
    OK(cudaMemcpy(&read, value, sizeof read, cudaMemcpyDeviceToHost));
    std::printf("%s %d\n", name, read);
}

static void captured_memory()
{
    cudaGraph_t graph;
    cudaGraphExec_t exec;
    cudaStream_t side;
    cudaEvent_t event;
    int *temporary;
    OK(cudaStreamCreate(&side));
    OK(cudaEventCreate(&event));
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    OK(cudaMallocAsync(&temporary, sizeof(int), stream));
    OK(cudaMemcpyAsync(temporary, result, sizeof(int), cudaMemcpyDeviceToDevice, stream));
    step<<<1, 1, 0, stream>>>(temporary, 3);
    OK(cudaMemcpyAsync(result, temporary, sizeof(int), cudaMemcpyDeviceToDevice, stream));
    OK(cudaEventRecord(event, stream));
    OK(cudaStreamWaitEvent(side, event));
    OK(cudaFreeAsync(temporary, side));
    OK(cudaEventRecord(event, side));
    OK(cudaStreamWaitEvent(stream, event));
    OK(cudaStreamDestroy(side));
    OK(cudaStreamEndCapture(stream, &graph));

    cudaGraphNode_t nodes[8];
    size_t count = 8;
    OK(cudaGraphGetNodes(graph, nodes, &count));
    std::printf("types");
    for (size_t i = 0; i < count; i++) {
        cudaGraphNodeType type;
        OK(cudaGraphNodeGetType(nodes[i], &type));
        std::printf(" %d", int(type));
    }
    std::printf("\n");
    OK(cudaGraphInstantiate(&exec, graph));
    launch("captured", exec, result);
    launch("captured", exec, result);

    cudaKernelNodeParams kernel;
    int addend = 100;
    OK(cudaGraphKernelNodeGetParams(nodes[2], &kernel));
    void *arguments[] = {kernel.kernelParams[0], &addend};
    kernel.kernelParams = arguments;
    OK(cudaGraphExecKernelNodeSetParams(exec, nodes[2], &kernel));
    launch("changed", exec, result);
    OK(cudaGraphExecDestroy(exec));
    OK(cudaGraphDestroy(graph));
}

static void memory_that_outlives_its_graph()
{
    cudaGraph_t graph;
    cudaGraphExec_t exec;
    cudaGraphNode_t allocation, fill;
    cudaMemAllocNodeParams memory = {};
    memory.poolProps.allocType = cudaMemAllocationTypePinned;
    memory.poolProps.location.type = cudaMemLocationTypeDevice;
    memory.bytesize = sizeof(int);
    OK(cudaGraphCreate(&graph, 0));
    OK(cudaGraphAddMemAllocNode(&allocation, graph, nullptr, 0, &memory));
    int *value = (int *)memory.dptr, read;
    cudaMemsetParams seven = {value, 0, 7, 4, 1, 1};
    OK(cudaGraphAddMemsetNode(&fill, graph, &allocation, 1, &seven));
    add_step(graph, fill, value, 1);
    OK(cudaGraphInstantiate(&exec, graph));
    launch("allocated", exec, value);
    OK(cudaFreeAsync(value, stream));
    launch("allocated_again", exec, value);
    OK(cudaGraphExecDestroy(exec));
    OK(cudaGraphDestroy(graph));
    OK(cudaMemcpy(&read, value, sizeof read, cudaMemcpyDeviceToHost));
    std::printf("outlived %d\n", read);
    OK(cudaFree(value));
}

static void late_dependencies()
{
    cudaGraph_t graph, child, clone;
    cudaGraphExec_t exec;
    cudaGraphNode_t inner, record, fill, copy;
    cudaEvent_t event;
    cudaMemsetParams start = {result, 0, 1, 4, 1, 1};
    OK(cudaEventCreate(&event));
    OK(cudaGraphCreate(&child, 0));
    add_step(child, nullptr, result, 10);
    OK(cudaGraphCreate(&graph, 0));
    cudaGraphNode_t last = add_step(graph, nullptr, result, 1);
    OK(cudaGraphAddChildGraphNode(&inner, graph, nullptr, 0, child));
    OK(cudaGraphDestroy(child));
    OK(cudaGraphAddMemsetNode(&fill, graph, nullptr, 0, &start));
    OK(cudaGraphAddEventRecordNode(&record, graph, &last, 1, event));
    cudaGraphNode_t from[] = {inner, fill}, to[] = {last, inner};
    OK(cudaGraphAddDependencies(graph, from, to, nullptr, 2));
    OK(cudaGraphClone(&clone, graph));
    OK(cudaGraphNodeFindInClone(&copy, fill, clone));
    OK(cudaGraphInstantiate(&exec, clone));
    launch("ordered", exec, result);
    start.value = 5;
    OK(cudaGraphExecMemsetNodeSetParams(exec, copy, &start));
    launch("refilled", exec, result);
    float milliseconds;
    std::printf("recorded %d\n", int(cudaEventElapsedTime(&milliseconds, event, event)));
    OK(cudaGraphAddDependencies(graph, &last, &fill, nullptr, 1));
    std::printf("cycle %d\n", int(cudaGraphInstantiate(&exec, graph)));
}

int main()
{
    OK(cudaStreamCreate(&stream));
    OK(cudaMalloc(&result, sizeof *result));
    OK(cudaMemset(result, 0, sizeof *result));
    captured_memory();
    memory_that_outlives_its_graph();
    late_dependencies();
}
