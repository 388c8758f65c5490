// Tells the harness which device the cases run on.
#include <cstdio>

int main() {
    cudaDeviceProp properties;
    // Its driver is logged when the device is opened, which a query alone does not do.
    cudaError_t status = cudaFree(nullptr);
    status = status ? status : cudaGetDeviceProperties(&properties, 0);
    if (status != cudaSuccess) {
        fprintf(stderr, "no device: %s\n", cudaGetErrorString(status));
        return 1;
    }
    puts(properties.name);
}
