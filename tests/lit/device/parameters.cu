// Parameters that OpenCL refuses get a stand-in of the same bytes.
// RUN: %migrate %s %quietly
// RUN: %show %t/parameters.cl | FileCheck %s
// RUN: grep -F 'CTO_ASSERT_SAME(View, 8, __builtin_offsetof(View, is_last)' %t/generated/parameters.checks.clh
// RUN: grep '@kernel take .* CTO_STORED_POINTERS' %t/generated/parameters.twin.cl

struct View { int *data; bool is_last; };
struct Counter { int count; };

// CHECK: CTO_LAUNCH_BOUNDS(128, 2)
// CHECK-NEXT: void take(View_bytes view_argument, uchar flag, ulong size, __global void *rows_argument,
// CHECK-NEXT: Counter counter_argument) {
// CHECK-NEXT: View view = *(View *)&view_argument;
// CHECK-NEXT: __global int *__global *rows = (__global int *__global *)rows_argument;
// CHECK-NEXT: Counter counter = counter_argument;
__global__ void __launch_bounds__(128, 2) take(View view, bool flag, size_t size, int **rows, Counter counter) {
    rows[size][counter.count++] = flag && view.is_last ? *view.data : 0;
}
