// Macros that hold extended lambdas, used with other captures each time. nvcc flags: --extended-lambda
#include <cstdio>
#include <type_traits>
template <class F> __global__ void each(F f) { f(threadIdx.x); }
template <class F> void anywhere(bool on_device, int n, F f) {
    if (on_device) each<<<1, n>>>(f);
    for (int i = 0; !on_device && i < n; i++) f(i);
}
#define FORALL(i, n, ...) each<<<1, n>>>([=] __device__(int i) { __VA_ARGS__ })
#define FILL(array, value) FORALL(k, 4, array[k] = value;)
#define ANYWHERE(where, i, ...) anywhere(where, 4, [=] __host__ __device__(int i) { __VA_ARGS__ })

template <class T> void add(int *data, T amount) {
    FORALL(i, 4, data[i] += amount * (threadIdx.x + 1););
}

int main() {
    int *a, *b, host[4] = {1, 2, 3, 4}, *on_host = host, seven = 7;
    cudaMalloc(&a, 16);
    cudaMalloc(&b, 16);
    FILL(a, seven); FILL(b, 2);
    if (seven) FORALL(i, 4,
        a[i] *= b[i];
        b[i] = i;
    ); else FILL(a, 0);
    add(a, 1);
    add(a, 2.5);
    ANYWHERE(true, i, a[i] += b[i] * seven;);
    ANYWHERE(false, i, on_host[i] *= seven;);
    printf("%d %d\n", host[0], host[3]);
    cudaMemcpy(host, a, 16, cudaMemcpyDeviceToHost);
    printf("%d %d %d %d\n", host[0], host[1], host[2], host[3]);

    auto unlaunched = [=] __device__() { return threadIdx.x; };
    auto declared = [=] __device__(int x) -> double { return x * seven; };
    auto both = [=] __host__ __device__() { return seven; };
    printf("%d %d %d %d %zu %d\n", __nv_is_extended_device_lambda_closure_type(decltype(unlaunched)),
           __nv_is_extended_host_device_lambda_closure_type(decltype(both)),
           __nv_is_extended_device_lambda_with_preserved_return_type(decltype(unlaunched)),
           __nv_is_extended_device_lambda_with_preserved_return_type(decltype(declared)),
           sizeof(std::invoke_result_t<decltype(declared), int>), both());
}
