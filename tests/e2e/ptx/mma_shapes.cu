// mma.sync in each shape and format, on random operands. The first warps have operands of like size,
// and the later ones exponents ever further apart, so that the tensor cores cut their sums.
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <vector>

enum Format { kBits, kBytes, kHalves, kBfloats, kFloat, kDouble };
constexpr int kWarps = 8, kThreads = 32 * kWarps;

union Register {
    uint64_t bits;
    unsigned word;
    float single;
    double wide;
};
struct Lane {
    Register a[4], b[2], c[8];
};

#define INPUTS(kind, as) kind(l.a[0].as), kind(l.a[1].as), kind(l.a[2].as), kind(l.a[3].as), kind(l.b[0].as), kind(l.b[1].as)
#define TWO(kind, as, i) kind(l.c[i].as), kind(l.c[i + 1].as)
#define STEP(sums, factors) " " sums ", " factors ", " sums ";"
#define WORDS_2(factors) STEP("{%0, %1}", factors) : TWO("+r", word, 0) : INPUTS("r", word)
#define WORDS_4(factors) STEP("{%0, %1, %2, %3}", factors) : TWO("+r", word, 0), TWO("+r", word, 2) : INPUTS("r", word)
#define FLOATS_4(factors) STEP("{%0, %1, %2, %3}", factors) : TWO("+f", single, 0), TWO("+f", single, 2) : INPUTS("r", word)
#define FLOATS_8(factors)                                                                      \
    STEP("{%0, %1, %2, %3, %4, %5, %6, %7}", factors)                                          \
    : TWO("+f", single, 0), TWO("+f", single, 2), TWO("+f", single, 4), TWO("+f", single, 6) : INPUTS("r", word)
#define DOUBLES_2(factors) STEP("{%0, %1}", factors) : TWO("+d", wide, 0) : INPUTS("d", wide)

#define SHAPES(X) \
    X(kHalves, kHalves, kFloat, "m16n8k8.row.col.f32.f16.f16.f32", FLOATS_4, "{%4, %5}, {%8}") \
    X(kHalves, kHalves, kHalves, "m16n8k8.row.col.f16.f16.f16.f16", WORDS_2, "{%2, %3}, {%6}") \
    X(kBfloats, kBfloats, kFloat, "m16n8k8.row.col.f32.bf16.bf16.f32", FLOATS_4, "{%4, %5}, {%8}") \
    X(kFloat, kFloat, kFloat, "m16n8k4.row.col.f32.tf32.tf32.f32", FLOATS_4, "{%4, %5}, {%8}") \
    X(kHalves, kHalves, kFloat, "m16n8k16.row.col.f32.f16.f16.f32", FLOATS_4, "{%4, %5, %6, %7}, {%8, %9}") \
    X(kHalves, kHalves, kHalves, "m16n8k16.row.col.f16.f16.f16.f16", WORDS_2, "{%2, %3, %4, %5}, {%6, %7}") \
    X(kBfloats, kBfloats, kFloat, "m16n8k16.row.col.f32.bf16.bf16.f32", FLOATS_4, "{%4, %5, %6, %7}, {%8, %9}") \
    X(kFloat, kFloat, kFloat, "m16n8k8.row.col.f32.tf32.tf32.f32", FLOATS_4, "{%4, %5, %6, %7}, {%8, %9}") \
    X(kBits, kBits, kBits, "m8n8k16.row.col.s32.s8.s8.s32", WORDS_2, "{%2}, {%6}") \
    X(kBits, kBits, kBits, "m8n8k16.row.col.satfinite.s32.u8.s8.s32", WORDS_2, "{%2}, {%6}") \
    X(kBits, kBits, kBits, "m16n8k16.row.col.s32.s8.s8.s32", WORDS_4, "{%4, %5}, {%8}") \
    X(kBits, kBits, kBits, "m16n8k16.row.col.satfinite.s32.u8.s8.s32", WORDS_4, "{%4, %5}, {%8}") \
    X(kBits, kBits, kBits, "m16n8k32.row.col.s32.s8.s8.s32", WORDS_4, "{%4, %5, %6, %7}, {%8, %9}") \
    X(kBits, kBits, kBits, "m16n8k32.row.col.satfinite.s32.u8.s8.s32", WORDS_4, "{%4, %5, %6, %7}, {%8, %9}") \
    X(kBits, kBits, kBits, "m16n8k32.row.col.s32.u8.u8.s32", WORDS_4, "{%4, %5, %6, %7}, {%8, %9}") \
    X(kBits, kBits, kBits, "m8n8k32.row.col.s32.s4.u4.s32", WORDS_2, "{%2}, {%6}") \
    X(kBits, kBits, kBits, "m16n8k64.row.col.s32.s4.s4.s32", WORDS_4, "{%4, %5, %6, %7}, {%8, %9}") \
    X(kDouble, kDouble, kDouble, "m8n8k4.row.col.f64.f64.f64.f64", DOUBLES_2, "{%2}, {%6}") \
    X(kBytes, kBytes, kFloat, "m16n8k32.row.col.f32.e4m3.e4m3.f32", FLOATS_4, "{%4, %5, %6, %7}, {%8, %9}") \
    X(kBytes, kBytes, kFloat, "m16n8k32.row.col.f32.e5m2.e4m3.f32", FLOATS_4, "{%4, %5, %6, %7}, {%8, %9}") \
    X(kHalves, kHalves, kFloat, "m8n8k4.row.col.f32.f16.f16.f32", FLOATS_8, "{%8, %9}, {%12, %13}") \
    X(kHalves, kHalves, kFloat, "m8n8k4.col.row.f32.f16.f16.f32", FLOATS_8, "{%8, %9}, {%12, %13}") \
    X(kHalves, kHalves, kHalves, "m8n8k4.row.row.f16.f16.f16.f16", WORDS_4, "{%4, %5}, {%8, %9}") \
    X(kHalves, kHalves, kHalves, "m8n8k4.col.col.f16.f16.f16.f16", WORDS_4, "{%4, %5}, {%8, %9}")

__global__ void multiply(Lane *lanes, int shape)
{
    Lane l = lanes[threadIdx.x];
    int index = 0;
#define RUN(a, b, c, name, Sums, factors) if (shape == index++) asm volatile("mma.sync.aligned." name Sums(factors));
    SHAPES(RUN)
    lanes[threadIdx.x] = l;
}

static uint64_t random_bits()
{
    static uint64_t state = 7;
    state = state * 6364136223846793005ull + 1442695040888963407ull;
    return state ^ state >> 29;
}

// One real in eight is zero.
static uint64_t real(int exponent_bits, int fraction_bits, int spread)
{
    const uint64_t bits = random_bits(), choice = random_bits() >> 20;
    const int bias = (1 << (exponent_bits - 1)) - 1, exponent = bias + 1 - int(choice / 8 % (spread + 1));
    if (choice % 8 == 0) return 0;
    return (bits >> 63 << exponent_bits | (exponent < 0 ? 0 : exponent)) << fraction_bits | (bits & ((1ull << fraction_bits) - 1));
}

static uint64_t operand(Format format, int warp)
{
    const int spread = 1 + 3 * warp;
    const uint64_t bits = random_bits();
    if (format == kBits) return warp < 6 ? unsigned(bits) : unsigned(bits % 65536) + 0x7fff8000u;
    if (format == kBytes) return bits & (warp < 4 ? 0xbfbfbfbf : 0xefefefef);
    if (format == kFloat) return real(8, 23, spread);
    if (format == kDouble) return real(11, 52, spread);
    const int exponent_bits = format == kHalves ? 5 : 8;
    const uint64_t low = real(exponent_bits, 15 - exponent_bits, spread);
    return low | real(exponent_bits, 15 - exponent_bits, spread) << 16;
}

static void check(int shape, const char *name, Format a, Format b, Format c)
{
    std::vector<Lane> lanes(kThreads);
    for (int i = 0; i < kThreads; i++) {
        for (Register &r : lanes[i].a) r.bits = operand(a, i / 32);
        for (Register &r : lanes[i].b) r.bits = operand(b, i / 32);
        for (Register &r : lanes[i].c) r.bits = operand(c, i / 32);
    }
    Lane *device;
    cudaMalloc(&device, kThreads * sizeof(Lane));
    cudaMemcpy(device, lanes.data(), kThreads * sizeof(Lane), cudaMemcpyHostToDevice);
    multiply<<<1, kThreads>>>(device, shape);
    cudaMemcpy(lanes.data(), device, kThreads * sizeof(Lane), cudaMemcpyDeviceToHost);
    cudaFree(device);
    printf("%s", name);
    for (int warp = 0; warp < kWarps; warp++) {
        uint64_t hash = 0;
        for (int i = 32 * warp; i < 32 * warp + 32; i++)
            for (const Register &r : lanes[i].c) hash = (hash * 131 + r.bits % 1000000007) % 1000000007;
        printf(" %d", int(hash));
    }
    printf("\n");
}

int main()
{
    int shape = 0;
#define CHECK(a, b, c, name, Sums, factors) check(shape++, name, a, b, c);
    SHAPES(CHECK)
    return cudaGetLastError();
}
