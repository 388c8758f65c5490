// Uses the macros of compile_commands.json.
#include <cuda_runtime_api.h>

int main(void) {
#if WIDE > 1
    cudaDeviceReset();
#endif
    return cudaFree(0);
}
