// What nvcc takes and clang does not, and rare forms of parameters and variables. The expected
// output was worked out from the source.
#include <cstdio>

template <class T> struct Pair {
    T first = 1, second = 2;
    __device__ Pair() = default;
    __device__ ~Pair() = default;
    __host__ __device__ T sum() const;
    __device__ T lane() const;
    T product() const;
    __host__ __device__ void print() const { puts("only the host calls this"); }
};
template <class T> T Pair<T>::sum() const { return first + second; }
template <class T> T Pair<T>::lane() const { return threadIdx.x + second; }
template <class T> __host__ __device__ T Pair<T>::product() const { return first * second; }

class Secret {
    int value = 40;
    friend int reveal(const Secret &secret);
    friend __global__ void forms(int *out, Pair<int> pair);
};
__device__ int reveal(const Secret &secret) { return secret.value + threadIdx.x; }
__host__ __device__ void report() { puts("nor this"); }

__global__ void forms(int *out, Pair<int> pair);
__global__ void forms(int *out, Pair<int> pair) {
    __device__ __shared__ int cells[2];
#pragma unroll 4
    cells[threadIdx.y] = pair.sum() + pair.lane() + pair.product() + reveal({}) + Secret().value;
    __syncthreads();
    out[blockIdx.y * 2 + threadIdx.y] = cells[1 - threadIdx.y] + blockIdx.y;
}

namespace filter {
template <class T, int N> __constant__ T taps[N];
}
template <class T> __device__ T bias = T(2.5);

template <class T> __global__ void weigh(int &total, const T &scale) {
    total = (filter::taps<T, 2>[1] + bias<T>) * scale;
}

template <class T> struct Scaler {
    template <int N> __device__ static T times(T value) { return N * value; }
};

// The index is unsigned, and wraps as a shared address does.
template <class T, int N> __global__ void neighbour(T *out) {
    __shared__ T cells[3];
    T *centre = cells + 1;
    cells[threadIdx.x] = threadIdx.x + 7;
    __syncthreads();
    if (threadIdx.x == 0) *out = Scaler<T>::times<N>(centre[threadIdx.x - 1]);
}

// The two arguments are one address.
__global__ void overlap(float *real, unsigned *bits, unsigned *seen) {
    *bits = 1;
    *real = 2.0f;
    *seen = *bits >> 24;
}

template <class T> constexpr __device__ T twice(T value) { return 2 * value; }

int main() {
    int host[twice(3)], *out;
    cudaMalloc(&out, sizeof host);
    Pair<int> pair;
    forms<<<{1, 2}, {1, 2}>>>(out, pair);

    const float taps[] = {1, 7.5f}, three = 3;
    float *scale;
    cudaMalloc(&scale, sizeof three);
    cudaMemcpy(scale, &three, sizeof three, cudaMemcpyHostToDevice);
    cudaMemcpyToSymbol(filter::taps<float, 2>, taps, sizeof taps);
    weigh<<<1, 1>>>(out[4], *scale);
    overlap<<<1, 1>>>(scale, (unsigned *)scale, (unsigned *)out + 5);

    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    for (int value : host) printf("%d ", value);
    neighbour<int, 3><<<1, 3>>>(out);
    cudaMemcpy(host, out, sizeof(int), cudaMemcpyDeviceToHost);
    printf("%d %d\n", pair.sum() + pair.product(), host[0]);
}
