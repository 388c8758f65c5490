// What only the device runs leaves the host's file, with its comments. What both run stays.
// RUN: %migrate %s %quietly
// RUN: grep -v '^ *//' %t/device_code.cpp | FileCheck %s --implicit-check-not=gone --implicit-check-not=__CUDA_ARCH__

int first_declaration;

/* gone */
__device__ int gone_function(int x) { return x + threadIdx.x; }
extern __shared__ int gone_words[];
namespace gone_space {
template <class T> struct gone_class { __device__ T get() { return 1; } };
template <> struct gone_class<char> { __device__ char get() { return 2; } };
}

// CHECK:      struct Pair {
// CHECK-NEXT:     int a, b;
// CHECK-NEXT:     __host__ __device__ int sum() const {
// CHECK-NEXT:         return a + b;
// CHECK-NEXT:     }
// CHECK-NEXT: };
struct Pair {
    int a, b;
    __device__ int gone_method() const { return a; }
    __host__ __device__ int sum() const {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
        return gone_function(a);
#else
        return a + b;
#endif
    }
};

// CHECK: __device__ int named(int x) { CTO_DEVICE_ONLY(); }
__device__ int named(int x) { return -x; }

template <int (*F)(int)> __global__ void apply(int *out, Pair pair) { *out = F(pair.sum()); }
void run(int *out) { apply<named><<<1, 1>>>(out, Pair{1, 2}); }
