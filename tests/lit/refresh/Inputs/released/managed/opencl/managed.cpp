#include <cutover/runtime.h>
#include <cstdio>

__managed__ int count = 5, *cursor;
__managed__ int table[2][3] = {{1, 2, 3}, {4, 5, 6}};
__managed__ short steps[6] = {1, 2, 3, 4, 5, 6};
__device__ int bias;

__global__ void add() {
    CTO_RUN_KERNEL(add);
}

int main() {
    count = 7;
    steps[5] = 10;
    CTO_LAUNCH(add, 1, 2)();
    ctoDeviceSynchronize();
    printf("%d %d\n", count, steps[5]);
}

/* The kernels, and the names that the code above has for them. */
#include "managed.cl"
CTO_KERNEL(add, (), add);
CTO_MANAGED_VARIABLE(count, count);
CTO_MANAGED_VARIABLE(cursor, cursor);
CTO_MANAGED_VARIABLE(table, table);
CTO_MANAGED_VARIABLE(steps, steps);
CTO_VARIABLE(bias, bias);
