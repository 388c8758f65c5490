// The functions that CUDA adds to the host's mathematics, checked against what defines them, and
// the ways in which they must live beside a program's own names.
#include <cutover/math.h>
#include <cutover/vector_types.h>

#include <algorithm>

using namespace std;

// A program's own definition wins, as it would where nvcc is not the compiler.
static float rcbrtf(float) { return 42; }

static_assert(is_same<decltype(min(1u, 2)), unsigned>::value, "");
static_assert(is_same<decltype(max(1.0f, 2.0)), double>::value, "");
static_assert(is_same<decltype(rsqrt(1.0f)), float>::value, "");
static_assert(is_same<decltype(rsqrt(1)), double>::value, "");
static_assert(is_same<decltype(min<float>(1, 2)), const float &>::value, "");
static_assert(sizeof(float3) == 12 && alignof(float3) == 4 && alignof(double4) == 16, "");
static_assert(alignof(short4) == 8 && alignof(char2) == 2 && alignof(double4_32a) == 32, "");
static_assert(dim3(3).z == 1, "");

static int failures;

static void expect(const char *what, double input, long double got, long double wanted,
                   double tolerance) {
    if (!(got == wanted || fabsl(got - wanted) <= tolerance * fabsl(wanted)) && failures++ < 20)
        printf("%s(%.17g): got %.17Lg, wanted %.17Lg\n", what, input, got, wanted);
}

int main() {
    const long double pi = acosl(-1);
    for (int step = -200; step < 2600; step++) {
        double x = step / 100.0 + 0.003;
        expect("erfcx", 3 * x, erfcx(3 * x), expl((long double)(3 * x) * (3 * x)) * erfcl(3 * x),
               1e-14);
        expect("erfcinv", x, erfcinv((double)erfcl(x)), x, 1e-13);
        expect("erfinv", x / 20, erfinv((double)erfl(x / 20)), x / 20, 1e-14);
        expect("normcdfinv", -x, normcdfinv(normcdf(-x)), -x, 1e-13);
        expect("sinpi", x, sinpi(x), sinl(pi * x), 1e-14);
        expect("cospi", x, cospi(x), cosl(pi * x), 1e-14);
    }
    expect("sinpi", 1e6, sinpi(1e6), 0, 0);
    expect("erfinv", -1, erfinv(-1.0), -HUGE_VALL, 0);
    expect("erfinv", 2, isnan(erfinv(2.0)), 1, 0);
    expect("min", NAN, min(NAN, 2.0f), 2, 0);
    expect("abs", -0.5, abs(-0.5f), 0.5, 0);
    expect("rcbrtf", 8, rcbrtf(8), 42, 0);
    return failures != 0;
}
