// This file has the legacy default stream, and the other one a stream for each thread, which does not
// wait for a blocking stream. The program checks itself.
#include <atomic>
#include <cstdio>
#include <thread>

unsigned long long own_id();
int own_round_trip(int value);
std::atomic<int> go;

int main() {
    unsigned long long zero, legacy, own, others = 0;
    int *unused;
    cudaMallocAsync(&unused, 4, 0);
    cudaStreamGetId(0, &zero), cudaStreamGetId(cudaStreamLegacy, &legacy), cudaStreamGetId(cudaStreamPerThread, &own);
    std::thread([&] { others = own_id(); }).join();
    printf("here legacy %d, there own %d, shared %d\n", zero == legacy, own_id() == own, others == own);

    cudaStream_t held;
    cudaStreamCreate(&held);
    cudaLaunchHostFunc(held, [](void *) { while (!go) std::this_thread::yield(); }, nullptr);
    printf("%d\n", own_round_trip(7));
    go = 1;
    return cudaDeviceSynchronize();
}
