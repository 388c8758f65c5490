// A failure is located, and spoils only the kernels that reach it.
// RUN: %refused %s 2>&1 | %diagnostics
// RUN: %show %t/refusals.cl | FileCheck %s --implicit-check-not=__kernel

// DIAG: refusals.cu:[[#@LINE+1]]:41: error: kernels cannot use a case range of more than 256{{.*}} [device-unsupported]
__device__ int rank(int n) { switch (n) case 1 ... 999: return 1; return 0; }
// DIAG: refusals.cu:[[#@LINE+1]]:17: note: kernel 'ranked' was not migrated{{.*}} [kernel-missing]
__global__ void ranked(int *out) { *out = rank(*out); }

// DIAG: refusals.cu:[[#@LINE+1]]:{{.*}} error: kernels cannot use a 'long double' in memory{{.*}} [device-unsupported]
__global__ void wide(long double *out) { *out = 1; }

__device__ int elsewhere(int);
// DIAG: refusals.cu:[[#@LINE+1]]:{{.*}} error: 'elsewhere' is defined in none of the files{{.*}} [device-undefined]
__global__ void linked(int *out) { *out = elsewhere(1); }

// DIAG: refusals.cu:[[#@LINE+1]]:{{.*}} error: '__builtin_return_address' has no Intrinsic rule{{.*}} [device-no-rule]
__global__ void unmapped(void **out) { *out = __builtin_return_address(0); }

// A member that kernels cannot have spoils only its own uses.
struct Mixed { long double precise; int count; };
// CHECK: __kernel void sound(
__global__ void sound(Mixed *mixed) { mixed->count++; }

struct Packed { int low : 4, high : 4; };
// DIAG: refusals.cu:[[#@LINE+1]]:{{.*}} error: kernels cannot use this expression as the target of an assignment{{.*}} [device-unsupported]
__global__ void chosen(Packed *packed, bool is_low) { (is_low ? packed->low : packed->high) = 1; }

// nvcc deduces int from each, and clang unsigned.
struct Ring { unsigned head : 3; };
template <class T> __device__ bool is_negative(const T &value) { return value < 0; }
// DIAG: refusals.cu:[[#@LINE+1]]:{{.*}} error: kernels cannot use arithmetic on a bit-field's{{.*}} [device-unsupported]
__global__ void deduced(Ring ring, int *out) { auto left = ring.head-- - 9; *out = left < 0; }
// DIAG: refusals.cu:[[#@LINE+1]]:{{.*}} error: kernels cannot use arithmetic on a bit-field's{{.*}} [device-unsupported]
__global__ void passed(Ring ring, int *out) { *out = is_negative(*out ? ring.head++ : -1); }
// DIAG: refusals.cu:[[#@LINE+1]]:{{.*}} error: kernels cannot use arithmetic on a bit-field's{{.*}} [device-unsupported]
__global__ void returned(Ring ring, int *out) { *out = [&] { return -ring.head++; }() < 0; }
// DIAG: refusals.cu:[[#@LINE+1]]:{{.*}} error: kernels cannot use arithmetic on a bit-field's{{.*}} [device-unsupported]
__global__ void captured(Ring ring, int *out) { *out = [left = ~ring.head++] { return left < 0; }(); }
// CHECK: __kernel void declared(
__global__ void declared(Ring ring, unsigned *out) { unsigned slot = ring.head++ % 4; *out = slot; }
