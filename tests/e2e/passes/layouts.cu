// Records that C would lay out otherwise, type punning, and the elements of vectors.
#include <stddef.h>

#include "report.h"

struct __attribute__((packed)) Packed { char kind; int value; short rest[3]; };
#pragma pack(push, 2)
struct Halved { char kind; long long value; };
#pragma pack(pop)
struct Spaced { char kind; alignas(32) short value; bool flag; };
struct Empty {};
struct Holder { Empty first; int value; Empty last; };
union alignas(16) Overlay { char bytes[3]; short number; };
struct Wide { double4 four; char3 three; longlong2 two; };

__global__ void passed(Packed packed, Empty, Halved halved, bool flag, Spaced spaced, Holder holder,
                       Overlay overlay, Wide wide, int (*rows)[THREADS], size_t index) {
    flag = !flag;
    int values[] = {packed.value + packed.rest[2], (int)(halved.value >> 33), spaced.value + spaced.flag,
                    holder.value, overlay.number, (int)wide.four.w + wide.three.z + (int)wide.two.y,
                    sizeof(Packed) + 100 * sizeof(Spaced), sizeof(threadIdx.x < 3) + flag};
    rows[index][threadIdx.x] = values[threadIdx.x % 8];
}

__device__ __noinline__ int overwrite(int *whole, float *real) {
    *whole = 1;
    *real = 2.0f;
    return *whole;
}

struct Halves { short low, high; };

__global__ void punning(int *in, int *out) {
    extern __shared__ char pool[];
    int t = threadIdx.x;
    ROW(0) = overwrite(in + t, (float *)in + t);
    int *words = (int *)pool;
    Halves *halves = (Halves *)pool;
    words[t] = 0x10001;
    halves[in[t] ? t : 0].high = 3;
    ROW(1) = words[t];
    float real = t;
    *(unsigned *)&real ^= 0x80000000u;
    ROW(2) = (int)real;
}

__device__ void bump(int &value) { value += 100; }

__global__ void elements(int *in, int *out) {
    __shared__ int4 quads[THREADS / 4];
    int t = threadIdx.x;
    int4 *row = (int4 *)out;
    switch (t % 4) {
    case 0: quads[t / 4].x = t; row[t / 4].x = 1; break;
    case 1: quads[t / 4].y = t; row[t / 4].y = 2; break;
    case 2: quads[t / 4].z = t; row[t / 4].z = 3; break;
    default: quads[t / 4].w = t; row[t / 4].w++;
    }
    __syncthreads();
    int4 quad = quads[t / 4];
    bump(quad.z);
    ROW(1) = (&quad.x)[t % 4] + quad.z;
}

int main() {
    report("passed", 1, [](int *, int *out) {
        Overlay overlay;
        overlay.number = 77;
        passed<<<1, THREADS>>>({1, 20, {3, 4, 500}}, {}, {2, 9LL << 33}, false, {3, 40, true},
                               {{}, 55, {}}, overlay, {{1, 2, 3, 4}, {5, 6, 7}, {8, 900}},
                               (int (*)[THREADS])out, 0);
    });
    REPORT(punning, 3);
    REPORT(elements, 2);
}
