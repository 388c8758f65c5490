// What drivers are known to differ in, each with an answer that the host works out.
#include "steps.h"

#include <cuda_fp16.h>
#include <mma.h>
#include <unistd.h>

#include <cmath>
#include <numeric>

static int *numbered(int count) {
    std::vector<int> values(count);
    std::iota(values.begin(), values.end(), 0);
    return upload(values);
}

static void copies() {
    int *source = numbered(4096), *target = filled(4096, 0);
    must(cudaMemset(target, 1, 4096 * sizeof(int)));
    must(cudaMemcpy2D(target, 64, source + 3, 256, 8, 50, cudaMemcpyDeviceToDevice));
    expect(download(target + 49 * 16 + 1), 49 * 64 + 4);
    expect(download(target + 49 * 16 + 2), 0x01010101);
}

__global__ void reverse_block(int *values) {
    extern __shared__ int row[];
    row[threadIdx.x] = values[threadIdx.x];
    __syncthreads();
    values[threadIdx.x] = row[blockDim.x - 1 - threadIdx.x];
}

static void large_blocks() {
    int *values = numbered(1024);
    reverse_block<<<1, 1024, 32 << 10>>>(values);
    expect(download(values + 1), 1022);
}

__global__ void use_warps(const int *values, int *sums, unsigned *votes) {
    int sum = values[threadIdx.x];
    for (int distance = 16; distance > 0; distance /= 2)
        sum += __shfl_xor_sync(~0u, sum, distance);
    sums[threadIdx.x] = sum;
    if (threadIdx.x % 2)
        votes[threadIdx.x] = __ballot_sync(0xaaaaaaaa, threadIdx.x % 3 == 0);
}

static void warps() {
    int *sums = filled(96, 0);
    unsigned *votes = filled(96, 0u);
    use_warps<<<1, 96>>>(numbered(96), sums, votes);
    for (int warp = 0; warp < 3; warp++) {
        unsigned vote = 0;
        for (int lane = 1; lane < 32; lane += 2)
            vote |= unsigned((32 * warp + lane) % 3 == 0) << lane;
        expect(download(sums + 32 * warp + 5), 496 + 1024 * warp);
        expect(download(votes + 32 * warp + 5), vote);
    }
}

__global__ void count(int *whole, float *real, unsigned long long *wide) {
    atomicMax(whole, int(blockIdx.x * blockDim.x + threadIdx.x));
    atomicAdd(real, 0.5f);
    atomicAdd(wide, 1ull << 32);
}

static void atomics() {
    int *whole = filled(1, 0);
    float *real = filled(1, 0.0f);
    unsigned long long *wide = filled(1, 0ull);
    count<<<64, 128>>>(whole, real, wide);
    expect(download(whole), 8191);
    expect(download(real), 4096);
    expect(download(wide) >> 32, 8192);
}

// The block that ends last adds up what the others wrote.
__global__ void sum_at_the_end(volatile int *parts, unsigned *ended, int *total) {
    parts[blockIdx.x] = blockIdx.x;
    __threadfence();
    if (atomicAdd(ended, 1) == gridDim.x - 1)
        for (unsigned block = 0; block < gridDim.x; block++)
            *total += parts[block];
}

static void fences() {
    int *total = filled(1, 0);
    sum_at_the_end<<<2000, 1>>>(filled(2000, 0), filled(1, 0u), total);
    expect(download(total), 1999 * 1000);
}

struct Rows {
    int **rows;
    int weights[900];
};

__constant__ int factor = 3;

__global__ void weigh(Rows table, int row) {
    table.rows[row][threadIdx.x] *= table.weights[899 - threadIdx.x] * factor;
}

static void stored_pointers() {
    int *row = numbered(32);
    Rows table = {upload(std::vector<int *>{nullptr, row}), {}};
    table.weights[892] = 10;
    weigh<<<1, 32>>>(table, 1);
    expect(download(row + 7), 210);
}

__global__ void compute(float *values) {
    const float x = values[0];
    values[1] = 1 / x;
    values[2] = expf(x) + powf(x, 2);
    values[3] = __half2float(__hmul(__float2half(x), __float2half(0.1f)));
}

static void floats() {
    float *values = filled(4, 3.0f);
    compute<<<1, 1>>>(values);
    expect(download(values + 1), 1 / 3.0f);
    expect(download(values + 2), std::exp(3.0) + 9, 1e-5);
    expect(download(values + 3), 0.2998046875);
}

__global__ void take_root(double *value) { *value = sqrt(*value); }

static void doubles() {
    double *value = filled(1, 2.0);
    take_root<<<1, 1>>>(value);
    end_if_absent(cudaPeekAtLastError() == cudaErrorInvalidDeviceFunction);
    expect(download(value), std::sqrt(2.0));
}

__global__ void multiply_tiles(const half *a, const half *b, float *product) {
    using namespace nvcuda::wmma;
    fragment<matrix_a, 16, 16, 16, half, row_major> left;
    fragment<matrix_b, 16, 16, 16, half, col_major> right;
    fragment<accumulator, 16, 16, 16, float> sums;
    fill_fragment(sums, 0.0f);
    load_matrix_sync(left, a, 16);
    load_matrix_sync(right, b, 16);
    mma_sync(sums, left, right, sums);
    store_matrix_sync(product, sums, 16, mem_row_major);
}

static void tiles() {
    std::vector<half> a, b;
    for (int i = 0; i < 256; i++) {
        a.push_back(__float2half(i % 7));
        b.push_back(__float2half(i % 11));
    }
    float *product = filled(256, 0.0f);
    multiply_tiles<<<1, 32>>>(upload(a), upload(b), product);
    for (int i = 0; i < 256; i++) {
        int sum = 0;
        for (int k = 0; k < 16; k++)
            sum += (i / 16 * 16 + k) % 7 * ((i % 16 * 16 + k) % 11);
        expect(download(product + i), sum);
    }
}

__global__ void add_one(int *value) { ++*value; }

// The kernel must also start with no wait to push it.
static void mapped_memory() {
    int *value;
    end_if_absent(!properties().canMapHostMemory);
    must(cudaHostAlloc(&value, sizeof *value, cudaHostAllocMapped));
    *value = 4;
    add_one<<<1, 1>>>(value);
    must(cudaGetLastError());
    while (*(volatile int *)value == 4)
        usleep(1000);
    must(cudaDeviceSynchronize());
    expect(*value, 5);
}

static void add_in_two_streams(int second_device) {
    cudaStream_t first, second;
    cudaEvent_t added;
    int *value = filled(1, 0);
    must(cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking));
    must(cudaEventCreate(&added));
    for (int i = 0; i < 100; i++)
        add_one<<<1, 1, 0, first>>>(value);
    must(cudaEventRecord(added, first));
    must(cudaSetDevice(second_device));
    int *copy = filled(1, 0);
    must(cudaStreamCreate(&second));
    must(cudaStreamWaitEvent(second, added));
    must(cudaMemcpyPeerAsync(copy, second_device, value, 0, sizeof *value, second));
    add_one<<<1, 1, 0, second>>>(copy);
    expect(download(copy), 101);
}

static void streams() { add_in_two_streams(0); }

static void second_device() {
    int count;
    must(cudaGetDeviceCount(&count));
    end_if_absent(count < 2);
    add_in_two_streams(1);
}

template <void check()> static void passing() {
    check();
    puts("passed");
}

std::vector<Step> conformance_steps() {
    return {{"Copies and fills", passing<copies>},
            {"Blocks of 1,024 threads", passing<large_blocks>},
            {"Shuffles and votes", passing<warps>},
            {"Atomics", passing<atomics>},
            {"Fences between blocks", passing<fences>},
            {"Stored pointers, large struct", passing<stored_pointers>},
            {"Floats and halves", passing<floats>},
            {"Doubles", passing<doubles>},
            {"wmma", passing<tiles>},
            {"Mapped memory", passing<mapped_memory>},
            {"Streams and events", passing<streams>},
            {"A second device", passing<second_device>}};
}
