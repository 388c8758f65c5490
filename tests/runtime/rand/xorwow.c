/* The XORWOW kernel against the host generator, over draws that start and end inside a round of the
 * lanes. A CPU, which would not choose the kernel, runs it too. */
#include "rand/xorwow.h"
#include "require.h"

#include <cutover/rand_kernel.h>
#include <cutover/runtime_api.h>
#include <math.h>
#include <stdlib.h>

enum { LANES = CTO_XORWOW_LANES, SEED = 77, DRAWS = 11 * LANES + 123 };

static union {
    unsigned bits[2 * DRAWS];
    float floats[2 * DRAWS];
    double doubles[2 * DRAWS];
} expected, got;

static ctorandStatus_t draw_on_host(ctorandGenerator_t host, struct cto_distribution how,
                                    size_t count) {
    const bool is_float = how.number_size == sizeof(float);
    const float mean = (float)how.mean, stddev = (float)how.stddev;
    switch (how.shape) {
    case CTO_BITS: return ctorandGenerate(host, expected.bits, count);
    case CTO_UNIFORM:
        return is_float ? ctorandGenerateUniform(host, expected.floats, count)
                        : ctorandGenerateUniformDouble(host, expected.doubles, count);
    case CTO_NORMAL:
        return is_float ? ctorandGenerateNormal(host, expected.floats, count, mean, stddev)
                        : ctorandGenerateNormalDouble(host, expected.doubles, count, mean, stddev);
    default:
        return is_float
                   ? ctorandGenerateLogNormal(host, expected.floats, count, mean, stddev)
                   : ctorandGenerateLogNormalDouble(host, expected.doubles, count, mean, stddev);
    }
}

static void compare(struct cto_distribution how, size_t count) {
    const bool is_float = how.number_size == sizeof(float);
    const double tolerance = how.shape < CTO_NORMAL ? 0 : is_float ? 2e-6 : 1e-14;
    for (size_t i = 0; i < count; i++) {
        const double x = is_float ? expected.floats[i] : expected.doubles[i];
        const double y = is_float ? got.floats[i] : got.doubles[i];
        REQUIRE(how.shape == CTO_BITS ? got.bits[i] == expected.bits[i]
                                      : fabs(x - y) <= tolerance * (1 + fabs(x)));
    }
}

int main(void) {
    static const struct cto_distribution cases[] = {
        {CTO_NORMAL, 4, 1, 0.5},    {CTO_UNIFORM, 8, 0, 0},      {CTO_BITS, 4, 0, 0},
        {CTO_UNIFORM, 4, 0, 0},     {CTO_LOG_NORMAL, 4, 1, 0.5}, {CTO_NORMAL, 8, 1, 0.5},
        {CTO_LOG_NORMAL, 8, 1, 0.5}};
    static ctorandState lanes[LANES];
    const struct cto_device *device;
    REQUIRE_SUCCESS(cto_device_get(&device));
    struct cto_device as_gpu = *device;
    as_gpu.is_cpu = false;
    cto_xorwow_launcher *launch = cto_xorwow_launcher_for(&as_gpu);
    if (!launch) {
        puts("skipped: the device lacks fp64 or large work-groups");
        return 77;
    }

    ctorandGenerator_t host;
    struct cto_xorwow_draws draws = {0};
    REQUIRE_SUCCESS(ctorandCreateGeneratorHost(&host, CTORAND_RNG_PSEUDO_XORWOW));
    REQUIRE_SUCCESS(ctorandSetPseudoRandomGeneratorSeed(host, SEED));
    ctorand_init(SEED, 0, 0, &lanes[0]);
    for (int i = 1; i < LANES; i++) {
        lanes[i] = lanes[i - 1];
        skipahead_sequence(1, &lanes[i]);
    }
    REQUIRE_SUCCESS(ctoMalloc(&draws.lanes, sizeof lanes));
    REQUIRE_SUCCESS(ctoMalloc(&draws.output, sizeof got));
    REQUIRE_SUCCESS(ctoMemcpy(draws.lanes, lanes, sizeof lanes, ctoMemcpyHostToDevice));

    const int case_count = getenv("CUTOVER_TEST_ALL") ? sizeof cases / sizeof *cases : 1;
    for (int i = 0; i < 2 * case_count; i++) {
        draws.distribution = cases[i / 2];
        draws.count = i % 2 ? DRAWS : 1000;
        const size_t count = draws.count * (draws.distribution.shape < CTO_NORMAL ? 1 : 2);
        REQUIRE_SUCCESS(launch(&draws, NULL));
        REQUIRE_SUCCESS(ctoMemcpy(&got, draws.output, sizeof got, ctoMemcpyDeviceToHost));
        REQUIRE_SUCCESS(draw_on_host(host, draws.distribution, count));
        compare(draws.distribution, count);
        draws.first_lane = (draws.first_lane + draws.count) % LANES;
    }
    REQUIRE_SUCCESS(ctoFree(draws.lanes));
    REQUIRE_SUCCESS(ctoFree(draws.output));
    REQUIRE_SUCCESS(ctorandDestroyGenerator(host));
    return 0;
}
