// An fp32 matmul on tensor cores needs scratch memory. It still runs when the device has none, and
// so does its replay from a graph. A pedantic one stays off the tensor cores.
#include "require.h"

#include <cutover/blas.h>
#include <cutover/blasLt_extensions.h>
#include <cutover/runtime.h>
#include <stdio.h>
#include <string.h>

#include "core/device.h"

enum { SIDE = 1024, MAX_BLOCKS = 256 };

static float host[SIDE * SIDE], *a, *d;

static void multiply(ctoblasHandle_t handle) {
    const float one = 1, zero = 0;
    REQUIRE_SUCCESS(ctoblasSgemm(handle, CTOBLAS_OP_N, CTOBLAS_OP_N, SIDE, SIDE, SIDE, &one, a,
                                 SIDE, a, SIDE, &zero, d, SIDE));
}

// A is zero but for a diagonal of `value`.
static void set_diagonal(float value) {
    for (int i = 0; i < SIDE * SIDE; i++)
        host[i] = i % (SIDE + 1) ? 0 : value;
    REQUIRE_SUCCESS(ctoMemcpy(a, host, sizeof host, ctoMemcpyHostToDevice));
}

static void require_diagonal(float value) {
    REQUIRE_SUCCESS(ctoMemcpy(host, d, sizeof host, ctoMemcpyDeviceToHost));
    for (int i = 0; i < SIDE * SIDE; i++)
        REQUIRE(host[i] == (i % (SIDE + 1) ? 0 : value));
}

static bool took_thirds(void) { return strcmp(ctoblasLtGetLastMatmulPath(), "bf16x6") == 0; }

int main(void) {
    const struct cto_device *device;
    REQUIRE_SUCCESS(cto_device_get(&device));
    if (device->compute_major != 9) {
        puts("skipped: it needs a Hopper GPU");
        return 77;
    }
    ctoblasHandle_t handle;
    ctoStream_t stream;
    REQUIRE_SUCCESS(ctoblasCreate(&handle));
    REQUIRE_SUCCESS(ctoStreamCreate(&stream));
    REQUIRE_SUCCESS(ctoblasSetStream(handle, stream));
    REQUIRE_SUCCESS(ctoMalloc((void **)&a, sizeof host));
    REQUIRE_SUCCESS(ctoMalloc((void **)&d, sizeof host));

    set_diagonal(2);
    multiply(handle);
    REQUIRE(took_thirds());
    require_diagonal(4);

    ctoGraph_t graph;
    ctoGraphExec_t executable;
    REQUIRE_SUCCESS(ctoStreamBeginCapture(stream, ctoStreamCaptureModeGlobal));
    multiply(handle);
    REQUIRE_SUCCESS(ctoStreamEndCapture(stream, &graph));
    REQUIRE_SUCCESS(ctoGraphInstantiate(&executable, graph, 0));
    set_diagonal(3);
    REQUIRE_SUCCESS(ctoGraphLaunch(executable, stream));
    require_diagonal(9);

    REQUIRE_SUCCESS(ctoblasSetMathMode(handle, CTOBLAS_PEDANTIC_MATH));
    multiply(handle);
    REQUIRE(!took_thirds());
    REQUIRE_SUCCESS(ctoblasSetMathMode(handle, CTOBLAS_DEFAULT_MATH));

    // What is left is too little for the thirds, but enough to load a kernel.
    void *blocks[MAX_BLOCKS];
    int count = 0;
    for (size_t size = device->global_memory; size >= 8 << 20 && count < MAX_BLOCKS;)
        if (ctoMalloc(&blocks[count], size) == ctoSuccess)
            count++;
        else
            size /= 2;
    ctoGetLastError();
    set_diagonal(4);
    multiply(handle);
    REQUIRE(!took_thirds());
    REQUIRE_SUCCESS(ctoGetLastError());
    require_diagonal(16);
    set_diagonal(5);
    REQUIRE_SUCCESS(ctoGraphLaunch(executable, stream));
    require_diagonal(25);
    while (count > 0)
        REQUIRE_SUCCESS(ctoFree(blocks[--count]));
    return 0;
}
