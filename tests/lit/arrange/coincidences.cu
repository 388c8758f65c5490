// What depends on a parameter, but is the same in every instance so far, is shown to whoever adds one.
// RUN: %migrate %s && %show %t/coincidences.cl | FileCheck %s
#include <type_traits>

template <int N> __device__ int inner(int x) { return x * N; }
template <int N> struct Traits { static constexpr bool is_large = N > 64; };
__host__ __device__ constexpr int rounded(int n) { return n > 4 ? 8 : 4; }

// CHECK:      CTO_TEMPLATE(tile, T, N_VALUE, STEP)
// CHECK:      enum { step = STEP }; // rounded(groups)
// CHECK:      = inner_0(out[1]) + step; // inner<N / 64>
// CHECK:      = false; // is_same<T, double>
// CHECK:      // No instance has the code for when this holds: groups > 1
// CHECK:      // No instance has the code for when this holds: Traits<N>::is_large
// CHECK:      #if N_VALUE > 100
// CHECK-NEXT: #error
// CHECK:      #if T != int && T != float
// CHECK-NEXT: #error
// CHECK:      #if N_VALUE != 16 && N_VALUE != 32
// CHECK-NEXT: #error
template <class T, int N> __global__ void tile(T *out) {
    constexpr int groups = N / 64;
    constexpr int step = rounded(groups);
    out[0] = inner<N / 64>(out[1]) + step;
    out[2] = std::is_same<T, double>::value;
    if constexpr (groups > 1)
        out[3] = 1;
    out[4] = groups;
    if constexpr (Traits<N>::is_large)
        out[5] = 1;
    out[6] = 0;
    if constexpr (N > 100) out[7] = 1; else out[7] = N;
}

template __global__ void tile<int, 16>(int *);
template __global__ void tile<float, 32>(float *);
