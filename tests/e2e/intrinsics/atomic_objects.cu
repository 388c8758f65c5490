// cuda::atomic, atomic_ref and semaphores, in kernels and on the host.
#include <cstdio>
#include <cuda/atomic>
#include <cuda/semaphore>
#include <cuda/std/atomic>

struct Pair { short low, high; };

struct Totals {
    cuda::atomic<int, cuda::thread_scope_device> count{5}, least{0};
    cuda::std::atomic<unsigned long long> bits{0};
    cuda::atomic<signed char> narrow{100};
    cuda::atomic<float> sum{0.5f}, greatest{-1000};
    cuda::atomic<long long> debt{0};
    cuda::atomic<int *> cursor{nullptr};
    cuda::atomic<Pair> pair{Pair{1, 2}};
    cuda::binary_semaphore<cuda::thread_scope_device> lock{1};
    double plain = 0;
    int guarded = 0;
};

__device__ cuda::atomic<unsigned, cuda::thread_scope_device> visits{7};

__host__ __device__ void visit(Totals &totals, int i)
{
    totals.count += 2;
    totals.count--;
    totals.least.fetch_min(50 - i, cuda::memory_order_relaxed);
    totals.bits |= 1ull << i % 61;
    totals.bits.fetch_xor(1ull << 63, cuda::std::memory_order_acq_rel);
    ++totals.narrow;
    totals.sum.fetch_sub(0.25f);
    totals.greatest.fetch_max(-0.5f * i - 3);
    totals.debt.fetch_min(-(1ll << 33) * i);
    *totals.cursor.fetch_add(1) = 3;
    Pair old = totals.pair.load();
    while (!totals.pair.compare_exchange_weak(old, Pair{short(old.low + 1), short(old.high - 2)})) {
    }
    cuda::atomic_ref<double>(totals.plain).fetch_add(1.5);
    totals.lock.acquire();
    totals.guarded += i;
    totals.lock.release();
}

__global__ void visit_all(Totals *totals)
{
    visit(*totals, blockIdx.x * blockDim.x + threadIdx.x);
    visits++;
}

// The first warp waits for the last, which has waited for the second.
__global__ void relay(int *out)
{
    __shared__ int turn, message;
    cuda::atomic_ref<int, cuda::thread_scope_block> baton(turn);
    if (threadIdx.x == 0) baton = 0;
    __syncthreads();
    if (threadIdx.x == 0) {
        while (baton.load(cuda::memory_order_acquire) != 2) {
        }
        out[0] = message;
        out[1] = visits.exchange(0);
    } else if (threadIdx.x == 32) {
        message = 4;
        cuda::atomic_thread_fence(cuda::memory_order_release, cuda::thread_scope_block);
        baton.store(1, cuda::memory_order_relaxed);
        baton.notify_all();
    } else if (threadIdx.x == 64) {
        baton.wait(0);
        message *= 10;
        baton.store(2, cuda::memory_order_release);
    }
}

void print(const char *side, Totals &totals, const int *start)
{
    Pair pair = totals.pair;
    printf("%s %d %d %llu %d %g %g %lld %d %d %d %g %d\n", side, totals.count.load(), totals.least.load(), totals.bits.load(),
           totals.narrow.load(), totals.sum.load(), totals.greatest.load(), totals.debt.load(), int(totals.cursor.load() - start),
           pair.low, pair.high, totals.plain, totals.guarded);
}

int main()
{
    constexpr int kVisits = 3 * 45;
    int slots[kVisits], *device_slots;
    Totals on_host, copy, *on_device;
    on_host.cursor = slots;
    for (int i = 0; i < kVisits; i++) visit(on_host, i);
    print("host", on_host, slots);

    cudaMalloc(&on_device, sizeof copy);
    cudaMalloc(&device_slots, sizeof slots);
    copy.cursor = device_slots;
    cudaMemcpy(on_device, &copy, sizeof copy, cudaMemcpyHostToDevice);
    visit_all<<<3, 45>>>(on_device);
    relay<<<1, 96>>>(device_slots);
    cudaMemcpy((void *)&copy, on_device, sizeof copy, cudaMemcpyDeviceToHost);
    cudaMemcpy(slots, device_slots, sizeof slots, cudaMemcpyDeviceToHost);
    print("device", copy, device_slots);
    printf("relay %d %d %d size %d\n", slots[0], slots[1], slots[kVisits - 1], int(sizeof copy));
    cudaFree(on_device);
    cudaFree(device_slots);
    return cudaGetLastError();
}
