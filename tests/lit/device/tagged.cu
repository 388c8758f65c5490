// Only the pointer that mixes spaces is tagged, and it is tested for those spaces alone.
// RUN: %migrate %s %quietly
// RUN: %show %t/tagged.cl | FileCheck %s --implicit-check-not=cto_is_private

// CHECK: static int load_shared_or_global_int(CTO_TAGGED int *pointer)
// CHECK-NEXT: if (cto_is_local(pointer))
// CHECK: __kernel void choose(__global int *in, int flag)
// CHECK: CTO_TAGGED int *either = flag ? (CTO_TAGGED int *)cto_tag(tile) : in;
// CHECK-NEXT: in[1] = load_shared_or_global_int(either) + tile[1];
__global__ void choose(int *in, int flag) {
    __shared__ int tile[2];
    int *either = flag ? tile : in;
    in[1] = *either + tile[1];
}
