// Volumes, layers, cube maps, mirrored and small-integer textures, surfaces, and refused objects.
#include <cstdio>
#include <vector>

constexpr int W = 4, H = 4, D = 6, N = 8;

__global__ void sample(cudaTextureObject_t volume, cudaTextureObject_t layers, cudaTextureObject_t cube, float *out) {
    const int i = threadIdx.x;
    const float u = i * 0.4375f - 1.125f;
    out[i] = tex3D<float>(volume, u, 0.375f, 0.75f);
    out[N + i] = tex2DLayered<float>(layers, i * 0.75f - 1, 2.5f, i - 1);
    out[2 * N + i] = texCubemap<float>(cube, i & 1 ? -0.9f : 0.3f, i & 2 ? 0.7f : -0.2f, i & 4 ? -0.8f : 0.6f);
}

__global__ void fetch(cudaTextureObject_t raw, cudaTextureObject_t scaled, float *out) {
    const int i = threadIdx.x;
    const char2 pair = tex1Dfetch<char2>(raw, i - 1);
    out[i] = pair.x * 1000 + pair.y;
    out[N + i] = tex1Dfetch<float2>(scaled, i - 1).x;
}

__global__ void paint(cudaSurfaceObject_t surface) {
    surf2Dwrite(make_ushort2(threadIdx.x, 7), surface, threadIdx.x * 4, 1, cudaBoundaryModeZero);
}

__global__ void look(cudaSurfaceObject_t surface, float *out) {
    const int i = threadIdx.x;
    out[i] = surf2Dread<ushort2>(surface, (i - 1) * 4, 1, cudaBoundaryModeClamp).x;
    out[N + i] = surf2Dread<ushort2>(surface, i * 4, 1, cudaBoundaryModeZero).y;
}

static void show(const float *device, std::vector<const char *> labels) {
    for (const char *label : labels) {
        float row[N];
        cudaMemcpy(row, device, sizeof row, cudaMemcpyDeviceToHost);
        device += N;
        printf("%s", label);
        for (float value : row) printf(" %.5f", value);
        printf("\n");
    }
}

static cudaTextureObject_t stack(unsigned flags, cudaTextureDesc sampling) {
    float texels[D * H * W];
    for (int i = 0; i < D * H * W; i++) texels[i] = i * i % 101;
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaResourceDesc resource = {};
    cudaMalloc3DArray(&resource.res.array.array, &format, make_cudaExtent(W, H, D), flags);
    cudaMemcpy3DParms copy = {};
    copy.srcPtr = make_cudaPitchedPtr(texels, W * sizeof(float), W, H);
    copy.dstArray = resource.res.array.array;
    copy.extent = make_cudaExtent(W, H, D);
    copy.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&copy);
    cudaTextureObject_t texture = 0;
    cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
    return texture;
}

int main() {
    float *out;
    cudaMalloc(&out, 3 * N * sizeof(float));
    cudaTextureDesc mirrored = {}, plain = {};
    mirrored.addressMode[0] = cudaAddressModeMirror;
    mirrored.normalizedCoords = 1;
    mirrored.filterMode = cudaFilterModeLinear;
    sample<<<1, N>>>(stack(0, mirrored), stack(cudaArrayLayered, plain), stack(cudaArrayCubemap, plain), out);
    show(out, {"volume", "layers", "cube"});

    const signed char bytes[] = {-128, 1, -127, 2, -64, 3, 0, -4, 127, 5, 33, 6};
    cudaResourceDesc linear = {};
    linear.resType = cudaResourceTypeLinear;
    cudaMalloc(&linear.res.linear.devPtr, sizeof bytes);
    cudaMemcpy(linear.res.linear.devPtr, bytes, sizeof bytes, cudaMemcpyHostToDevice);
    linear.res.linear.desc = cudaCreateChannelDesc<char2>();
    linear.res.linear.sizeInBytes = sizeof bytes;
    cudaTextureDesc scaling = {};
    scaling.readMode = cudaReadModeNormalizedFloat;
    cudaTextureObject_t raw, scaled;
    cudaCreateTextureObject(&raw, &linear, &plain, nullptr);
    cudaCreateTextureObject(&scaled, &linear, &scaling, nullptr);
    fetch<<<1, N>>>(raw, scaled, out);
    printf("tolerance 1e-4\n");
    show(out, {"raw", "scaled"});

    const cudaChannelFormatDesc pairs = cudaCreateChannelDesc<ushort2>();
    cudaResourceDesc canvas = {};
    cudaMallocArray(&canvas.res.array.array, &pairs, 5, 2, cudaArraySurfaceLoadStore);
    cudaSurfaceObject_t surface;
    cudaCreateSurfaceObject(&surface, &canvas);
    paint<<<1, N>>>(surface);
    look<<<1, N>>>(surface, out);
    show(out, {"clamped", "zeroed"});
    unsigned short back[4];
    cudaMemcpy2DFromArray(back, sizeof back, canvas.res.array.array, 12, 1, sizeof back, 1, cudaMemcpyDeviceToHost);
    printf("back %d %d %d status %d\n", back[0], back[1], back[2], cudaGetLastError());

    const cudaChannelFormatDesc three = cudaCreateChannelDesc(8, 8, 8, 0, cudaChannelFormatKindSigned);
    cudaArray_t refused;
    printf("three_channels %d\n", cudaMallocArray(&refused, &three, 4, 4));
    printf("filtered_integers %d\n", cudaCreateTextureObject(&raw, &canvas, &mirrored, nullptr));
    printf("past_the_row %d\n", cudaMemcpy2DToArray(canvas.res.array.array, 16, 0, back, 8, 8, 1, cudaMemcpyHostToDevice));
}
