// printf is narrowed to what OpenCL's takes. One call that needs more sends all through the host.
// RUN: %migrate %s -DWIDTH=3 %quietly
// RUN: %show %t/formats.cl | FileCheck %s
// RUN: rm -r %t && %migrate %s -DWIDTH=width %quietly
// RUN: %show %t/formats.cl | FileCheck %s --check-prefix=CHECK-HOST
#include <stdio.h>

// CHECK: printf("%ld %lu %f %le %4d %s\n", wide, sizeof(int), real, real * 0.1, 7, "text");
// CHECK-HOST: cto_printf(cto_output, 8,
__global__ void report(long long wide, float real) {
    printf("%lld %zu %f %e %*d %s\n", wide, sizeof(int), real, real * 0.1, 4, 7, "text");
}

// CHECK-HOST: cto_printf(cto_output, 3, (cto_arguments){cto_argument("%*d"), cto_argument(width),
__global__ void padded(int width) { printf("%*d", WIDTH, 1); }
