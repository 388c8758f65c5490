// nvcc promotes a narrow bit-field's `x++` to int, and clang does not.
// RUN: %refused %s 2>&1 | FileCheck %s
struct Ring { unsigned head : 3; unsigned long long tail : 5; int plain; };
template <class T> struct Same { static constexpr bool is_signed = T(-1) < 0; };

// CHECK: bit_field_types.cu:[[#@LINE+1]]:{{.*}} error: a bit-field's 'x++' or 'x--' in sizeof or decltype
__global__ void typed(Ring ring, int *out) { *out = Same<decltype(ring.head++ + 1)>::is_signed; }
// CHECK: bit_field_types.cu:[[#@LINE+1]]:{{.*}} error: a bit-field's 'x++' or 'x--' in sizeof or decltype
__global__ void sized(Ring ring, int *out) { *out = sizeof((ring.tail)-- * 2); }
// CHECK-NOT: bit_field_types.cu:[[#@LINE+1]]:
__global__ void ordinary(Ring ring, int *out) { *out = sizeof(ring.plain++) + sizeof(ring.head + 1); }
