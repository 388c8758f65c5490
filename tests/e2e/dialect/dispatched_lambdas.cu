// Macros that repeat a lambda after types and constants of their own. nvcc flags: --extended-lambda
#include <cstdio>
template <class F> __global__ void each(F f) { f(threadIdx.x); }
template <class F> int both(F f) { each<<<1, 1>>>(f); return f(-1); }
#define FORALL(i, n, ...) each<<<1, n>>>([=] __device__(int i) { __VA_ARGS__ })
#define SWITCH(condition, NAME, ...) \
    if (condition) { constexpr bool NAME = true; __VA_ARGS__ } else { constexpr bool NAME = false; __VA_ARGS__ }
#define DISPATCH(wide, ...) \
    if (wide) { using scalar = double; __VA_ARGS__ } else { typedef char scalar; __VA_ARGS__ }

int main() {
    int *out, host[8], on_host = 0;
    cudaMalloc(&out, sizeof host);
    for (int round = 0; round < 2; round++) {
        SWITCH(round, Twice, each<<<1, 1>>>([=] __device__(int) { out[round] = Twice ? 20 : 10; });)
        DISPATCH(round, FORALL(i, 1, out[2 + round] = sizeof(scalar););)
        DISPATCH(round, SWITCH(!round, Negative, FORALL(i, 1, out[4 + round] = (Negative ? -1 : 1) * (int)sizeof(scalar););))
        SWITCH(round, Big, on_host += both([=] __host__ __device__(int i) {
            if (i >= 0) out[6 + round] = Big;
            return Big ? 100 : 1;
        });)
    }
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    for (int value : host) printf("%d ", value);
    printf("%d\n", on_host);
}
