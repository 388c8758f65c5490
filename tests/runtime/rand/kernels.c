/* The kernels against the host's generator, over draws that start and end inside a round of the
 * lanes. A CPU also runs those that a GPU would choose. */
#include "libraries/rand/generator.h"
#include "require.h"

enum { MOST = 5 * 81920 + 122, ROUTINES = 8 };

static union numbers {
    unsigned bits[MOST];
    float floats[MOST];
    double doubles[MOST];
} expected, got;

static ctorandStatus_t generate(ctorandGenerator_t generator, int routine, union numbers *output,
                                size_t count) {
    switch (routine) {
    case 0: return ctorandGenerateNormal(generator, output->floats, count, 1, 0.5f);
    case 1: return ctorandGenerateLogNormal(generator, output->floats, count, 1, 0.5f);
    case 2: return ctorandGenerateUniform(generator, output->floats, count);
    case 3: return ctorandGenerateNormalDouble(generator, output->doubles, count, 1, 0.5);
    case 4: return ctorandGenerateLogNormalDouble(generator, output->doubles, count, 1, 0.5);
    case 5: return ctorandGenerateUniformDouble(generator, output->doubles, count);
    case 6: return ctorandGenerate(generator, output->bits, count);
    default: return ctorandGeneratePoisson(generator, output->bits, count, 7.5);
    }
}

static void compare(int routine, size_t count) {
    const double tolerance = routine % 3 == 2 ? 0 : routine < 3 ? 2e-6 : 1e-14;
    for (size_t i = 0; i < count; i++) {
        const double x = routine < 3 ? expected.floats[i] : expected.doubles[i];
        const double y = routine < 3 ? got.floats[i] : got.doubles[i];
        REQUIRE(routine >= 6 ? got.bits[i] == expected.bits[i]
                             : fabs(x - y) <= tolerance * (1 + fabs(x)));
    }
}

static void check(ctorandRngType_t type, int routines, bool takes_runs) {
    ctorandGenerator_t host, device;
    union numbers *output;
    REQUIRE_SUCCESS(ctoMalloc((void **)&output, sizeof got));
    REQUIRE_SUCCESS(ctorandCreateGeneratorHost(&host, type));
    REQUIRE_SUCCESS(ctorandCreateGenerator(&device, type));
    for (int i = 0; i < 2; i++) {
        REQUIRE_SUCCESS(ctorandSetPseudoRandomGeneratorSeed(i ? host : device, 77));
        REQUIRE_SUCCESS(ctorandSetGeneratorOffset(i ? host : device, 1000003));
    }
    REQUIRE_SUCCESS(ctorandGenerateSeeds(device));
    device->takes_runs = takes_runs;
    for (int i = 0; i < 2 * routines; i++) {
        const size_t count = i % 2 ? MOST : 1002;
        REQUIRE_SUCCESS(generate(device, i / 2, output, count));
        REQUIRE_SUCCESS(ctoMemcpy(&got, output, sizeof got, ctoMemcpyDeviceToHost));
        REQUIRE_SUCCESS(generate(host, i / 2, &expected, count));
        compare(i / 2, count);
    }
    REQUIRE_SUCCESS(ctoFree(output));
    REQUIRE_SUCCESS(ctorandDestroyGenerator(host));
    REQUIRE_SUCCESS(ctorandDestroyGenerator(device));
}

int main(void) {
    const bool is_all = getenv("CUTOVER_TEST_ALL");
    check(CTORAND_RNG_PSEUDO_XORWOW, is_all ? ROUTINES : 1, false);
    if (!is_all)
        return 0;
    check(CTORAND_RNG_PSEUDO_PHILOX4_32_10, ROUTINES, false);
    check(CTORAND_RNG_PSEUDO_MRG32K3A, ROUTINES, false);
    check(CTORAND_RNG_PSEUDO_MRG32K3A, ROUTINES, true);
    return 0;
}
