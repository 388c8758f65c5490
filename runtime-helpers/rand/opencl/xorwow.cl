/* Draws from the LANES subsequences of a XORWOW generator in turn, with the numbers that
 * rand_kernel.h and rand_distributions.h define.
 *
 * So few lanes would leave a GPU idle, and a step costs far less than the number made from it. So
 * SHARES work-items take every step of a lane, and each makes one in SHARES of its numbers. */
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL FP_CONTRACT OFF

/* As in struct cto_distribution. */
#define BITS 0
#define UNIFORM 1
#define LOG_NORMAL 3

#define NUMBERS (SHAPE > UNIFORM ? 2 : 1)
#define WORDS (NUMBERS * (1 + IS_DOUBLE))
#define STATE_WORDS 6

#if IS_DOUBLE
typedef double number;
#define TWO_PI 6.283185307179586

static number uniform_from(const uint *bits) {
    return ((double)(bits[0] ^ (ulong)bits[1] << 21) + 0.5) * 0x1p-53;
}
#else
typedef float number;
#define TWO_PI 6.2831855f

static number uniform_from(const uint *bits) { return ((float)bits[0] + 0.5f) * 0x1p-32f; }
#endif

/* The state is the counter, and then five words from the oldest on. */
static uint next_word(uint *state) {
    const uint oldest = state[1] ^ state[1] >> 2, newest = state[5];
    for (int i = 1; i < 5; i++)
        state[i] = state[i + 1];
    state[5] = newest ^ newest << 4 ^ oldest ^ oldest << 1;
    state[0] += 362437;
    return state[5] + state[0];
}

static void store_draw(__global number *output, const uint *bits, number mean, number stddev) {
#if SHAPE == BITS
    *(__global uint *)output = bits[0];
#elif SHAPE == UNIFORM
    *output = uniform_from(bits);
#else
    const number radius = sqrt(-2 * log(uniform_from(bits)));
    const number angle = TWO_PI * uniform_from(bits + WORDS / 2);
    const number pair[] = {radius * sin(angle), radius * cos(angle)};
    for (int i = 0; i < 2; i++) {
        const number x = fma(stddev, pair[i], mean);
        output[i] = SHAPE == LOG_NORMAL ? exp(x) : x;
    }
#endif
}

__kernel void draw_xorwow(__global uint *lanes, uint first_lane, __global number *output,
                          ulong count, double mean, double stddev) {
    const uint turn = get_global_id(0), share = get_local_id(1);
    __global uint *stored = lanes + (first_lane + turn) % LANES * LANE_WORDS;
    uint state[STATE_WORDS];
    for (int i = 0; i < STATE_WORDS; i++)
        state[i] = stored[i];
    barrier(CLK_GLOBAL_MEM_FENCE);

    for (ulong first = turn; first < count; first += SHARES * LANES) {
        const uint draws = min((count - first - 1) / LANES + 1, (ulong)SHARES);
        uint bits[WORDS] = {0};
#pragma unroll
        for (uint draw = 0; draw < SHARES; draw++) {
            if (draw == draws)
                break;
            for (int i = 0; i < WORDS; i++) {
                const uint word = next_word(state);
                bits[i] = draw == share ? word : bits[i];
            }
        }
        if (share < draws)
            store_draw(output + (first + share * LANES) * NUMBERS, bits, mean, stddev);
    }
    for (int i = 0; share == 0 && i < STATE_WORDS; i++)
        stored[i] = state[i];
}
