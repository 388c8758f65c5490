// The cost of a launch, and how fast memory moves.
#include "steps.h"

enum { COUNT = 16 << 20, BYTES = COUNT * sizeof(float), THREADS = 256 };

__global__ void scale(float *values) { values[blockIdx.x * blockDim.x + threadIdx.x] *= 0.5f; }

__global__ void sum_warps(const float *values, float *sums) {
    const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = values[index];
    for (int distance = 16; distance > 0; distance /= 2)
        sum += __shfl_down_sync(~0u, sum, distance);
    if (index % 32 == 0)
        sums[index / 32] = sum;
}

static void show_rate(double bytes, double seconds) {
    printf("%.1f GB/s\n", bytes / seconds / 1e9);
}

static void launch() {
    float *values = filled(1, 0.0f);
    printf("%.1f microseconds\n", 1e6 * seconds_for([&] { scale<<<1, 1>>>(values); }));
}

static void pinned_upload() {
    float *values = filled(COUNT, 0.0f), *pinned;
    must(cudaMallocHost(&pinned, BYTES));
    show_rate(BYTES,
              seconds_for([&] { cudaMemcpyAsync(values, pinned, BYTES, cudaMemcpyHostToDevice); }));
}

static void scaling() {
    float *values = filled(COUNT, 0.0f);
    show_rate(2.0 * BYTES, seconds_for([&] { scale<<<COUNT / THREADS, THREADS>>>(values); }));
}

static void shuffle_sum() {
    float *values = filled(COUNT, 1.0f), *sums = filled(COUNT / 32, 0.0f);
    const double seconds =
        seconds_for([&] { sum_warps<<<COUNT / THREADS, THREADS>>>(values, sums); });
    expect(download(sums + COUNT / 32 - 1), 32);
    show_rate(BYTES, seconds);
}

std::vector<Step> speed_steps() {
    return {{"Launch", launch},
            {"Pinned upload", pinned_upload},
            {"Scaling an array", scaling},
            {"Shuffle sum", shuffle_sum}};
}
