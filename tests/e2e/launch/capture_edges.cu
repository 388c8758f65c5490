// The edges that a capture makes across streams, and the calls that read and change them.
#include <algorithm>
#include <cstdio>
#include <vector>

__global__ void step(int *v, int k) { *v = *v * 10 + k; }
static void show(const char *label, cudaError_t status) { printf("%s: %s\n", label, cudaGetErrorName(status)); }
#define CHECK(call) do { cudaError_t s_ = (call); if (s_) show("line failed", s_), printf("%d\n", __LINE__); } while (0)
typedef std::vector<cudaGraphNode_t> Nodes;

// A kernel's node goes by its digit, and any other by 100 plus its type.
static int name(cudaGraphNode_t node) {
    cudaGraphNodeType type;
    cudaKernelNodeParams kernel;
    if (cudaGraphNodeGetType(node, &type) != cudaSuccess) return 999;
    if (type != cudaGraphNodeTypeKernel) return 100 + type;
    if (cudaGraphKernelNodeGetParams(node, &kernel) != cudaSuccess) return 998;
    return *(int *)kernel.kernelParams[1];
}

static void print(const char *label, const cudaGraphNode_t *from, const cudaGraphNode_t *to, size_t count) {
    std::vector<int> names;
    for (size_t i = 0; i < count; i++) names.push_back(to ? name(from[i]) * 1000 + name(to[i]) : name(from[i]));
    std::sort(names.begin(), names.end());
    printf("%s:", label);
    for (int n : names) to ? printf(" %d>%d", n / 1000, n % 1000) : printf(" %d", n);
    printf("\n");
}

static void print_edges(cudaGraph_t graph) {
    size_t count = 0;
    CHECK(cudaGraphGetEdges(graph, nullptr, nullptr, nullptr, &count));
    Nodes from(count += 2), to(count);
    CHECK(cudaGraphGetEdges(graph, from.data(), to.data(), nullptr, &count));
    print("edges", from.data(), to.data(), count);
    count = from.size();
    CHECK(cudaGraphGetRootNodes(graph, from.data(), &count));
    print("roots", from.data(), nullptr, count);
}

static Nodes next_follows(cudaStream_t stream) {
    cudaStreamCaptureStatus status;
    const cudaGraphNode_t *nodes;
    size_t count = 0;
    CHECK(cudaStreamGetCaptureInfo(stream, &status, nullptr, nullptr, &nodes, nullptr, &count));
    print("next follows", nodes, nullptr, count);
    return Nodes(nodes, nodes + count);
}

static void run(cudaGraph_t graph, cudaStream_t stream, int *d) {
    cudaGraphExec_t exec;
    int h[2];
    CHECK(cudaMemsetAsync(d, 0, sizeof h, stream));
    CHECK(cudaGraphInstantiate(&exec, graph, 0));
    CHECK(cudaGraphLaunch(exec, stream));
    CHECK(cudaStreamSynchronize(stream));
    CHECK(cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
    printf("ran: %d %d\n", h[0], h[1]);
    CHECK(cudaGraphExecDestroy(exec));
}

int main() {
    setvbuf(stdout, nullptr, _IOLBF, 0);
    int *d;
    cudaStream_t s, side;
    cudaEvent_t fork, join, outer;
    cudaGraph_t graph, same;
    cudaMalloc(&d, 2 * sizeof *d);
    cudaStreamCreate(&s), cudaStreamCreate(&side), cudaEventCreate(&fork), cudaEventCreate(&join), cudaEventCreate(&outer);

    CHECK(cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal));
    next_follows(s);
    step<<<1, 1, 0, s>>>(d, 1);
    Nodes one = next_follows(s);
    CHECK(cudaEventRecord(fork, s));
    step<<<1, 1, 0, s>>>(d, 2);
    Nodes two = next_follows(s);
    CHECK(cudaStreamWaitEvent(side, fork));
    step<<<1, 1, 0, side>>>(d + 1, 3);
    Nodes three = next_follows(side);
    CHECK(cudaEventRecord(join, side));
    CHECK(cudaStreamWaitEvent(s, join));
    next_follows(s);
    step<<<1, 1, 0, s>>>(d, 4);
    Nodes four = next_follows(s);
    CHECK(cudaStreamEndCapture(s, &graph));
    print_edges(graph);
    run(graph, s, d);

    cudaGraphNode_t nodes[4];
    size_t count = 4;
    CHECK(cudaGraphNodeGetDependencies(four[0], nodes, nullptr, &count));
    print("before 4", nodes, nullptr, count);
    printf("rest is null: %d\n", !nodes[2] && !nodes[3]);
    count = 4;
    CHECK(cudaGraphNodeGetDependentNodes(one[0], nodes, nullptr, &count));
    print("after 1", nodes, nullptr, count);
    show("add twice", cudaGraphAddDependencies(graph, &one[0], &two[0], nullptr, 1));
    show("remove no edge", cudaGraphRemoveDependencies(graph, &one[0], &four[0], nullptr, 1));
    CHECK(cudaGraphRemoveDependencies(graph, &one[0], &two[0], nullptr, 1));
    CHECK(cudaGraphAddDependencies(graph, &two[0], &one[0], nullptr, 1));
    print_edges(graph);
    run(graph, s, d);
    CHECK(cudaGraphDestroyNode(three[0]));
    CHECK(cudaGraphAddDependencies(graph, &one[0], &four[0], nullptr, 1));
    print_edges(graph);
    run(graph, s, d);

    show("update outside a capture", cudaStreamUpdateCaptureDependencies(s, &one[0], nullptr, 1, cudaStreamSetCaptureDependencies));
    CHECK(cudaStreamBeginCaptureToGraph(s, graph, &four[0], nullptr, 1, cudaStreamCaptureModeRelaxed));
    step<<<1, 1, 0, s>>>(d, 5);
    Nodes five = next_follows(s);
    CHECK(cudaStreamUpdateCaptureDependencies(s, nullptr, nullptr, 0, cudaStreamSetCaptureDependencies));
    step<<<1, 1, 0, s>>>(d + 1, 6);
    CHECK(cudaStreamUpdateCaptureDependencies(s, &five[0], nullptr, 1, cudaStreamAddCaptureDependencies));
    next_follows(s);
    CHECK(cudaEventRecordWithFlags(outer, s, cudaEventRecordExternal));
    Nodes record = next_follows(s);
    CHECK(cudaStreamWaitEvent(s, outer, cudaEventWaitExternal));
    CHECK(cudaMemsetAsync(d + 1, 1, 1, s));
    Nodes fill = next_follows(s);
    CHECK(cudaMemcpyAsync((char *)(d + 1) + 1, d + 1, 1, cudaMemcpyDeviceToDevice, s));
    Nodes copy = next_follows(s);
    CHECK(cudaStreamEndCapture(s, &same));
    printf("same graph: %d\n", same == graph);
    print_edges(graph);
    run(graph, s, d);

    cudaEvent_t event;
    cudaMemsetParams filled;
    cudaMemcpy3DParms copied;
    CHECK(cudaGraphEventRecordNodeGetEvent(record[0], &event));
    CHECK(cudaGraphMemsetNodeGetParams(fill[0], &filled));
    CHECK(cudaGraphMemcpyNodeGetParams(copy[0], &copied));
    printf("%d, %d %u %u %zu %zu, %d %zu %zu %zu\n", event == outer, filled.dst == d + 1, filled.value, filled.elementSize,
           filled.width, filled.height, copied.srcPtr.ptr == d + 1, copied.extent.width, copied.extent.height, copied.extent.depth);
    show("wrong type", cudaGraphMemsetNodeGetParams(copy[0], &filled));
    filled.value = 2;
    CHECK(cudaGraphMemsetNodeSetParams(fill[0], &filled));
    run(graph, s, d);
    CHECK(cudaGraphDestroy(graph));
}
