// A kernel file with a header and templates, written by hand.
#include "check.h"

#include <cutover/runtime.h>

static int offset;

template <typename T, int COUNT> static void apply(T *values) {
    CTO_RUN_KERNEL((apply<T, COUNT>), values);
}

template <typename T, int COUNT> static bool gives(T first, T second) {
    T values[2] = {3, 4}, *on_device;
    CHECK(ctoMalloc(&on_device, sizeof values) == ctoSuccess);
    CHECK(ctoMemcpy(on_device, values, sizeof values, ctoMemcpyDefault) == ctoSuccess);
    CTO_LAUNCH((apply<T, COUNT>), 1, 1)(on_device);
    CHECK(ctoMemcpy(values, on_device, sizeof values, ctoMemcpyDefault) == ctoSuccess);
    CHECK(ctoFree(on_device) == ctoSuccess);
    return values[0] == first && values[1] == second;
}

int main() {
    const int hundred = 100;
    CHECK(ctoMemcpyToSymbol(offset, &hundred, sizeof hundred) == ctoSuccess);
    CHECK((gives<float, 2>(6, 8)));
    CHECK((gives<int, 2>(106, 108)));
    CHECK((gives<int, 1>(sizeof "apply_once", 4)));
    return check_finish();
}

#include "templates.cl"
CTO_KERNEL(apply_float, (float *), apply<float, 2>);
CTO_KERNEL(apply_twice, (int *), apply<int, 2>);
CTO_KERNEL(apply_once, (int *), apply<int, 1>);
CTO_VARIABLE(offset, offset);
