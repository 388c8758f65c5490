// Graphs, captured across two streams and built node by node. Each is checked against the same
// steps made on the host, and is launched more than once.
#include <cstdio>
#include <cstdlib>
#include <cublas_v2.h>
#include <cuda_runtime.h>

#define OK(call) do { if ((call) != 0) { std::printf("failed at line %d\n", __LINE__); std::exit(1); } } while (0)

__global__ void step(float *values, float addend) { values[threadIdx.x] = 2 * values[threadIdx.x] + addend; }

static void CUDART_CB count(void *calls) { ++*(int *)calls; }

static float *device, *host;
static cudaStream_t stream;

static void captured()
{
    cudaStream_t side;
    cudaEvent_t fork, join;
    cudaGraph_t graph;
    cudaGraphExec_t exec;
    cublasHandle_t handle;
    int calls = 0;
    const float one = 1, zero = 0;
    OK(cudaStreamCreate(&side));
    OK(cudaEventCreate(&fork));
    OK(cudaEventCreate(&join));
    OK(cublasCreate(&handle));
    OK(cublasSetStream(handle, stream));

    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    OK(cudaMemcpyAsync(device, host, 4 * sizeof(float), cudaMemcpyHostToDevice, stream));
    OK(cudaEventRecord(fork, stream));
    OK(cudaStreamWaitEvent(side, fork));
    step<<<1, 4, 0, side>>>(device, 1);
    OK(cudaEventRecord(join, side));
    OK(cudaMemsetAsync(device + 4, 0, 8 * sizeof(float), stream));
    OK(cudaStreamWaitEvent(stream, join));
    OK(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, &one, device, 2, device, 2, &zero, device + 4, 2));
    OK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
    OK(cublasSdot(handle, 4, device, 1, device + 4, 1, device + 8));
    OK(cudaMemcpyAsync(host + 4, device + 8, sizeof(float), cudaMemcpyDeviceToHost, stream));
    OK(cudaLaunchHostFunc(stream, count, &calls));
    OK(cudaStreamEndCapture(stream, &graph));
    OK(cudaGraphInstantiate(&exec, graph, NULL, NULL, 0));
    OK(cudaGraphDestroy(graph));
    std::printf("calls_before_launch %d\n", calls);

    for (int round = 0; round < 2; round++) {
        float a[4], expected = 0;
        for (int i = 0; i < 4; i++) host[i] = i + round, a[i] = 2 * host[i] + 1;
        for (int i = 0; i < 4; i++) expected += a[i] * (a[i % 2] * a[i / 2 * 2] + a[i % 2 + 2] * a[i / 2 * 2 + 1]);
        OK(cudaGraphLaunch(exec, round ? side : stream));
        OK(cudaDeviceSynchronize());
        std::printf("captured right %d calls %d\n", host[4] == expected, calls);
    }
    OK(cudaGraphExecDestroy(exec));
    OK(cublasDestroy(handle));
}

static void built()
{
    cudaGraph_t graph;
    cudaGraphExec_t exec;
    cudaGraphNode_t fill, kernel, copy;
    float addend = 3;
    void *arguments[] = {&device, &addend};
    const unsigned one_and_a_half = 0x3fc00000;
    cudaMemsetParams pattern = {device, 0, one_and_a_half, 4, 4, 1};
    cudaKernelNodeParams launch = {(void *)step, dim3(1), dim3(4), 0, arguments, NULL};
    OK(cudaGraphCreate(&graph, 0));
    OK(cudaGraphAddMemsetNode(&fill, graph, NULL, 0, &pattern));
    OK(cudaGraphAddKernelNode(&kernel, graph, &fill, 1, &launch));
    OK(cudaGraphAddMemcpyNode1D(&copy, graph, &kernel, 1, host, device, 4 * sizeof(float), cudaMemcpyDeviceToHost));
    OK(cudaGraphInstantiate(&exec, graph));
    for (int round = 0; round < 2; round++) {
        addend = 10;
        if (round) OK(cudaGraphExecKernelNodeSetParams(exec, kernel, &launch));
        OK(cudaGraphLaunch(exec, stream));
        OK(cudaStreamSynchronize(stream));
        std::printf("built right %d\n", host[3] == (round ? 13 : 6));
    }
    OK(cudaGraphExecDestroy(exec));
    OK(cudaGraphDestroy(graph));
}

static void spoiled()
{
    cudaGraph_t graph;
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    int waited = cudaStreamSynchronize(stream), ended = cudaStreamEndCapture(stream, &graph);
    std::printf("spoiled %d %d then %d\n", waited, ended, (int)cudaStreamSynchronize(stream));
}

int main()
{
    OK(cudaMalloc(&device, 12 * sizeof(float)));
    OK(cudaMallocHost(&host, 5 * sizeof(float)));
    OK(cudaStreamCreate(&stream));
    captured();
    built();
    spoiled();
}
