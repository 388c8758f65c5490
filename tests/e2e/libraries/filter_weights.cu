// The weights that linear filtering gives the texels around a point. Each channel of the texture is
// 1 in one texel and 0 in the others, so a sample shows four weights.
#include <cstdio>
#include <vector>

enum { POINTS = 1 << 14 };

__global__ void sample(cudaTextureObject_t texture, int dimensions, const float4 *at, float4 *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float4 p = at[i];
    out[i] = dimensions == 1   ? tex1D<float4>(texture, p.x)
             : dimensions == 2 ? tex2D<float4>(texture, p.x, p.y)
                               : tex3D<float4>(texture, p.x, p.y, p.z);
}

// Texels repeat every two along each axis. In three dimensions, only the slices of one parity are lit.
static cudaTextureObject_t make_texture(int dimensions, int side, int parity, bool normalized) {
    int height = dimensions > 1 ? side : 1, depth = dimensions > 2 ? side : 1;
    std::vector<float4> texels(side * height * depth, make_float4(0, 0, 0, 0));
    for (size_t i = 0; i < texels.size(); i++)
        if ((int)(i / side / height % 2) == parity)
            (&texels[i].x)[i % side % 2 + i / side % height % 2 * 2] = 1;
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float4>();
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeArray;
    cudaMalloc3DArray(&resource.res.array.array, &format,
                      make_cudaExtent(side, dimensions > 1 ? side : 0, dimensions > 2 ? side : 0));
    cudaMemcpy3DParms copy = {};
    copy.srcPtr = make_cudaPitchedPtr(texels.data(), side * sizeof(float4), side, height);
    copy.dstArray = resource.res.array.array;
    copy.extent = make_cudaExtent(side, height, depth);
    copy.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&copy);
    cudaTextureDesc sampling = {};
    sampling.filterMode = cudaFilterModeLinear;
    sampling.normalizedCoords = normalized;
    for (cudaTextureAddressMode &mode : sampling.addressMode) mode = cudaAddressModeClamp;
    cudaTextureObject_t texture;
    cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
    return texture;
}

static void show(int dimensions, int side, int parity, bool normalized) {
    std::vector<float4> points(POINTS), weights(POINTS);
    unsigned state = 1, digest = 0;
    for (float4 &point : points)
        for (int axis = 0; axis < 3; axis++) {
            state = state * 1664525 + 1013904223;
            (&point.x)[axis] = (state >> 8) * 0x1p-24f * (normalized ? 1 : side);
        }
    float4 *at, *out;
    cudaMalloc(&at, POINTS * sizeof *at);
    cudaMalloc(&out, POINTS * sizeof *out);
    cudaMemcpy(at, points.data(), POINTS * sizeof *at, cudaMemcpyHostToDevice);
    sample<<<POINTS / 64, 64>>>(make_texture(dimensions, side, parity, normalized), dimensions, at, out);
    int status = cudaMemcpy(weights.data(), out, POINTS * sizeof *out, cudaMemcpyDeviceToHost);
    for (float4 weight : weights)
        for (float part : {weight.x, weight.y, weight.z, weight.w})
            digest = digest * 31 + (unsigned)(part * 65536);
    printf("%d dimensions of %d, parity %d, normalized %d: status %d digest %u\n", dimensions, side,
           parity, normalized, status, digest);
}

int main() {
    for (bool normalized : {false, true}) {
        show(1, 2, 0, normalized);
        show(1, 1000, 0, normalized);
        show(2, 2, 0, normalized);
        show(2, 100, 0, normalized);
        show(3, 6, 0, normalized);
        show(3, 6, 1, normalized);
    }
}
