// On a device with concurrent access, a __managed__ variable is one object however it is reached,
// also while a kernel runs. Other devices must refuse to wait on one. The program checks itself.
#include <cstdio>

__managed__ int cells[2] = {1, 2};
__managed__ int *found;
__managed__ volatile int go;

struct Target {
    int *cell;
};

__global__ void through_struct(Target target) {
    *target.cell += 10;
    cells[1] += cells[0];
    found = &cells[1];
}

__global__ void await_host() {
    while (!go) {}
    cells[0] += cells[1];
}

int main() {
    int is_concurrent = 0;
    cudaDeviceGetAttribute(&is_concurrent, cudaDevAttrConcurrentManagedAccess, 0);
    if (is_concurrent) {
        through_struct<<<1, 1>>>({cells});
        cudaDeviceSynchronize();
        *found += 100;
        await_host<<<1, 1>>>();
        go = 1;
        if (cudaDeviceSynchronize() != cudaSuccess || cells[0] != 124 || cells[1] != 113)
            return printf("wrong: %d %d\n", cells[0], cells[1]);
    } else {
        go = 1;
        await_host<<<1, 1>>>();
        if (cudaGetLastError() != cudaErrorNotSupported)
            return puts("not refused");
    }
    puts("done");
}
