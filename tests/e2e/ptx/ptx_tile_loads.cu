// cp.async, ldmatrix and movmatrix in inline PTX.
#include <cstdio>
__global__ void tile(const unsigned *in, unsigned *out) {
    __shared__ __align__(16) unsigned s[32];
    unsigned at = (unsigned)__cvta_generic_to_shared(s + 4 * (threadIdx.x % 8)), v, t;
    if (threadIdx.x < 8)
        asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(at), "l"(in + 4 * threadIdx.x));
    asm volatile("cp.async.wait_all;" ::: "memory");
    __syncthreads();
    asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(v) : "r"(at));
    asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(t) : "r"(v));
    out[threadIdx.x] = t;
}
int main() {
    unsigned h[32], *d;
    for (unsigned i = 0; i < 32; i++) h[i] = 2 * i | (2 * i + 1) << 16;
    cudaMalloc(&d, 2 * sizeof h);
    cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice);
    tile<<<1, 32>>>(d, d + 32);
    printf("launch %s\n", cudaGetErrorName(cudaGetLastError()));
    printf("wait %s\n", cudaGetErrorName(cudaDeviceSynchronize()));
    cudaMemcpy(h, d + 32, sizeof h, cudaMemcpyDeviceToHost);
    printf("%08x %08x %08x\n", h[0], h[1], h[31]);
}
