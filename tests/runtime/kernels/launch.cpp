// The runtime's side of docs/contributing/kernel-files.md, with stubs and kernels that need no
// migrator.
#include "check.h"

#include <cutover/kernels.h>
#include <cutover/runtime.h>

struct Window {
    short low;
    long long high;
};

static int taps[4], counter;

template <bool Negate>
void fill(int *__restrict out, const char bonus, Window window, bool negate) {
    CTO_RUN_KERNEL(fill<Negate>, out, bonus, window, negate);
}
static void count() { CTO_RUN_KERNEL(count); }
static void reverse(int *out, int last) { CTO_RUN_KERNEL(reverse, out, last); }
static void require_small(int limit) { CTO_RUN_KERNEL(require_small, limit); }
static void one_more_parameter(int *out) { CTO_RUN_KERNEL(one_more_parameter, out); }
static void refused(int) {}

static int read_int(const int *address) {
    int value = 0;
    CHECK(ctoMemcpy(&value, address, sizeof value, ctoMemcpyDeviceToHost) == ctoSuccess);
    return value;
}

static void test_arguments(int *out) {
    Window window = {100, 1000LL << 32};
    CTO_LAUNCH(fill<true>, dim3(2, 2), 4)(out + 1, 10, window, true);
    CHECK(read_int(out + 1) == -1110 && read_int(out + 16) == -1125);

    char bonus = 20;
    bool negate = false;
    void *arguments[] = {&out, &bonus, &window, &negate};
    CHECK(ctoLaunchKernel(fill<true>, 1, 2, arguments) == ctoSuccess);
    CHECK(read_int(out + 1) == 1121);
}

static void test_variables() {
    CTO_LAUNCH(count, 1, 1)();
    int tap = 30, value = 0;
    CHECK(ctoMemcpyToSymbol(taps, &tap, sizeof tap, sizeof tap) == ctoSuccess);
    CTO_LAUNCH(count, 1, 1)();
    CHECK(ctoMemcpyFromSymbol(&value, counter, sizeof value) == ctoSuccess && value == 37);

    CHECK(ctoMemcpyToSymbol(taps, &tap, sizeof tap, sizeof taps) == ctoErrorInvalidValue);
    CHECK(ctoMemcpyToSymbol(tap, &tap, sizeof tap) == ctoErrorInvalidSymbol);
    CHECK(ctoMemcpyToSymbol(taps, &tap, sizeof tap, 0, ctoMemcpyDeviceToHost) ==
          ctoErrorInvalidMemcpyDirection);
    CHECK(ctoGetLastError() == ctoErrorInvalidMemcpyDirection);
}

static void test_shared_memory(int *out) {
    CTO_LAUNCH(reverse, 1, 64, 256)(out, 63);
    CHECK(read_int(out) == 63);

    const int large = 60 << 10;
    CTO_LAUNCH(reverse, 1, 32, large)(out, large / 4 - 1);
    CHECK(ctoGetLastError() == ctoErrorInvalidValue);
    ctoDeviceProp properties;
    ctoGetDeviceProperties(&properties, 0);
    bool fits = properties.sharedMemPerBlockOptin >= large;
    CHECK(ctoFuncSetAttribute(reverse, ctoFuncAttributeMaxDynamicSharedMemorySize, large) ==
          (fits ? ctoSuccess : ctoErrorInvalidValue));
    CTO_LAUNCH(reverse, 1, 32, large)(out, large / 4 - 1);
    CHECK(ctoGetLastError() == (fits ? ctoSuccess : ctoErrorInvalidValue));
    CHECK(read_int(out) == (fits ? 31 : 63));
}

static void test_occupancy() {
    ctoFuncAttributes attributes;
    CHECK(ctoFuncGetAttributes(&attributes, reverse) == ctoSuccess);
    CHECK(attributes.maxThreadsPerBlock == 64);
    int blocks = -1, grid = 0, block = 0;
    CHECK(ctoOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, reverse, 65, 0) == ctoSuccess);
    CHECK(blocks == 0);
    CHECK(ctoOccupancyMaxPotentialBlockSize(&grid, &block, reverse) == ctoSuccess);
    CHECK(grid > 0 && block == 64);
}

static void test_refusals(int *out) {
    CTO_LAUNCH(reverse, 1, 65, 512)(out, 127);
    CHECK(ctoGetLastError() != ctoSuccess);
    CTO_LAUNCH(one_more_parameter, 1, 1)(out);
    CHECK(ctoGetLastError() == ctoErrorInvalidDeviceFunction);
    count();
    CHECK(ctoGetLastError() == ctoErrorMissingConfiguration);
    void *arguments[] = {out};
    CHECK(ctoLaunchKernel(refused, 1, 1, arguments) == ctoErrorInvalidDeviceFunction);
    CHECK(ctoLaunchKernel(read_int, 1, 1, arguments) == ctoErrorInvalidResourceHandle);
    CHECK(ctoGetLastError() == ctoErrorInvalidResourceHandle);
}

static void test_assert_lasts_until_reset() {
    CTO_LAUNCH(require_small, 1, 4)(4);
    CHECK(ctoDeviceSynchronize() == ctoSuccess);
    CTO_LAUNCH(require_small, 1, 4)(3);
    CHECK(ctoDeviceSynchronize() == ctoErrorAssert);
    CHECK(ctoDeviceSynchronize() == ctoErrorAssert);

    CHECK(ctoDeviceReset() == ctoSuccess);
    CTO_LAUNCH(require_small, 1, 4)(4);
    CTO_LAUNCH(count, 1, 1)();
    int value = 0;
    CHECK(ctoMemcpyFromSymbol(&value, counter, sizeof value) == ctoSuccess && value == 7);
}

int main() {
    int *out;
    CHECK(ctoMalloc(&out, 128 * sizeof(int)) == ctoSuccess);
    test_arguments(out);
    test_variables();
    test_shared_memory(out);
    test_occupancy();
    test_refusals(out);
    test_assert_lasts_until_reset();
    return check_finish();
}

#include "kernels.cl"
CTO_KERNEL(fill, (int *, char, Window, bool), fill<true>);
CTO_KERNEL(count, (), count);
CTO_KERNEL(reverse, (int *, int), reverse);
CTO_KERNEL(require_small, (int), require_small);
CTO_KERNEL(one_more_parameter, (int *), one_more_parameter);
CTO_MISSING_KERNEL(refused, "it was not migrated", (int), refused);
CTO_VARIABLE(taps, taps);
CTO_VARIABLE(counter, counter);
