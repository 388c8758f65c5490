// Barriers across as many blocks as the occupancy calls report, by each kind of cooperative launch,
// and for kernels that registers or shared memory hold back. The program checks itself.
// CUDA fails the last launch so only in a process that has made no cooperative one.
#include <cooperative_groups.h>
#include <cstdio>
#include <vector>
namespace cg = cooperative_groups;

enum { THREADS = 128, ROUNDS = 5 };

// In each round, every thread takes its value from the next block.
template <int Live> __global__ void pass_around(unsigned *cells) {
    cg::grid_group grid = cg::this_grid();
    const unsigned own = grid.thread_rank(), next = (own + THREADS) % grid.size();
    unsigned live[Live];
#pragma unroll
    for (int i = 0; i < Live; i++) live[i] = ((volatile unsigned *)cells)[own];
    cells[own] = grid.is_valid() ? own : 0;
    for (int round = 0; round < ROUNDS; round++) {
        grid.sync();
        unsigned value = cells[next];
        cg::sync(grid);
        cells[own] = value;
    }
    unsigned mixed = 0;
#pragma unroll
    for (int i = 0; i < Live; i++) mixed += live[i] * (cells[own] >> i % 7 ^ i);
    cells[own] += mixed;
}

__global__ void by_hand(unsigned *arrived) {
    extern __shared__ unsigned seen[];
    if (threadIdx.x == 0) {
        atomicAdd(arrived, 1);
        while ((seen[0] = atomicAdd(arrived, 0)) < gridDim.x) {}
    }
    __syncthreads();
    arrived[1 + blockIdx.x] = seen[0];
}

template <class Kernel> int resident(Kernel kernel, size_t shared = 0) {
    int processors, blocks;
    cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0);
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, THREADS, shared);
    fprintf(stderr, "%d x %d blocks\n", processors, blocks);
    return processors * blocks;
}

unsigned *cells;
const size_t bytes = 16 << 20;

void check(const char *name, cudaError_t status, int blocks) {
    std::vector<unsigned> host(blocks * THREADS);
    cudaMemcpy(host.data(), cells, host.size() * sizeof(unsigned), cudaMemcpyDeviceToHost);
    int wrong = 0;
    for (size_t i = 0; i < host.size(); i++) wrong += host[i] != (i + ROUNDS * THREADS) % host.size();
    printf("%s: %s, %d wrong\n", name, cudaGetErrorName(status), wrong);
    cudaMemset(cells, 0, bytes);
}

int main() {
    cudaMalloc(&cells, bytes);
    cudaMemset(cells, 0, bytes);
    void *arguments[] = {&cells}, *light = (void *)pass_around<1>, *heavy = (void *)pass_around<100>;
    const int blocks = resident(pass_around<1>), few = resident(pass_around<100>);
    check("call", cudaLaunchCooperativeKernel(light, blocks, THREADS, arguments), blocks);
    check("registers", cudaLaunchCooperativeKernel(heavy, few, THREADS, arguments), few);
    cudaLaunchCooperativeKernel(light, blocks + 1, THREADS, arguments);
    printf("one more: %s\n", cudaGetErrorName(cudaGetLastError()));

    cudaStream_t stream;
    cudaStreamCreate(&stream);
    cudaLaunchAttribute attribute = {cudaLaunchAttributeCooperative};
    attribute.val.cooperative = 1;
    cudaLaunchConfig_t config = {dim3(blocks), dim3(THREADS), 0, stream, &attribute, 1};
    check("attribute", cudaLaunchKernelEx(&config, pass_around<1>, cells), blocks);

    cudaGraph_t graph;
    cudaGraphExec_t exec;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cudaLaunchCooperativeKernel(light, blocks, THREADS, arguments, 0, stream);
    cudaStreamEndCapture(stream, &graph);
    cudaGraphInstantiate(&exec, graph, 0);
    check("captured", cudaGraphLaunch(exec, stream), blocks);

    cudaGraphNode_t node;
    cudaKernelNodeParams parameters = {light, dim3(blocks), dim3(THREADS), 0, arguments, nullptr};
    cudaGraphCreate(&graph, 0);
    cudaGraphAddKernelNode(&node, graph, nullptr, 0, &parameters);
    cudaGraphKernelNodeSetAttribute(node, cudaLaunchAttributeCooperative, &attribute.val);
    cudaGraphInstantiate(&exec, graph, 0);
    cudaGraphExecKernelNodeSetParams(exec, node, &parameters);
    check("node", cudaGraphLaunch(exec, stream), blocks);

    for (size_t shared : {4, 14 << 10, 28 << 10}) {
        unsigned count = resident(by_hand, shared), last = 0;
        cudaMemset(cells, 0, bytes);
        by_hand<<<count, THREADS, shared>>>(cells);
        cudaMemcpy(&last, cells + count, sizeof last, cudaMemcpyDeviceToHost);
        printf("by hand with %zu bytes: %d\n", shared, last == count);
    }

    pass_around<1><<<2, THREADS>>>(cells);
    printf("ordinary launch: %s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}
