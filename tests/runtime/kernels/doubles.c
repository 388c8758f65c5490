/* Which kernels a device without fp64 must refuse. */
#include "core/kernels/opencl/doubles.h"
#include "check.h"

#include <stdlib.h>

static bool computes_in_double(const char *text) {
    struct cto_outline outline;
    CHECK(cto_outline_read(&outline, text));
    const bool answer = cto_computes_in_double(&outline);
    free(outline.definitions);
    return answer;
}

int main(void) {
    CHECK(computes_in_double("float f(float x) { return (double)x / 3; }"));
    CHECK(computes_in_double("float f(float x) { return x * 0.1; }"));
    CHECK(computes_in_double("float f(float x) { return x * .5; }"));
    CHECK(computes_in_double("float f(float x) { return x + 1e-9; }"));
    CHECK(computes_in_double("float f(float x) { return x * 0x1p-3; }"));
    CHECK(computes_in_double("#define PI 3.14\nfloat f(float x) { return x * PI; }"));
    CHECK(!computes_in_double("float f(float x) { return x * 0.1f + 1e-9F + 0x1.8p3f; }"));
    CHECK(!computes_in_double("int f(int2 v[]) { return v[0].x + 0xe5 + 10u; } /* 0.5 */"));
    CHECK(!computes_in_double("void f(void) { printf(\"%.2f 1.5\", 1.f); }"));
    CHECK(
        !computes_in_double("struct s { double d; int i; };\nint f(struct s *p) { return p->i; }"));
    return check_finish();
}
