// Code whose meaning a simpler form in the kernel file could change.
#include "both_sides.h"

struct Buffers {
    int *front, one[2], two[2];
    BOTH int &operator[](int i) { return front[i]; }
    BOTH int flip() {
        front = front == one ? two : one;
        return 1;
    }
};

// An accessor reads its object after its arguments have changed it.
BOTH void accessors(Log &log, int seed) {
    Buffers buffers{nullptr, {1, 2 + seed}, {30, 40}};
    buffers.front = buffers.one;
    const int flipped = buffers[buffers.flip()];
    buffers[buffers.flip()] = 77;
    const int assigned = buffers[(buffers.front = buffers.two, 0)];
    log << flipped << assigned << buffers.one[1] << buffers.two[1];
}

#define SCALED (start * 2)
struct Pair {
    float first, second;
};
BOTH constexpr Pair mirrored(float x) { return {x, -x}; }
namespace up {
constexpr float start = 0.0f;
BOTH float scaled() { return SCALED; }
} // namespace up
namespace down {
constexpr float start = -0.0f;
BOTH float scaled() { return SCALED; }
} // namespace down

BOTH void zeros(Log &log, int) {
    constexpr Pair pair = mirrored(0);
    log << (1 / up::scaled() > 0) << (1 / down::scaled() > 0) << (1 / pair.second > 0);
}

// 32 bits of a wider type are promoted to int or unsigned.
BOTH void promotions(Log &log, int seed) {
    struct {
        long low : 32;
        unsigned long high : 32;
    } halves{-8 - seed, 8};
    halves.low /= 2u;
    halves.high /= -2;
    log << halves.low << halves.high;
}

// Tables of bit-fields take statements to fill. A later macro hides the name of a constant.
struct Opcode {
    unsigned code : 6;
    int offset : 9;
    const char *name;
};
constexpr int LAST = 2;
BOTH void tables(Log &log, int seed) {
    static constexpr Opcode plain[] = {{1, -2, "add"}, {33, 255, "sub"}, {63, -256, "mul"}};
    static constexpr Opcode rows[2][3] = {{{4, 5}}, {{6, 7}, {8, -9}}};
    log << plain[seed].code << plain[LAST - seed].offset << rows[seed & 1][seed].offset;
    log << plain[seed].name[1];
}
#define LAST 7

// Two instances of a struct share one body, and each has assertions of its layout.
template <class T> struct Sample {
    char tag;
    T low;
    T middle;
    T high;
    short count;
    int index;
};
__global__ void add(Sample<int> narrow, Sample<double> wide, int *sum) {
    *sum = narrow.high + (int)wide.high + wide.index;
}

int main() {
    CHECK(accessors);
    CHECK(zeros);
    CHECK(promotions);
    CHECK(tables);
    int sum = 0, *on_device;
    cudaMalloc(&on_device, sizeof sum);
    add<<<1, 1>>>({0, 0, 0, 100}, {0, 0, 0, 20, 0, 3}, on_device);
    cudaMemcpy(&sum, on_device, sizeof sum, cudaMemcpyDeviceToHost);
    printf("%d\n", sum);
}
