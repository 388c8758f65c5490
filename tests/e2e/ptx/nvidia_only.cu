// PTX with no portable form. On NVIDIA it runs, and elsewhere the launch fails; it is never dropped.
// The program checks itself.
#include <cstdio>

__device__ unsigned multiprocessors()
{
    unsigned count;
    asm volatile("mov.u32 %0, %%nsmid; pmevent 1;" : "=r"(count));
    return count;
}

__global__ void plain(unsigned *out) { *out = multiprocessors(); }
__global__ void with_warps(unsigned *out) { *out = __shfl_xor_sync(~0u, multiprocessors(), 1); }
__global__ void portable(unsigned *out) { *out = 1; }

static void check(const char *name, void (*kernel)(unsigned *), bool may_fail)
{
    unsigned *out, value;
    cudaMalloc(&out, sizeof value);
    cudaMemset(out, 0, sizeof value);
    for (int launch = 0; launch < 2; launch++) {
        kernel<<<1, 32>>>(out);
        const bool has_failed = cudaGetLastError() != cudaSuccess;
        cudaMemcpy(&value, out, sizeof value, cudaMemcpyDeviceToHost);
        printf("%s %s\n", name, (has_failed ? may_fail : value >= 1 && value < 1000) ? "right" : "wrong");
    }
}

int main()
{
    check("plain", plain, true);
    check("with_warps", with_warps, true);
    check("portable", portable, false);
}
