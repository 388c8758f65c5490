// The program behind `cutover devices --check`. It is CUDA, and is migrated and built as a user's
// program would be. Each step runs in a process of its own, so a crash or a hang costs one line.
#include "steps.h"

#include <nvml.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

enum { SECONDS_FOR_A_STEP = 300 };

static void describe() {
    char driver[256] = "";
    int count = 0;
    must(cudaGetDeviceCount(&count));
    nvmlInit();
    nvmlSystemGetDriverVersion(driver, sizeof driver);
    const cudaDeviceProp device = properties();
    printf(
        "%s, the first of %d\n  driver %s\n  %d multiprocessors, %d threads and %zu KiB of shared "
        "memory a block, %.1f GiB\n",
        device.name, count, driver, device.multiProcessorCount, device.maxThreadsPerBlock,
        device.sharedMemPerBlockOptin >> 10, device.totalGlobalMem / double(1 << 30));
}

static bool passes(const Step &step) {
    printf("%-32s", step.name);
    fflush(stdout);
    const pid_t child = fork();
    if (child == 0) {
        alarm(SECONDS_FOR_A_STEP);
        step.run();
        exit(0);
    }
    int status = 1;
    waitpid(child, &status, 0);
    if (WIFSIGNALED(status))
        printf("FAILED: %s\n",
               WTERMSIG(status) == SIGALRM ? "no end" : strsignal(WTERMSIG(status)));
    return status == 0;
}

int main() {
    if (!passes({"Device", describe}))
        return 1;
    int failures = 0;
    for (const std::vector<Step> &steps : {conformance_steps(), matmul_steps(), speed_steps()})
        for (const Step &step : steps)
            failures += !passes(step);
    printf("%d failed\n", failures);
    return failures > 0;
}
