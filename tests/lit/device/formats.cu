// printf is narrowed to what OpenCL's takes. A kernel that needs more is refused, and spoils no other.
// RUN: %refused %s 2>&1 | %diagnostics
// RUN: %show %t/formats.cl | FileCheck %s --implicit-check-not=padded
#include <stdio.h>

// CHECK: printf("%ld %lu %f %le %4d %s ", wide, sizeof(int), real, real * 0.1, 7, "text");
// CHECK-NEXT: cto_print_string(name, -8, -1);
// CHECK-NEXT: printf("\n");
__global__ void report(long long wide, float real, const char *name) {
    printf("%lld %zu %f %e %*d %s %-8s\n", wide, sizeof(int), real, real * 0.1, 4, 7, "text", name);
}

// DIAG: formats.cu:[[@LINE+1]]:{{.*}} error: {{.*}} [unsupported-printf]
__global__ void padded(int width) { printf("%*d", width, 1); }
