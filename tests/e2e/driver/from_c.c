/* A host in C, with a default stream for each thread, that uses the forms of CUDA 12 and 13. It
 * checks itself. The optional features are absent, and the module is refused. */
#include <cuda.h>
#include <cuda_runtime.h>
#include <nvml.h>
#include <stdio.h>
#include <string.h>

#define EXPECT(condition) printf("%s\n", (condition) ? "ok" : "failed: " #condition)

int main(void) {
    CUcontext older, newer, current;
    CUdeviceptr address;
    EXPECT(cuInit(0) == CUDA_SUCCESS);
    EXPECT(cuCtxCreate(&older, 0, 0) == CUDA_SUCCESS && cuCtxCreate(&newer, NULL, 0, 0) == CUDA_SUCCESS);
    EXPECT(cuCtxDestroy_v2(newer) == CUDA_SUCCESS && !cuCtxGetCurrent(&current) && current == older);
    cudaSetDevice(0);
    cuMemAlloc(&address, 8);
    cuCtxDestroy(older);

    enum cudaStreamCaptureStatus status;
    cudaGraph_t graph;
    cudaGraphExec_t exec;
    const cudaGraphNode_t *nodes;
    size_t count = 0;
    unsigned words[2] = {0};
    cudaStreamBeginCapture(0, cudaStreamCaptureModeThreadLocal);
    EXPECT(cuMemsetD32Async(address, 0x11223344, 2, 0) == CUDA_SUCCESS);
    EXPECT(!cudaStreamGetCaptureInfo(0, &status, NULL) && status == cudaStreamCaptureStatusActive);
    EXPECT(!cudaStreamGetCaptureInfo(0, &status, NULL, &graph, &nodes, NULL, &count) && count == 1);
    cudaStreamEndCapture(0, &graph);
    cudaGraphInstantiate(&exec, graph, 0);
    cudaGraphLaunch(exec, 0);
    EXPECT(!cuMemcpyDtoH(words, address, 8) && words[1] == 0x11223344);
    cudaGraphExecDestroy(exec), cudaGraphDestroy(graph);

    int is_supported = 1;
    CUmemAllocationProp properties = {.type = CU_MEM_ALLOCATION_TYPE_PINNED};
    CUmemGenericAllocationHandle handle;
    CUmodule module;
    cuDeviceGetAttribute(&is_supported, CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED, 0);
    EXPECT(!is_supported && cuMemCreate(&handle, 1 << 21, &properties, 0) == CUDA_ERROR_NOT_SUPPORTED);
    CUresult loaded = cuModuleLoad(&module, "kernels.ptx");
    EXPECT(loaded == CUDA_ERROR_NOT_SUPPORTED);

    nvmlDevice_t device, same;
    nvmlMemory_t before, after;
    char uuid[NVML_DEVICE_UUID_BUFFER_SIZE];
    unsigned degrees = 7;
    nvmlInit(), nvmlDeviceGetHandleByIndex_v2(0, &device), nvmlDeviceGetUUID(device, uuid, sizeof uuid);
    EXPECT(strlen(uuid) == 40 && !nvmlDeviceGetHandleByUUID(uuid, &same) && same == device);
    nvmlDeviceGetMemoryInfo(device, &before), cuMemFree(address), nvmlDeviceGetMemoryInfo(device, &after);
    EXPECT(before.used - after.used == 8);
    EXPECT(nvmlDeviceGetTemperature(device, NVML_TEMPERATURE_GPU, &degrees) == NVML_ERROR_NOT_SUPPORTED && degrees == 7);
    return nvmlShutdown();
}
