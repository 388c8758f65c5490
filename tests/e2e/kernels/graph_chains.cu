// Small kernels that follow each other in a graph, which NVIDIA's GPUs run several to a launch. Each
// graph must leave what the same launches leave on a stream. Every step reads what other blocks wrote.
#include <cuda_runtime.h>

#include <cstdio>
#include <vector>

constexpr int WORDS = 1 << 15;

struct Rule {
    unsigned factor;
    short shift;
};

__device__ int place() {
    const int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    return ((block * blockDim.z + threadIdx.z) * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

__device__ int places() { return gridDim.x * gridDim.y * gridDim.z * blockDim.x * blockDim.y * blockDim.z; }

__global__ void stir(unsigned *__restrict__ out, const unsigned *__restrict__ in, Rule rule, int count) {
    const int i = place();
    if (i >= count)
        return;
    out[i] = in[count - 1 - i] * rule.factor + in[(i + rule.shift) % count] + places();
}

template <class T> __global__ void offset(unsigned *out, const unsigned *in, T amount, bool flips) {
    const int i = place();
    out[i] = in[flips ? places() - 1 - i : i] + unsigned(amount);
}

__global__ void loads_once(unsigned *out, const unsigned *in) { out[place()] = __ldg(&in[places() - 1 - place()]) * 3 + 1; }

__global__ void meets(unsigned *out, const unsigned *in) {
    __shared__ unsigned first;
    if (threadIdx.x == 0)
        first = in[places() - 1 - place()];
    __syncthreads();
    out[place()] = in[place()] * 5 + first;
}

static cudaStream_t stream;
static unsigned *memory;

template <class Work> static std::vector<unsigned> outcome(Work work) {
    std::vector<unsigned> words(2 * WORDS);
    for (size_t i = 0; i < words.size(); i++)
        words[i] = i * 2654435761u;
    cudaMemcpy(memory, words.data(), 8 * WORDS, cudaMemcpyHostToDevice);
    for (int round = 0; round < 3; round++)
        work();
    cudaMemcpy(words.data(), memory, 8 * WORDS, cudaMemcpyDeviceToHost);
    return words;
}

template <class Step> static void compare(const char *name, int steps, Step step) {
    auto launches = [&] {
        for (int i = 0; i < steps; i++)
            step(i, memory + (i + 1) % 2 * WORDS, memory + i % 2 * WORDS);
    };
    cudaGraph_t graph;
    cudaGraphExec_t exec;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    launches();
    cudaStreamEndCapture(stream, &graph);
    cudaGraphInstantiateWithFlags(&exec, graph, 0);
    const auto words = outcome([&] { cudaGraphLaunch(exec, stream); });
    unsigned hash = 0;
    for (unsigned word : words)
        hash = hash * 31 + word;
    const bool is_same = words == outcome(launches);
    printf("%s: %s, %u, status %d\n", name, is_same ? "the same" : "DIFFERENT", hash, cudaGetLastError());
    cudaGraphExecDestroy(exec);
    cudaGraphDestroy(graph);
}

int main() {
    cudaStreamCreate(&stream);
    cudaMalloc(&memory, 8 * WORDS);
    const dim3 grid(5, 3), block(8, 4, 2);
    auto stirs = [&](dim3 blocks, int i, unsigned *out, unsigned *in, int count) {
        stir<<<blocks, block, 0, stream>>>(out, in, Rule{2u * i + 3, short(70 * i)}, count);
    };
    compare("one kernel", 28, [&](int i, unsigned *out, unsigned *in) { stirs(grid, i, out, in, 950); });
    compare("many blocks", 100, [&](int i, unsigned *out, unsigned *in) { stirs(128, i, out, in, 8192); });
    compare("a deep grid", 6, [&](int i, unsigned *out, unsigned *in) { stirs(dim3(2, 2, 3), i, out, in, 768); });
    compare("grids that change", 14, [&](int i, unsigned *out, unsigned *in) { stirs(4 + i / 4, i, out, in, 256); });
    compare("three kernels", 8, [&](int i, unsigned *out, unsigned *in) {
        if (i % 3 == 0)
            stirs(grid, i, out, in, 900);
        else if (i % 3 == 1)
            offset<<<grid, block, 0, stream>>>(out, in, 1.5 * i, i % 2);
        else
            offset<<<grid, block, 0, stream>>>(out, in, char(i), true);
    });
    compare("loads through the read-only cache", 8, [&](int, unsigned *out, unsigned *in) { loads_once<<<15, 64, 0, stream>>>(out, in); });
    compare("with others between", 20, [&](int i, unsigned *out, unsigned *in) {
        if (i % 5 == 4)
            meets<<<15, 64, 0, stream>>>(out, in);
        else
            stirs(grid, i, out, in, 960);
        if (i == 12)
            cudaMemsetAsync(out, 1, 100, stream);
    });
}
