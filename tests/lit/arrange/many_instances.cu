// A long twin shares its bodies too, and a launch builds only its own kernel.
// RUN: %migrate %s %quietly
// RUN: grep -c CTO_TEMPLATE %t/generated/many_instances.twin.cl | grep -x 1
// RUN: %if slow %{ CUTOVER_LOG=1 cutover run %s 2>&1 | FileCheck %s %}
// CHECK-COUNT-2: {{built|loaded}} {{.*}}many_instances
// CHECK-NOT: {{built|loaded}} {{.*}}many_instances
// CHECK: 96 9600
#include <stdio.h>
#include <utility>

template <int N> __global__ void total(int *out) {
    int sum = N;
    sum += __shfl_xor_sync(~0u, sum, 1);
    sum += __shfl_xor_sync(~0u, sum, 2);
    sum += __shfl_xor_sync(~0u, sum, 4);
    sum += __shfl_xor_sync(~0u, sum, 8);
    sum += __shfl_xor_sync(~0u, sum, 16);
    *out = sum;
}

template <int... N> int run(int chosen, std::integer_sequence<int, N...>) {
    void (*kernels[])(int *) = {total<N>...};
    int *out, result;
    cudaMalloc(&out, sizeof result);
    kernels[chosen]<<<1, 32>>>(out);
    cudaMemcpy(&result, out, sizeof result, cudaMemcpyDeviceToHost);
    return result;
}

int main() {
    const auto all = std::make_integer_sequence<int, 301>();
    const int first = run(3, all), second = run(300, all);
    printf("%d %d\n", first, second);
}
