// Execution spaces as nvcc takes them. nvcc flags: -w
#include <cstdio>
#include <vector>

template <class T> __device__ int rank(T) { return 1; }
template <> int rank<float>(float) { return 2; }
template <class T> struct Box { __device__ int depth(); };
template <class T> int Box<T>::depth() { return 3; }
inline __host__ __device__ int thread() { return threadIdx.x + blockDim.x; }

template <class F> __host__ __device__ int call(F f) { return f(); }
struct OnDevice { __device__ int operator()() { return threadIdx.x + 8; } };
struct OnHost { int operator()() { return std::vector<int>(3).size(); } };

// A lambda does not copy what is __shared__.
struct Cell { int value; __device__ Cell() {} };
template <class T> __device__ int through_lambda() {
    __shared__ T cells[2];
    auto store = [=] { cells[1].value = 9; };
    store();
    return cells[1].value;
}

#ifdef __has_feature
#define HAS_FEATURES 1
#else
#define HAS_FEATURES 0
#endif
__host__ __device__ int compiler() { return __GNUC__ * 1000 + __GNUC_MINOR__ * 10 + HAS_FEATURES; }

__global__ void ask(int *out) {
    out[0] = rank(1) + 10 * rank(1.0f) + 100 * Box<int>().depth();
    out[1] = thread() + 10 * call(OnDevice());
    out[2] = through_lambda<Cell>();
    switch (out[2]) {
    case 9: int late = 5; out[3] = late; break;
    case 1: late = 2; out[3] = late;
    }
    out[4] = compiler();
}

int main() {
    int *device, out[5];
    cudaMalloc(&device, sizeof out);
    ask<<<1, 1>>>(device);
    cudaMemcpy(out, device, sizeof out, cudaMemcpyDeviceToHost);
    printf("%d %d %d %d %d %d\n", out[0], out[1], out[2], out[3], out[4] == compiler(), call(OnHost()));
}
