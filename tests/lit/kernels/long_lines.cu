// A long tie wraps between its arguments, and not inside the list of types.
// RUN: %migrate %s %quietly
// RUN: %show %t/long_lines.cpp | FileCheck %s

// CHECK:      CTO_KERNEL(normalize_rows_of_the_batch,
// CHECK-NEXT: (float *, const float *, const float *, const float *, int, int),
// CHECK-NEXT: normalize_rows_of_the_batch);
__global__ void normalize_rows_of_the_batch(float *out, const float *in, const float *mean,
                                            const float *scale, int rows, int columns) {}
