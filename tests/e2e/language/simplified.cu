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

int main() {
    CHECK(accessors);
    CHECK(zeros);
    CHECK(promotions);
}
