// Products and quotients of complex numbers with zero, infinite and NaN parts, against the host's.
#include <cmath>
#include <cstdio>
#include <cuda/std/complex>
using Complex = cuda::std::complex<float>;
constexpr int KINDS = 6, CASES = KINDS * KINDS * KINDS * KINDS;

__host__ __device__ int kind_of(Complex z) {
    if (isinf(z.real()) || isinf(z.imag())) return 1 << 20;
    if (isnan(z.real()) || isnan(z.imag())) return 1 << 21;
    return (int)rintf(64 * z.real()) + 1000 * (int)rintf(64 * z.imag());
}

__host__ __device__ void work(int i, int *out) {
    const float values[KINDS] = {0, 1.5f, -2, INFINITY, -INFINITY, NAN};
    const Complex a(values[i % 6], values[i / 6 % 6]), b(values[i / 36 % 6], values[i / 216]);
    out[0] = kind_of(a * b);
    out[1] = kind_of(a / b);
}

__global__ void all(int *out) { work(blockIdx.x, out + 2 * blockIdx.x); }

int main() {
    int *out, got[2 * CASES], wanted[2], wrong = 0;
    cudaMalloc(&out, sizeof got);
    all<<<CASES, 1>>>(out);
    cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost);
    for (int i = 0; i < CASES; i++) {
        work(i, wanted);
        wrong += (got[2 * i] != wanted[0]) + (got[2 * i + 1] != wanted[1]);
    }
    printf("%d of %d differ\n", wrong, 2 * CASES);
}
