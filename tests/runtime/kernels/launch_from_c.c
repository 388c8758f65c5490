/* The C form of the stub macros, and a file of which only some kernels build. */
#include "check.h"

#include <cutover/kernels.h>

static void sound(int *restrict out) { CTO_RUN_KERNEL(sound, out); }
static void broken(int *const out) { CTO_RUN_KERNEL(broken, out); }
static void absent(void) { CTO_RUN_KERNEL(absent); }

int main(void) {
    int *out, value = 0;
    CHECK(ctoMalloc((void **)&out, sizeof value) == ctoSuccess);

    CTO_LAUNCH(broken, 1, 1)(out);
    CHECK(ctoGetLastError() == ctoErrorInvalidKernelImage);
    CTO_LAUNCH(absent, 1, 1)();
    CHECK(ctoGetLastError() == ctoErrorInvalidDeviceFunction);

    dim3 grid = {1, 1, 1};
    CTO_LAUNCH(sound, grid, 1, 0, NULL)(out);
    CHECK(ctoGetLastError() == ctoSuccess);
    CHECK(ctoMemcpy(&value, out, sizeof value, ctoMemcpyDeviceToHost) == ctoSuccess);
    CHECK(value == 7 + sizeof "broken_helper() {");
    return check_finish();
}

#include "partly_broken.cl"
CTO_KERNEL(sound, (int *), sound);
CTO_KERNEL(broken, (int *), broken);
CTO_KERNEL(absent, (void), absent);
