// Threads that race to a module's first use build it, and initialize its variables, once.
#include "check.h"

#include <cutover/runtime.h>
#include <thread>
#include <vector>

enum { THREADS = 8, LAUNCHES = 50, TAP = 7 };

static int taps[4], counter;

static void count() { CTO_RUN_KERNEL(count); }

int main() {
    std::vector<std::thread> threads;
    for (int i = 0; i < THREADS; i++)
        threads.emplace_back([] {
            for (int launch = 0; launch < LAUNCHES; launch++)
                CTO_LAUNCH(count, 1, 1)();
        });
    for (std::thread &thread : threads)
        thread.join();

    int value = 0;
    CHECK(ctoMemcpyFromSymbol(&value, counter, sizeof value) == ctoSuccess);
    CHECK(value == THREADS * LAUNCHES * TAP);
    return check_finish();
}

#include "kernels.cl"
CTO_KERNEL(count, (), count);
CTO_VARIABLE(taps, taps);
CTO_VARIABLE(counter, counter);
