// Each way to poll, for a later warp of the block, an unrelated stream, and the host. The program
// checks itself.
#include <cuda/atomic>
#include <chrono>
#include <cstdio>
#include <thread>

__device__ int load_volatile(const int *flag) {
    int value;
    asm volatile("ld.volatile.global.s32 %0, [%1];" : "=r"(value) : "l"(flag));
    return value;
}

__device__ int load_acquire(const int *flag) {
    int value;
    asm volatile("ld.acquire.gpu.global.s32 %0, [%1];" : "=r"(value) : "l"(flag) : "memory");
    return value;
}

enum { WAYS = 12 };

template <int Way> __device__ void await(int *flag, int goal) {
    if (Way == 0) while (__ldcg(flag) != goal) {}
    if (Way == 1) while (*flag != goal) __threadfence();
    if (Way == 2) while (atomicCAS(flag, goal, goal) != goal) {}
    if (Way == 3) while (atomicMax(flag, -1) < goal) {}
    if (Way == 4) while (load_volatile(flag) != goal) {}
    if (Way == 5) while (cuda::atomic_ref<int>(*flag).load(cuda::memory_order_acquire) != goal) {}
    if (Way == 6)
        for (unsigned pause = 8; !atomicOr(flag, 0); pause = min(2 * pause, 256u)) __nanosleep(pause);
    if (Way == 7) {
    retry:
        if (__ldcv(flag) != goal) goto retry;
    }
    if (Way == 8)
        while (atomicSub(flag, 1) <= 0) { atomicAdd(flag, 1); }
    if (Way == 9) {
        bool is_set;
        do {
            is_set = false;
            for (int i = 0; i < 2; i++) is_set |= ((volatile int *)flag)[i] != 0;
        } while (!is_set);
    }
    if (Way == 10) while (load_acquire(flag) != goal) {}
    if (Way == 11)
        asm volatile("{ .reg .pred p; .reg .s32 v; again: ld.relaxed.gpu.global.s32 v, [%0];"
                     "setp.eq.s32 p, v, 0; @p bra again; }" : : "l"(flag) : "memory");
}

// A kernel for each way, since one loop that is known to wait would give the others their turns.
template <int Way> __global__ void for_later_warp(int *flags, int goal, int *out) {
    if (threadIdx.x == 0) {
        await<Way>(flags + 2 * Way, goal);
        out[Way] = 1;
    }
    if (threadIdx.x == 63) atomicAdd(flags + 2 * Way, goal);
}

template <int Way> void launch_from(int *flags, int *out) {
    for_later_warp<Way><<<1, 64>>>(flags, 5, out);
    if constexpr (Way + 1 < WAYS) launch_from<Way + 1>(flags, out);
}

__global__ void relay(volatile int *from, volatile int *to) {
    while (from && !*from) {}
    if (blockIdx.x == gridDim.x - 1) *to = from ? *from + 1 : 1;
}

__global__ void answer(volatile int *box) {
    for (int turn = 1; turn < 6; turn += 2) {
        while (*box != turn) {}
        *box = turn + 1;
        __threadfence_system();
    }
}

int main() {
    int *flags, *out, *mapped, host[WAYS];
    cudaMalloc(&flags, 64 * sizeof(int));
    cudaMemset(flags, 0, 64 * sizeof(int));
    out = flags + 32;
    launch_from<0>(flags, out);
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    for (int way = 0; way < WAYS; way++) printf("way %d: %d\n", way, host[way]);

    // More blocks than a CPU holds wait for a thread of the host, which takes its time.
    cudaHostAlloc(&mapped, 2 * sizeof(int), cudaHostAllocMapped);
    volatile int *box = mapped;
    box[0] = box[1] = 0;
    std::thread late([=] { std::this_thread::sleep_for(std::chrono::milliseconds(700)); box[0] = 7; });
    relay<<<100, 1>>>(mapped, out);
    cudaError_t status = cudaMemcpy(host, out, sizeof(int), cudaMemcpyDeviceToHost);
    late.join();
    printf("host: %s %d\n", cudaGetErrorName(status), host[0]);

    answer<<<1, 1>>>(mapped + 1);
    for (int turn = 1; turn < 6; turn += 2)
        for (box[1] = turn; box[1] == turn;) {}
    printf("dialogue: %s %d\n", cudaGetErrorName(cudaDeviceSynchronize()), box[1]);

    cudaStream_t first, second;
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    relay<<<1, 1, 0, first>>>(flags + 60, out);
    relay<<<1, 1, 0, second>>>(nullptr, flags + 60);
    status = cudaMemcpy(host, out, sizeof(int), cudaMemcpyDeviceToHost);
    printf("streams: %s %d\n", cudaGetErrorName(status), host[0]);
}
