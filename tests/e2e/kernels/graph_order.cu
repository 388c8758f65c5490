// Launches of one executable graph run one after another, even on streams that are not ordered.
#include <cuda_runtime.h>

#include <chrono>
#include <cstdio>
#include <thread>

static void linger(void *) { std::this_thread::sleep_for(std::chrono::milliseconds(50)); }

__global__ void append(int *digits, const int *digit) { *digits = *digits * 10 + *digit; }

template <class Work> static cudaGraphExec_t capture(cudaStream_t stream, Work work) {
    cudaGraph_t graph;
    cudaGraphExec_t exec;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    work();
    cudaStreamEndCapture(stream, &graph);
    cudaGraphInstantiateWithFlags(&exec, graph, 0);
    cudaGraphDestroy(graph);
    return exec;
}

static void report(const char *name, int *digits) {
    int result;
    cudaDeviceSynchronize();
    cudaMemcpy(&result, digits, sizeof result, cudaMemcpyDeviceToHost);
    cudaMemset(digits, 0, sizeof result);
    cudaDeviceSynchronize();
    printf("%s: %d, status %d\n", name, result, cudaGetLastError());
}

int main() {
    cudaStream_t slow, idle;
    cudaStreamCreateWithFlags(&slow, cudaStreamNonBlocking);
    cudaStreamCreateWithFlags(&idle, cudaStreamNonBlocking);
    int *digits, *digit;
    const int start[] = {0, 7, 0};
    cudaMalloc(&digits, sizeof start);
    cudaMemcpy(digits, start, sizeof start, cudaMemcpyHostToDevice);
    digit = digits + 1;

    cudaGraphExec_t appends = capture(slow, [&] { append<<<1, 1, 0, slow>>>(digits, digit); });
    cudaGraphLaunch(appends, slow);
    report("one launch", digits);
    cudaLaunchHostFunc(slow, linger, nullptr);
    cudaGraphLaunch(appends, slow);
    cudaGraphLaunch(appends, idle);
    cudaMemcpyAsync(digits + 2, digits, sizeof(int), cudaMemcpyDeviceToDevice, idle);
    report("after the launch on a second stream", digits + 2);
    report("in the end", digits);
    cudaGraphExecDestroy(appends);
}
