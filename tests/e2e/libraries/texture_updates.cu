// A texture shows every way of writing its array, however the kernel gets hold of it.
#include <cstdio>
#include <vector>

constexpr int W = 16, H = 8, MANY = 11;

struct Scene {
    int tag;
    cudaTextureObject_t textures[MANY];
};
__device__ cudaTextureObject_t kept;

__device__ __noinline__ float apart(cudaTextureObject_t t, float x, float y) { return tex2D<float>(t, x, y); }

#define X (threadIdx.x + 0.5f)
#define Y (threadIdx.y + 0.5f)
#define OUT out[threadIdx.y * W + threadIdx.x]
__global__ void given(cudaTextureObject_t t, float *out) { OUT = tex2D<float>(t, X, Y); }
__global__ void from_variable(float *out) { OUT = tex2D<float>(kept, X, Y); }
__global__ void from_call(cudaTextureObject_t t, float *out) { OUT = apart(t, X, Y); }
__global__ void from_struct(Scene scene, float *out) { OUT = tex2D<float>(scene.textures[threadIdx.x % MANY], X, Y); }
__global__ void paint(cudaSurfaceObject_t s) { surf2Dwrite(-3.0f, s, threadIdx.x * 4, threadIdx.y); }

__global__ void formats(cudaTextureObject_t scaled, cudaTextureObject_t raw, cudaTextureObject_t words,
                        cudaTextureObject_t line, float *out) {
    const float4 colour = tex2D<float4>(scaled, X / W + 1, Y / H - 2);
    const int2 pair = tex2D<int2>(words, X, Y - 1);
    OUT = rintf(colour.y * 255) + rintf(colour.w * 255) + tex2D<uchar4>(raw, X, Y).z + pair.x - pair.y +
          tex1D<float>(line, threadIdx.x + 0.75f);
}

static float *out;
static const dim3 block(W, H);

template <class Expected> void check(const char *what, Expected expected) {
    float got[H][W];
    int wrong = cudaDeviceSynchronize() + cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost) + cudaGetLastError();
    for (int i = 0; i < W * H; i++) wrong += got[i / W][i % W] != expected(i % W, i / W);
    printf("%s: %d wrong\n", what, wrong);
}

template <class T> cudaArray_t make_array(const std::vector<T> &texels, int height = H) {
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<T>();
    cudaArray_t array;
    cudaMallocArray(&array, &format, W, height);
    cudaMemcpy2DToArray(array, 0, 0, texels.data(), W * sizeof(T), W * sizeof(T), height ? height : 1, cudaMemcpyHostToDevice);
    return array;
}

static cudaResourceDesc resource_of(cudaArray_t array) {
    cudaResourceDesc resource = {};
    resource.res.array.array = array;
    return resource;
}

static cudaTextureObject_t make_texture(cudaArray_t array, cudaTextureDesc sampling = {}) {
    const cudaResourceDesc resource = resource_of(array);
    cudaTextureObject_t texture;
    cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
    return texture;
}

static std::vector<float> ramp(float start) {
    std::vector<float> texels(W * H);
    for (float &texel : texels) texel = start++;
    return texels;
}

static auto ramp_from(float start) {
    return [=](int x, int y) { return start + y * W + x; };
}

static void check_writes() {
    cudaArray_t array = make_array(ramp(0));
    const cudaTextureObject_t texture = make_texture(array);
    given<<<1, block>>>(texture, out), check("first", ramp_from(0));
    cudaMemcpyToSymbol(kept, &texture, sizeof texture);
    from_variable<<<1, block>>>(out), check("variable", ramp_from(0));
    from_call<<<1, block>>>(texture, out), check("call", ramp_from(0));

    cudaMemcpy2DToArray(array, 0, 2, &ramp(500)[2 * W], W * 4, W * 4, 3, cudaMemcpyHostToDevice);
    given<<<1, block>>>(texture, out), check("rows", [](int x, int y) { return ramp_from(y >= 2 && y < 5 ? 500 : 0)(x, y); });

    float *source;
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    cudaMalloc(&source, W * H * 4), cudaStreamCreate(&stream);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cudaMemcpy2DToArrayAsync(array, 0, 0, source, W * 4, W * 4, H, cudaMemcpyDeviceToDevice, stream);
    given<<<1, block, 0, stream>>>(texture, out);
    cudaStreamEndCapture(stream, &graph), cudaGraphInstantiate(&executable, graph, 0);
    for (float start : {1000, 2000}) {
        cudaMemcpy(source, ramp(start).data(), W * H * 4, cudaMemcpyHostToDevice);
        cudaGraphLaunch(executable, stream), check("graph", ramp_from(start));
    }

    cudaMemcpy2DToArray(array, 3 * 4, 0, &ramp(7)[3], W * 4, 2 * 4, H, cudaMemcpyHostToDevice);
    given<<<1, block>>>(texture, out), check("columns", [](int x, int y) { return ramp_from(x == 3 || x == 4 ? 7 : 2000)(x, y); });
    cudaFreeArray(array), cudaDestroyTextureObject(texture);
}

static void check_surface() {
    const cudaResourceDesc resource = resource_of(make_array(ramp(40)));
    const cudaTextureObject_t texture = make_texture(resource.res.array.array);
    given<<<1, block>>>(texture, out), check("after a free", ramp_from(40));
    cudaSurfaceObject_t surface;
    cudaCreateSurfaceObject(&surface, &resource);
    paint<<<1, block>>>(surface);
    given<<<1, block>>>(texture, out), check("surface", [](int, int) { return -3; });
}

static void check_formats() {
    std::vector<uchar4> colours(W * H);
    std::vector<int2> pairs(W * H);
    for (int i = 0; i < W * H; i++) colours[i] = make_uchar4(1, i, 2 * i, 9), pairs[i] = make_int2(1000 * i, -7);
    cudaTextureDesc wrapped = {}, bordered = {}, filtered = {};
    wrapped.readMode = cudaReadModeNormalizedFloat, wrapped.normalizedCoords = 1;
    bordered.addressMode[0] = bordered.addressMode[1] = cudaAddressModeBorder;
    filtered.filterMode = cudaFilterModeLinear;
    cudaArray_t array = make_array(colours);
    formats<<<1, block>>>(make_texture(array, wrapped), make_texture(array), make_texture(make_array(pairs), bordered),
                        make_texture(make_array(ramp(0), 0), filtered), out);
    check("formats", [](int x, int y) {
        return 3 * (y * W + x) + 9 + (y ? 1000 * ((y - 1) * W + x) + 7 : 0) + (x < W - 1 ? x + 0.25f : x);
    });
}

int main() {
    cudaMalloc(&out, W * H * sizeof(float));
    check_writes(), check_surface(), check_formats();
    Scene scene = {};
    for (int i = 0; i < MANY; i++) scene.textures[i] = make_texture(make_array(ramp(200 * i)));
    from_struct<<<1, block>>>(scene, out), check("struct", [](int x, int y) { return ramp_from(x % MANY * 200)(x, y); });
}
