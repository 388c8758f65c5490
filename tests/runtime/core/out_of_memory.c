/* When the device is full, calls say so and change nothing, and work goes on once there is room. */
#include "core/device.h"
#include "require.h"

#include <cutover/blas.h>
#include <cutover/runtime_api.h>

enum { ORDER = 1024, MAX_BLOCKS = 256, SMALLEST_BLOCK = 1 << 20 };

static void *blocks[MAX_BLOCKS];
static size_t block_count;

/* Leaves less than SMALLEST_BLOCK free. */
static void fill_device(size_t total) {
    for (size_t size = total / 8; size >= SMALLEST_BLOCK / 2; size /= 2) {
        ctoError_t status;
        while ((status = ctoMalloc(&blocks[block_count], size)) == ctoSuccess)
            REQUIRE(++block_count < MAX_BLOCKS);
        REQUIRE_EQUAL(status, ctoErrorMemoryAllocation);
        REQUIRE(!blocks[block_count]);
    }
    REQUIRE_EQUAL(ctoGetLastError(), ctoErrorMemoryAllocation);
    REQUIRE_SUCCESS(ctoGetLastError());
}

/* No library has this routine, so it takes scratch memory, of more than SMALLEST_BLOCK. */
static ctoblasStatus_t multiply(ctoblasHandle_t handle, const float *zeros, float *result) {
    return ctoblasSsyrkx(handle, CTOBLAS_FILL_MODE_LOWER, CTOBLAS_OP_N, ORDER, 2, &(float){1},
                         zeros, ORDER, zeros, ORDER, &(float){2}, result, ORDER);
}

static float first_of(const float *on_device) {
    float value;
    REQUIRE_SUCCESS(ctoMemcpy(&value, on_device, sizeof value, ctoMemcpyDeviceToHost));
    return value;
}

int main(void) {
    const struct cto_device *device;
    REQUIRE_SUCCESS(cto_device_get(&device));
    /* Filling the real device starves whatever else runs on it. */
    if (device->is_cpu || !getenv("CUTOVER_TEST_ALL"))
        ((struct cto_device *)device)->global_memory = 64 << 20;

    ctoblasHandle_t handle;
    float *zeros, *result;
    void *more;
    REQUIRE_SUCCESS(ctoblasCreate(&handle));
    REQUIRE_SUCCESS(ctoMalloc((void **)&zeros, sizeof(float[2][ORDER])));
    REQUIRE_SUCCESS(ctoMalloc((void **)&result, sizeof(float[ORDER][ORDER])));
    REQUIRE_SUCCESS(ctoMemset(zeros, 0, sizeof(float[2][ORDER])));
    REQUIRE_SUCCESS(ctoMemcpy(result, &(float){3}, sizeof(float), ctoMemcpyHostToDevice));

    fill_device(device->global_memory);
    REQUIRE_EQUAL(ctoMallocAsync(&more, (size_t)4 * SMALLEST_BLOCK, NULL),
                  ctoErrorMemoryAllocation);
    REQUIRE_EQUAL(multiply(handle, zeros, result), CTOBLAS_STATUS_ALLOC_FAILED);
    REQUIRE(first_of(result) == 3);

    /* What lies idle in the pool counts as free. */
    REQUIRE_SUCCESS(ctoFreeAsync(blocks[0], NULL));
    REQUIRE_SUCCESS(ctoMalloc(&blocks[0], device->global_memory / 8));

    while (block_count > 0)
        REQUIRE_SUCCESS(ctoFree(blocks[--block_count]));
    REQUIRE_SUCCESS(multiply(handle, zeros, result));
    REQUIRE(first_of(result) == 6);
    REQUIRE_SUCCESS(ctoFree(zeros));
    REQUIRE_SUCCESS(ctoFree(result));
    REQUIRE_SUCCESS(ctoblasDestroy(handle));
}
