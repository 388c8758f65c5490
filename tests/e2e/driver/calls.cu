// The driver API beside the runtime: devices, contexts, memory, streams, events and statuses.
#include <cuda.h>
#include <cstdio>
#include <cstring>
#include <initializer_list>

static void show(const char *label, CUresult status) {
    const char *name;
    cuGetErrorName(status, &name);
    printf("%s: %s\n", label, name);
}
#define CHECK(call) do { CUresult s = (call); if (s != CUDA_SUCCESS) show("line failed", s), printf("%d\n", __LINE__); } while (0)

__global__ void add(unsigned *v, unsigned k) { v[threadIdx.x] += k; }
static void CUDA_CB count(void *counter) { ++*(int *)counter; }
static void CUDA_CB told(CUstream, CUresult status, void *counter) { *(int *)counter += 10 + status; }

static void print(const char *label, CUdeviceptr from, int words) {
    unsigned h[16];
    CHECK(cuMemcpyDtoH(h, from, words * 4));
    printf("%s:", label);
    for (int i = 0; i < words; i++) printf(" x%x", h[i]);
    printf("\n");
}

static void devices() {
    CUdevice device;
    cudaDeviceProp prop;
    char name[256], bus[32];
    int n, warp, units;
    size_t total;
    CUuuid uuid;
    show("init with flags", cuInit(1));
    show("init", cuInit(0));
    CHECK(cuDeviceGetCount(&n));
    show("device past the last", cuDeviceGet(&device, n));
    show("device to null", cuDeviceGet(nullptr, 0));
    CHECK(cuDeviceGet(&device, 0));
    cudaGetDeviceProperties(&prop, 0);
    CHECK(cuDeviceGetName(name, sizeof name, device));
    CHECK(cuDeviceTotalMem(&total, device));
    CHECK(cuDeviceGetUuid(&uuid, device));
    CHECK(cuDeviceGetAttribute(&warp, CU_DEVICE_ATTRIBUTE_WARP_SIZE, device));
    CHECK(cuDeviceGetAttribute(&units, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, device));
    printf("agree: %d %d %d %d %d\n", !strcmp(name, prop.name), total == prop.totalGlobalMem,
           !memcmp(uuid.bytes, prop.uuid.bytes, 16), warp, units == prop.multiProcessorCount);
    CHECK(cuDeviceGetName(name, 4, device));
    printf("short name: %d\n", !strncmp(name, prop.name, 3));
    CHECK(cuDeviceGetPCIBusId(bus, sizeof bus, device));
    show("by bus", cuDeviceGetByPCIBusId(&device, bus));
    show("no such attribute", cuDeviceGetAttribute(&n, (CUdevice_attribute)0, device));
    show("attribute of no device", cuDeviceGetAttribute(&n, CU_DEVICE_ATTRIBUTE_WARP_SIZE, 99));
}

static void contexts() {
    CUcontext primary, current, own;
    CUdevice device;
    CUdeviceptr inside;
    unsigned flags;
    int active;
    cudaFree(nullptr);
    CHECK(cuCtxGetCurrent(&current));
    CHECK(cuDevicePrimaryCtxRetain(&primary, 0));
    CHECK(cuDevicePrimaryCtxGetState(0, &flags, &active));
    CHECK(cuCtxGetDevice(&device));
    printf("primary: %d %d %d\n", current == primary, active, device);
    show("primary of no device", cuDevicePrimaryCtxRetain(&current, 99));
    CHECK(cuCtxCreate(&own, nullptr, CU_CTX_SCHED_BLOCKING_SYNC, 0));
    CHECK(cuCtxGetCurrent(&current));
    CHECK(cuCtxGetFlags(&flags));
    printf("created: %d %d %u\n", current == own, own != primary, flags & CU_CTX_SCHED_MASK);
    CHECK(cuMemAlloc(&inside, 64));
    CHECK(cuCtxPushCurrent(primary));
    CHECK(cuCtxPopCurrent(&current));
    printf("popped: %d\n", current == primary);
    show("push null", cuCtxPushCurrent(nullptr));
    CHECK(cuCtxDestroy(own));
    CHECK(cuCtxGetCurrent(&current));
    printf("back: %d\n", current == primary);
    show("free what went with its context", cuMemFree(inside));
    show("destroy the primary", cuCtxDestroy(primary));
    size_t limit;
    CHECK(cuCtxSetLimit(CU_LIMIT_MALLOC_HEAP_SIZE, 16 << 20));
    cudaDeviceGetLimit(&limit, cudaLimitMallocHeapSize);
    printf("limit: %zu\n", limit);
    CHECK(cuDevicePrimaryCtxRelease(0));
}

static void memory() {
    CUdeviceptr a, b, base;
    size_t size, pitch;
    unsigned type, *pinned;
    show("no bytes", cuMemAlloc(&a, 0));
    show("too many bytes", cuMemAlloc(&a, (size_t)1 << 50));
    show("free null", cuMemFree(0));
    CHECK(cuMemAlloc(&a, 64));
    show("free the middle", cuMemFree(a + 4));
    printf("last error: %s\n", cudaGetErrorName(cudaGetLastError()));
    CHECK(cuMemGetAddressRange(&base, &size, a + 20));
    CHECK(cuPointerGetAttribute(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, a + 8));
    printf("range: %d %zu %d\n", base == a, size, type == CU_MEMORYTYPE_DEVICE);
    show("attribute of the stack", cuPointerGetAttribute(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, (CUdeviceptr)&size));
    show("range of the stack", cuMemGetAddressRange(&base, &size, (CUdeviceptr)&size));
    CHECK(cuMemsetD32(a, 0x01020304, 16));
    CHECK(cuMemsetD16(a + 6, 0xabcd, 3));
    CHECK(cuMemsetD8(a + 17, 0xee, 2));
    CHECK(cuMemsetD2D32(a + 32, 16, 0x0a0b0c0d, 2, 2));
    show("unaligned fill", cuMemsetD32(a + 2, 0, 1));
    show("fill past the end", cuMemsetD32(a, 0x01020304, 1 << 28));
    add<<<1, 16>>>((unsigned *)a, 1);
    print("filled", a, 16);

    CHECK(cuMemAllocHost((void **)&pinned, 64));
    CHECK(cuPointerGetAttribute(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, (CUdeviceptr)pinned));
    printf("pinned: %d\n", type == CU_MEMORYTYPE_HOST);
    for (int i = 0; i < 16; i++) pinned[i] = i;
    CHECK(cuMemAllocPitch(&b, &pitch, 16, 4, 4));
    CUDA_MEMCPY2D copy = {};
    copy.srcMemoryType = CU_MEMORYTYPE_HOST, copy.srcHost = pinned, copy.srcPitch = 16;
    copy.dstMemoryType = CU_MEMORYTYPE_DEVICE, copy.dstDevice = b, copy.dstPitch = pitch;
    copy.srcXInBytes = 4, copy.srcY = 1, copy.dstY = 2, copy.WidthInBytes = 8, copy.Height = 2;
    CHECK(cuMemcpy2D(&copy));
    CHECK(cuMemcpyDtoD(a, b + 2 * pitch, 8));
    CHECK(cuMemcpy(a + 8, b + 3 * pitch, 8));
    CHECK(cuMemcpyHtoD(a + 16, pinned + 15, 4));
    print("copied", a, 5);
    CHECK(cuMemFreeHost(pinned));
    CHECK(cuMemFree(b));
    printf("runtime frees it: %s\n", cudaGetErrorName(cudaFree((void *)a)));
}

static void streams() {
    CUstream stream;
    CUevent start, end;
    CUdeviceptr a;
    unsigned flags, h[4] = {1, 2, 3, 4};
    int counter = 0;
    float ms = -1;
    show("stream flags", cuStreamCreate(&stream, 8));
    CHECK(cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING));
    cudaStreamGetFlags(stream, &flags);
    CHECK(cuEventCreate(&start, CU_EVENT_DEFAULT));
    cudaEventCreate(&end);
    show("time before recording", cuEventElapsedTime(&ms, start, end));
    CHECK(cuMemAllocAsync(&a, 16, stream));
    CHECK(cuEventRecord(start, stream));
    CHECK(cuMemcpyHtoDAsync(a, h, 16, stream));
    CHECK(cuMemsetD32Async(a + 4, 0x100, 2, stream));
    add<<<1, 4, 0, stream>>>((unsigned *)a, 5);
    CHECK(cuMemcpyDtoHAsync(h, a, 16, stream));
    CHECK(cuMemFreeAsync(a, stream));
    CHECK(cuLaunchHostFunc(stream, count, &counter));
    CHECK(cuStreamAddCallback(stream, told, &counter, 0));
    CHECK(cuEventRecord(end, stream));
    CHECK(cuStreamWaitEvent(CU_STREAM_PER_THREAD, end, 0));
    CHECK(cuStreamSynchronize(CU_STREAM_PER_THREAD));
    CHECK(cuEventSynchronize(end));
    CHECK(cuCtxSynchronize());
    show("stream", cuStreamQuery(stream));
    show("event", cuEventQuery(end));
    CHECK(cuEventElapsedTime(&ms, start, end));
    printf("streamed: %u %d %d %u %u %u %u\n", flags, counter, ms >= 0, h[0], h[1], h[2], h[3]);
    show("destroy no event", cuEventDestroy(nullptr));
    CHECK(cuEventDestroy(start));
    CHECK(cuEventDestroy(end));
    CHECK(cuStreamDestroy(stream));
}

int main() {
    devices(), contexts(), memory(), streams();
    const char *text = "";
    for (CUresult status : {CUDA_SUCCESS, CUDA_ERROR_INVALID_VALUE, CUDA_ERROR_OUT_OF_MEMORY, CUDA_ERROR_NOT_INITIALIZED,
                            CUDA_ERROR_INVALID_DEVICE, CUDA_ERROR_INVALID_CONTEXT, CUDA_ERROR_INVALID_HANDLE,
                            CUDA_ERROR_NOT_READY, CUDA_ERROR_NOT_SUPPORTED, CUDA_ERROR_UNKNOWN}) {
        cuGetErrorString(status, &text);
        printf("%d ", status), show(text, status);
    }
    show("no such status", cuGetErrorString((CUresult)998, &text));
    printf("%d\n", text == nullptr);
}
