// Calls that only advise, name or configure: each is accepted, and what it sets is given back.
#include <cstdio>
#include <cuda_runtime.h>

__global__ void put(int *out) { *out = 42; }

int main()
{
    cudaStream_t stream, other;
    cudaStreamCreate(&stream);
    cudaStreamCreate(&other);

    cudaMemPool_t pool, current;
    cudaMemPoolProps properties = {};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location.type = cudaMemLocationTypeDevice;
    int *value, *copy, read = 0, failures = 0;
    failures += cudaMemPoolCreate(&pool, &properties) != 0;
    failures += cudaDeviceSetMemPool(0, pool) != 0;
    failures += cudaDeviceGetMemPool(&current, 0) != 0;
    failures += cudaMallocAsync(&value, sizeof *value, stream) != 0;
    std::printf("pool %d\n", current == pool);

    cudaStreamAttrValue hint = {}, kept = {};
    hint.accessPolicyWindow = {value, sizeof *value, 0.5f, cudaAccessPropertyPersisting, cudaAccessPropertyStreaming};
    failures += cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &hint) != 0;
    failures += cudaStreamCopyAttributes(other, stream) != 0;
    failures += cudaStreamGetAttribute(other, cudaStreamAttributeAccessPolicyWindow, &kept) != 0;
    std::printf("window %zu %.2f\n", kept.accessPolicyWindow.num_bytes, kept.accessPolicyWindow.hitRatio);
    put<<<1, 1, 0, stream>>>(value);
    failures += cudaCtxResetPersistingL2Cache() != 0;

    cudaMalloc(&copy, sizeof *copy);
    cudaMemcpy3DPeerParms between = {};
    between.srcPtr = make_cudaPitchedPtr(value, 4, 1, 1);
    between.dstPtr = make_cudaPitchedPtr(copy, 4, 1, 1);
    between.extent = make_cudaExtent(4, 1, 1);
    failures += cudaMemcpy3DPeerAsync(&between, stream) != 0;
    cudaMemcpy(&read, copy, sizeof read, cudaMemcpyDeviceToHost);
    std::printf("value %d\n", read);
    failures += cudaFreeAsync(value, stream) != 0;
    failures += cudaMemPoolDestroy(pool) != 0;

    unsigned long long first, second;
    cudaStreamGetId(stream, &first);
    cudaStreamGetId(other, &second);
    std::printf("ids differ %d\n", first != second);

    char bus[32];
    int device = -1;
    cudaDeviceGetPCIBusId(bus, sizeof bus, 0);
    failures += cudaDeviceGetByPCIBusId(&device, bus) != 0;
    cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
    failures += cudaThreadExchangeStreamCaptureMode(&mode) != 0;
    std::printf("device %d mode %d failures %d\n", device, int(mode), failures);
    std::printf("own peer %d\n", int(cudaDeviceGetP2PAttribute(&read, cudaDevP2PAttrAccessSupported, 0, 0)));
}
