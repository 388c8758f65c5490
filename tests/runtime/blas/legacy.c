/* The interface without handles, as C sees it: a result by value, and a kept failure. */
#include "require.h"

#include <cutover/blas_legacy.h>

int main(void) {
    const float values[] = {1, -5, 3, 2};
    float *x;
    REQUIRE_SUCCESS(ctoblasInit());
    REQUIRE_SUCCESS(ctoblasAlloc(4, sizeof *x, (void **)&x));
    REQUIRE_SUCCESS(ctoblasSetVector(4, sizeof *x, values, 1, x, 1));
    ctoblasStrmv('?', 'n', 'n', 2, x, 2, x, 1);
    REQUIRE_EQUAL(ctoblasIsamax(4, x, 1), 2);
    REQUIRE_EQUAL(ctoblasGetError(), CTOBLAS_STATUS_INVALID_VALUE);
    REQUIRE_SUCCESS(ctoblasGetError());
    REQUIRE_SUCCESS(ctoblasFree(x));
    REQUIRE_SUCCESS(ctoblasShutdown());
}
