// Opening the device and building a kernel leave the C library's state as the program set it, and
// the host's rounding mode does not reach a kernel. The program checks itself.
#include <cfenv>
#include <csignal>
#include <cstdio>
#include <cstdlib>

__global__ void add(float *sum, float tiny) { *sum = 1 + tiny; }

static void handler(int) {}

static const char *verdict(bool holds) { return holds ? "kept" : "disturbed"; }

int main()
{
    srand(5);
    srand48(5);
    const long first = rand(), first48 = lrand48();
    srand(5);
    srand48(5);
    signal(SIGTERM, handler);
    fesetround(FE_UPWARD);

    float *on_device, sum = 0;
    cudaMalloc(&on_device, sizeof sum);
    add<<<1, 1>>>(on_device, 0x1p-30f);
    cudaMemcpy(&sum, on_device, sizeof sum, cudaMemcpyDeviceToHost);

    printf("rand %s\n", verdict(rand() == first));
    printf("lrand48 %s\n", verdict(lrand48() == first48));
    printf("handler %s\n", verdict(signal(SIGTERM, SIG_DFL) == handler));
    printf("host's rounding %s\n", verdict(fegetround() == FE_UPWARD));
    printf("kernel's rounding %s\n", verdict(sum == 1));
}
