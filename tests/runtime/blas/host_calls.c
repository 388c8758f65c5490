/* The calls that run no kernel: the Ex forms of rotg and rotmg, and the logger. */
#include "core/support.h"

#include <cutover/blas.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

static ctoblasHandle_t handle;
static char messages[512];

static void collect(const char *message) {
    size_t used = strlen(messages);
    snprintf(messages + used, sizeof messages - used, "%s", message);
}

static ctoblasStatus_t rotg_in(ctoDataType type, ctoDataType execution_type, double values[4]) {
    return ctoblasRotgEx(handle, &values[0], &values[1], type, &values[2], &values[3], type,
                         execution_type);
}

static void test_rotations(void) {
    double values[4] = {4, 3};
    REQUIRE(rotg_in(CTO_R_64F, CTO_R_32F, values) == CTOBLAS_STATUS_NOT_SUPPORTED);
    REQUIRE(rotg_in(CTO_R_16F, CTO_R_16F, values) == CTOBLAS_STATUS_NOT_SUPPORTED);
    REQUIRE(values[0] == 4 && values[1] == 3);
    REQUIRE_SUCCESS(rotg_in(CTO_R_64F, CTO_R_64F, values));
    REQUIRE(values[0] == 5 && fabs(values[2] - 0.8) < 1e-15 && fabs(values[3] - 0.6) < 1e-15);

    const ctoDataType f = CTO_R_32F;
    float d1 = 5, d2 = 5, x = 2, y = 1, h[5] = {9, 9, 9, 9, 9};
    REQUIRE_SUCCESS(ctoblasRotmgEx(handle, &d1, f, &d2, f, &x, f, &y, f, h, f, f));
    REQUIRE(d1 == 4 && d2 == 4 && x == 2.5f && h[0] == 0 && h[2] == -0.5f && h[3] == 0.5f);
}

static void test_logger(void) {
    char path[] = "/tmp/cutover-blas-log-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "r");
    REQUIRE(file);
    ctoblasLogCallback callback;
    REQUIRE_SUCCESS(ctoblasSetLoggerCallback(collect));
    REQUIRE_SUCCESS(ctoblasGetLoggerCallback(&callback));
    REQUIRE(callback == collect);
    REQUIRE(ctoblasLoggerConfigure(1, 0, 0, "/") == CTOBLAS_STATUS_INVALID_VALUE);
    for (int is_on = 1; is_on >= 0; is_on--) {
        REQUIRE_SUCCESS(ctoblasLoggerConfigure(is_on, 0, 0, path));
        REQUIRE(ctoblasSrotg(handle, NULL, NULL, NULL, NULL) == CTOBLAS_STATUS_INVALID_VALUE);
    }
    char text[sizeof messages] = "";
    REQUIRE(fread(text, 1, sizeof text - 1, file) > 0);
    REQUIRE(fclose(file) == 0 && unlink(path) == 0);
    REQUIRE(strcmp(text, "ctoblasSrotg: called\nctoblasSrotg: a scalar's pointer is null\n") == 0);
    REQUIRE(strcmp(text, messages) == 0);
}

int main(void) {
    REQUIRE_SUCCESS(ctoblasCreate(&handle));
    test_rotations();
    test_logger();
    REQUIRE_SUCCESS(ctoblasDestroy(handle));
}
