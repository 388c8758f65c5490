// Macros that are, and are not, whole expressions where they are used. Each pair is the device's
// result and the host's.
#include <cstdio>
#define N 2 + 3
#define W (N)
#define ALIAS W
#define NEG -1
#define SQ(x) x *x
#define SQ2(x) ((x) * (x))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(x, a, b) MIN(MAX(x, a), b)
#define CLAMP2(x, a, b) (MIN(MAX(x, a), b))
#define TID threadIdx.x + 1
#define AT(i) o[(i) * W]
#define CAST (float)1
#define ZERO() 0
#define BIG 1 << 4
#define STEP(v)         \
    do {                \
        v += MAX(v, 2); \
    } while (0)
template <class T> __host__ __device__ int f(T *o, int t) {
    int a = N;
    int b = N * 2;
    int c = ALIAS * NEG;
    int d = SQ(t + 1);
    int e = SQ2(t + 1);
    int g = CLAMP(t, N, 9) + CLAMP2(t, 1, W);
    AT(0) = MAX(MIN(t, 3), SQ2(NEG));
    float h = CAST / 2;
    STEP(a);
    int z = BIG;
    return a + b * 3 + c * 5 + d * 7 + e * 11 + g * 13 + AT(ZERO()) + h * 4 + z + (BIG + 1) + SQ(t);
}
__global__ void k(int *o) {
    int t = TID;
    o[1] = f(o, t + 2);
    float s[1];
    o[2] = f(s, TID * 2);
}
int main() {
    int *d, h[3], r[1];
    float s[1];
    cudaMalloc(&d, 12);
    k<<<1, 1>>>(d);
    cudaMemcpy(h, d, 12, cudaMemcpyDeviceToHost);
    printf("%d %d %d %d\n", h[1], f(r, 3), h[2], f(s, 2));
}
