// A kernel divides by zero in a program that has its own handler for SIGFPE, as test frameworks and
// MPI libraries install. The handler gets only the program's own signal. The program checks itself.
#include <csignal>
#include <cstdio>
volatile sig_atomic_t calls;
void early(int) { calls += 1; }
void late(int) { calls += 10; }
__global__ void divide(int *values) { values[2] = values[0] / values[1]; }

int main() {
    signal(SIGFPE, early);
    int *values;
    cudaMalloc(&values, 12);
    cudaMemset(values, 0, 12);
    for (int round = 0; round < 2; round++) {
        divide<<<1, 1>>>(values);
        const int status = cudaDeviceSynchronize();
        raise(SIGFPE);
        const bool was_early = signal(SIGFPE, late) == early;
        printf("status %d calls %d early %d\n", status, calls, was_early);
    }
}
