// The loop of a statement expression runs ahead of the full expression, so nothing may be due first.
// RUN: %refused %s 2>&1 | %diagnostics
// RUN: %show %t/statement_order.cl | FileCheck %s --implicit-check-not=__kernel
#define SUM_TO(n) ({ int sum = 0; for (int i = 0; i <= (n); i++) sum += i; sum; })
__device__ int combine(int a, int b) { return 100 * a + b; }

// DIAG: :[[#@LINE+1]]:{{.*}} error: {{.*}}statement expression with a loop{{.*}} [device-unsupported]
__global__ void listed(int *out, int k) { int pair[] = {k++, SUM_TO(k)}; *out = pair[1]; }
// DIAG: :[[#@LINE+1]]:{{.*}} error: {{.*}}statement expression with a loop{{.*}} [device-unsupported]
__global__ void passed(int *out, int k) { *out = combine(k++, SUM_TO(k)); }
// DIAG: :[[#@LINE+1]]:{{.*}} error: {{.*}}statement expression with a loop{{.*}} [device-unsupported]
__global__ void repeated(int *out) { while (SUM_TO(*out) < 9) ++*out; }
// DIAG: :[[#@LINE+1]]:{{.*}} error: {{.*}}statement expression with a loop{{.*}} [device-unsupported]
__global__ void shifted(int *out, int k) { *out = k++ << SUM_TO(k); }
struct Stream { __device__ Stream &put(int); };
__device__ Stream &Stream::put(int) { return *this; }
// DIAG: :[[#@LINE+1]]:{{.*}} error: {{.*}}statement expression with a loop{{.*}} [device-unsupported]
__global__ void chained(Stream *out, int k) { out->put(k++).put(SUM_TO(k)); }

// CHECK: __kernel void unordered(
__global__ void unordered(int *out, int k) { *out = combine(k, SUM_TO(k)); }
