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

// A choice that a template's argument makes needs no tag.
// CHECK: __kernel void fixed_true(
// CHECK: __local int *cells = tile;
template <bool is_shared> __global__ void fixed(int *in) {
    __shared__ int tile[2];
    int *cells = is_shared ? tile : in;
    in[1] = *cells + tile[1];
}
template __global__ void fixed<true>(int *);
