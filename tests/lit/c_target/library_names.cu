// CUDA's classifying functions have names that glibc declares too.
// RUN: env CUTOVER_FLAGS='--target c' cutover-nvcc -c %s -o %t.o
__global__ void classify(int *out, float x, double y) {
    out[0] = __isnanf(x) + __isinff(x) + __finitef(x) + __signbitf(x);
    out[1] = __isnan(y) + __isinf(y) + __finite(y) + __signbit(y);
}
