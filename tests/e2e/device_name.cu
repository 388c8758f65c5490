// Tells the harness which device the cases run on.
#include <cstdio>

int main() {
    cudaDeviceProp properties;
    cudaError_t status = cudaGetDeviceProperties(&properties, 0);
    if (status != cudaSuccess) {
        fprintf(stderr, "no device: %s\n", cudaGetErrorString(status));
        return 1;
    }
    puts(properties.name);
}
