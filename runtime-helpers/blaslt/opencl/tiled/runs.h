// The epilogue of common/epilogue.h for a "run": RUN neighbouring rows of one column, which are
// loaded, computed and stored as one vector. Loading is apart from the rest, so that a kernel can
// start it early.
//
// This covers the common epilogues only; cto_run_length on the host says which. For the others, and
// for rows that make no whole run, kernels call cto_epilogue_finish.
//
// Build options: RUN, 4, 8 or on a CPU 16 (8 for a mask); COARSE_TANH where D has 16 bits; and
// STREAMS_OUTPUT where the outputs are too large to stay in the cache.
#ifndef CUTOVER_BLASLT_TILED_RUNS_H
#define CUTOVER_BLASLT_TILED_RUNS_H

#include "blaslt/common/epilogue.h"
#include "blaslt/opencl/tiled/tiling.h"

#define HAS_PTX (CTO_NVIDIA >= 80)
#if HAS_PTX
#include "blaslt/opencl/tiled/ptx.h"
#endif

#if CTO_IS_INTEGER
#define RUN_TYPE JOIN(int, RUN)
#else
#define RUN_TYPE JOIN(float, RUN)
#endif
#if RUN == 16
#define HALF_RUN 8
#elif RUN == 8
#define HALF_RUN 4
#else
#define HALF_RUN 2
#endif

typedef RUN_TYPE run;
typedef JOIN(uint, RUN) raw_run;        // as loaded; 16-bit elements fill the low half
typedef JOIN(uint, HALF_RUN) short_run; // of 16-bit elements, two a word

typedef union {
    run whole;
    cto_value at[RUN];
} run_elements;

typedef union {
    short_run whole;
    uint at[HALF_RUN];
} run_pairs;

// Where a run starts. Keeping a constant offset apart lets runs share their address arithmetic.
typedef struct {
    int batch, row, column;
    int down, across;
} run_place;

typedef struct {
    raw_run c, aux;
} run_inputs;

typedef struct {
    cto_value alpha, beta;
} run_factors;

INLINE bool run_is_inside(const cto_tiling *tiling, run_place place) {
    return place.down < tiling->m - place.row && place.across < tiling->n - place.column;
}

INLINE cto_address run_address(const cto_matrix *matrix, run_place place) {
    long origin = place.batch * matrix->batch_stride + place.column * matrix->ld + place.row;
    return matrix->address + origin * matrix->format.size +
           (place.across * matrix->ld + place.down) * matrix->format.size;
}

INLINE global uchar *run_mask(const cto_matrix *mask, run_place place) {
    ulong bit =
        cto_mask_index(mask, place.batch, place.row + place.down, place.column + place.across);
    return (global uchar *)(mask->address + bit / 8);
}

// GPUs need the alignment to make one access of a vector. CPUs do not, and get any matrix.
#ifdef CTO_CPU
typedef uint2 __attribute__((aligned(2))) unaligned_2;
typedef uint4 __attribute__((aligned(2))) unaligned_4;
typedef uint8 __attribute__((aligned(2))) unaligned_8;
typedef uint16 __attribute__((aligned(2))) unaligned_16;
#define LOAD_WORDS(count, address) CTO_AT(const JOIN(unaligned_, count), address)
#define STORE_WORDS(count, address, words) (CTO_AT(JOIN(unaligned_, count), address) = (words))
#else
#define LOAD_WORDS(count, address) CTO_AT(const JOIN(uint, count), address)
#define STORE_WORDS(count, address, words) JOIN(STORE_, count)(address, words)
#define STORE_2(address, words) (CTO_AT(uint2, address) = (words))
#define STORE_8(address, words) (CTO_AT(uint8, address) = (words))
#if HAS_PTX && STREAMS_OUTPUT
#define STORE_4 store_streaming
#else
#define STORE_4(address, words) (CTO_AT(uint4, address) = (words))
#endif
#endif

INLINE raw_run load_run(const cto_matrix *matrix, run_place place) {
    if (matrix->format.size == 4)
        return LOAD_WORDS(RUN, run_address(matrix, place));
    return (raw_run)(LOAD_WORDS(HALF_RUN, run_address(matrix, place)), (short_run)0);
}

INLINE run decode_run(int type, raw_run raw) {
    run_elements x = {JOIN(as_, RUN_TYPE)(raw)};
#if !CTO_IS_INTEGER
    run_pairs pairs = {raw.lo};
    if (type == CTO_BF16) {
        x.whole.even = JOIN(as_float, HALF_RUN)(pairs.whole << 16);
        x.whole.odd = JOIN(as_float, HALF_RUN)(pairs.whole & 0xffff0000);
    } else if (type == CTO_F16) {
#if HAS_PTX
        UNROLLED for (int i = 0; i < HALF_RUN; i++) {
            float2 pair = unpack_f16(pairs.at[i]);
            x.at[2 * i] = pair.x;
            x.at[2 * i + 1] = pair.y;
        }
#else
        x.whole = JOIN(vload_half, RUN)(0, (const half *)&pairs);
#endif
    }
#endif
    return x.whole;
}

INLINE short_run narrow_run(int type, run values) {
    run_elements x = {values};
    run_pairs pairs;
    UNROLLED for (int i = 0; i < HALF_RUN; i++) {
        float low = x.at[2 * i], high = x.at[2 * i + 1];
#if HAS_PTX
        pairs.at[i] = type == CTO_BF16 ? pack_bf16(low, high) : pack_f16(low, high);
#else
        pairs.at[i] = type == CTO_BF16
                          ? cto_bfloat16_from_float(low) | (uint)cto_bfloat16_from_float(high) << 16
                          : cto_half_from_float(low) | (uint)cto_half_from_float(high) << 16;
#endif
    }
    return pairs.whole;
}

INLINE void store_run(const cto_matrix *matrix, run_place place, bool is_inside, run values) {
    cto_address address = run_address(matrix, place);
    if (matrix->format.size == 4) {
        if (is_inside)
            STORE_WORDS(RUN, address, JOIN(as_uint, RUN)(values));
        return;
    }
    // Narrowing comes before the test, so that only the store is predicated and nothing branches.
    short_run narrowed = narrow_run(matrix->format.type, values);
    if (is_inside)
        STORE_WORDS(HALF_RUN, address, narrowed);
}

INLINE run_factors load_run_factors(const cto_epilogue *epilogue) {
    cto_value alpha = cto_host_factor(&epilogue->alpha);
    alpha =
        cto_scale(epilogue, cto_scale(epilogue, alpha, epilogue->a_scale, 0), epilogue->b_scale, 0);
    return (run_factors){
        alpha, cto_scale(epilogue, cto_host_factor(&epilogue->beta), epilogue->c_scale, 0)};
}

INLINE raw_run load_run_bias(const cto_epilogue *epilogue, const cto_tiling *tiling,
                             run_place place) {
    place.column = place.across = 0;
    bool is_needed = epilogue->steps.adds_bias && run_is_inside(tiling, place);
    return is_needed ? load_run(&epilogue->bias, place) : (raw_run)0;
}

INLINE run_inputs load_run_inputs(const cto_epilogue *epilogue, const cto_tiling *tiling,
                                  run_place place) {
    run_inputs inputs = {(raw_run)0, (raw_run)0};
    if (!run_is_inside(tiling, place))
        return inputs;
    if (epilogue->steps.adds_c)
        inputs.c = load_run(&epilogue->c, place);
    if (epilogue->steps.activation == CTO_ACTIVATION_DGELU)
        inputs.aux = load_run(&epilogue->aux, place);
    if (epilogue->steps.activation == CTO_ACTIVATION_DRELU)
        inputs.aux.x = *run_mask(&epilogue->aux, place);
    return inputs;
}

#if !CTO_IS_INTEGER
// 2^x to within 2e-7 of it, for x up to 30 either way. Past that, it is as at 30.
INLINE run exp2_of_run(run x) {
    const float rounder = 0x1.8p23f;
    x = x > 30 ? (run)30 : x;
    x = x < -30 ? (run)-30 : x;
    run shifted = x + rounder, r = (x - (shifted - rounder)) * M_LN2_F;
    run series =
        1 + r * (1 + r * (0.5f +
                          r * (1 / 6.0f + r * (1 / 24.0f + r * (1 / 120.0f + r * (1 / 720.0f))))));
    return series * JOIN(as_float, RUN)((JOIN(as_uint, RUN)(shifted) + 127) << 23);
}

// GELU needs tanh only to an absolute error, which 1 - 2 / (e^2x + 1) gives far more cheaply than
// the library's function does.
INLINE run tanh_of_run(run values) {
#if HAS_PTX
    run_elements x = {values};
    UNROLLED for (int i = 0; i < RUN; i++) {
        float power = approximate_exp2(2 * M_LOG2E_F * x.at[i]);
        x.at[i] =
            COARSE_TANH ? approximate_tanh(x.at[i]) : 1 - 2 * approximate_reciprocal(power + 1);
    }
    return x.whole;
#else
    return 1 - 2 / (exp2_of_run(2 * M_LOG2E_F * values) + 1);
#endif
}
#undef CTO_TANH
#define CTO_TANH tanh_of_run
#endif

INLINE run relu_of_run(const cto_epilogue *epilogue, run_place place, bool is_inside, run values) {
    run_elements x = {values};
    uint mask = 0;
    UNROLLED for (int i = 0; i < RUN; i++) {
        mask |= (uint)cto_relu_mask(x.at[i]) << i;
        x.at[i] = cto_relu(x.at[i]);
    }
    if (epilogue->steps.has_aux && is_inside)
        *run_mask(&epilogue->aux, place) = mask;
    return x.whole;
}

INLINE run keep_where_set(run values, uint mask) {
    run_elements x = {values};
    UNROLLED for (int i = 0; i < RUN; i++) x.at[i] = mask >> i & 1 ? x.at[i] : 0;
    return x.whole;
}

INLINE run activate_run(const cto_epilogue *epilogue, run_place place, bool is_inside, run x,
                        raw_run aux) {
    switch (epilogue->steps.activation) {
    case CTO_ACTIVATION_RELU: return relu_of_run(epilogue, place, is_inside, x);
    case CTO_ACTIVATION_DRELU: return keep_where_set(x, aux.x);
#if !CTO_IS_INTEGER
    case CTO_ACTIVATION_GELU:
        if (epilogue->steps.has_aux)
            store_run(&epilogue->aux, place, is_inside, x);
        return CTO_GELU(x, CTO_GELU_TANH(x));
    case CTO_ACTIVATION_DGELU: {
        run input = decode_run(epilogue->aux.format.type, aux), t = CTO_GELU_TANH(input);
        return x * CTO_GELU_DERIVATIVE(input, t);
    }
#endif
    default: return x;
    }
}

// Returns the run of D, before any narrowing. One outside D is not stored, and counts as zero.
INLINE run finish_run(const cto_epilogue *epilogue, const cto_tiling *tiling, run_place place,
                      run_factors factors, run sums, raw_run bias, run_inputs inputs) {
    if (epilogue->steps.scaled && factors.alpha == 0)
        sums = 0;
    run x = epilogue->steps.adds_bias
                ? factors.alpha * sums + decode_run(epilogue->bias.format.type, bias)
                : factors.alpha * sums;
    if (epilogue->steps.adds_c)
        x += factors.beta * decode_run(epilogue->c.format.type, inputs.c);
    bool is_inside = run_is_inside(tiling, place);
    x = activate_run(epilogue, place, is_inside, x, inputs.aux);
    store_run(&epilogue->d, place, is_inside, x);
    return is_inside ? x : (run)0;
}

#endif
