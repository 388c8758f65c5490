// A kernel that has run much still sees every way of writing a __constant__ variable.
#include <cstdio>

struct Model {
    char flag;
    double scale;
    short steps[3];
};
__device__ int counter;
__constant__ Model model = {1, 2, {3, 4, 5}};
template <int N> __constant__ int table[4];

template <int N> __global__ void use(int *out, int index) {
    const int sum = table<N>[0] + 10 * table<N>[3] + 100 * table<N>[index] + model.flag * model.scale * model.steps[2] * 1000;
    if (blockIdx.x == 0 && threadIdx.x == 0) out[counter++] = sum;
}

static int *out;

template <int N> void launch(cudaStream_t stream = 0) { use<N><<<1 << 14, 256, 0, stream>>>(out, 1); }

static void show(const char *what) {
    int values[8], count, zero = 0;
    cudaDeviceSynchronize();
    cudaMemcpyFromSymbol(&count, counter, sizeof count), cudaMemcpyToSymbol(counter, &zero, sizeof zero);
    cudaMemcpy(values, out, sizeof values, cudaMemcpyDeviceToHost);
    printf("%s, status %d:", what, cudaGetLastError());
    for (int i = 0; i < count; i++) printf(" %d", values[i]);
    printf("\n");
}

static void set_later(void *values) { ((int *)values)[0] = 8; }

int main() {
    int host[4] = {1, 2, 3, 4}, *pinned, *device, *address;
    cudaStream_t stream;
    cudaMalloc(&out, 32), cudaMalloc(&device, 32), cudaMallocHost(&pinned, sizeof host), cudaStreamCreate(&stream);
    cudaMemset(device, 0, 32), cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice);

    launch<0>();
    cudaMemcpyToSymbol(table<0>, host, sizeof host), launch<0>();
    cudaMemcpyToSymbolAsync(table<0>, host + 1, 4, 12, cudaMemcpyHostToDevice, stream), launch<0>(stream);
    show("from the host");
    for (int i = 0; i < 6; i++) cudaMemcpyToSymbol(table<0>, device + i % 3, sizeof host, 0, cudaMemcpyDeviceToDevice), launch<0>();
    show("from the device");

    for (int i = 0; i < 4; i++) pinned[i] = 5;
    launch<1>(stream), cudaLaunchHostFunc(stream, set_later, pinned);
    cudaMemcpyToSymbolAsync(table<1>, pinned, sizeof host, 0, cudaMemcpyHostToDevice, stream), launch<1>(stream);
    show("from pinned memory");

    cudaGraph_t graph;
    cudaGraphExec_t executable;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cudaMemcpyToSymbolAsync(table<2>, device, sizeof host, 0, cudaMemcpyDeviceToDevice, stream);
    cudaStreamEndCapture(stream, &graph), cudaGraphInstantiate(&executable, graph, 0);
    launch<2>(stream), cudaGraphLaunch(executable, stream), launch<2>(stream);
    show("from a graph");

    launch<3>(), cudaGetSymbolAddress((void **)&address, table<3>);
    cudaMemcpy(address, host, sizeof host, cudaMemcpyHostToDevice), launch<3>();
    show("through its address");

    const Model other = {1, 3, {0, 0, 1}};
    cudaMemcpyToSymbol(model, &other, sizeof other), launch<4>(), show("a struct");
    cudaDeviceReset(), cudaMalloc(&out, 32), launch<4>(), show("after a reset");
}
