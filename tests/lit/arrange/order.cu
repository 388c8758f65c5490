// An instance comes after the definition of a struct that was declared before the template.
// RUN: %migrate %s %quietly
// RUN: %show %t/order.cl | FileCheck %s
// CHECK: CTO_INSTANCE(second_Early,
// CHECK: struct Late {
// CHECK: CTO_INSTANCE(second_Late,
struct Late;
struct Early { Late *late; int value; };

template <class T> __device__ int second(const T *items);
__device__ int of_early(const Early *early) { return second(early); }

template <class T> __device__ int second(const T *items) {
    int sum = 0;
    for (int i = 0; i < 2; i++)
        sum += items[i].value;
    return sum;
}

struct Late { Early early; int value; };

__global__ void both(const Early *early, const Late *late, int *out) {
    *out = of_early(early) + second(late);
}
