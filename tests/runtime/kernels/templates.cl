// clang-format off
#include "../kernels/shared/steps.clh"
#include "shared/steps.clh"
#ifdef CTO_EMBED_KERNELS
CTO_EMBED_KERNELS(1)
#else

struct cto_variables {
    int offset;
};

CTO_INSTANCE(twice_int, twice, int, __private)

CTO_TEMPLATE(apply, T, COUNT)
__kernel void apply(__global T *values, __global struct cto_variables *cto_variables) {
    for (int i = 0; i < COUNT; i++) {
#if T == float
        values[i] = twice_##T(values + i);
#elif COUNT > 1
        const T value = values[i];
        values[i] = add_offset(twice_##T(&value), cto_variables);
#else
        values[i] = sizeof CTO_STRING(apply);
#endif
    }
}
CTO_END_TEMPLATE
CTO_INSTANCE(apply_float, apply, float, 2)
CTO_INSTANCE(apply_twice, apply, int, 2)
CTO_INSTANCE(apply_once, apply, int, 1)

#endif
