// The block functions for fp32. Its common cases go a column at a time: each step of the epilogue
// is then a loop that the compiler vectorises, over values that stay in the first-level cache.
#define CTO_ARITHMETIC CTO_ARITHMETIC_FLOAT
#define CTO_TANH vector_tanh

static inline float vector_tanh(float x);

#include "blaslt/c/blocks_body.h"

#include <string.h>

enum { RUN = 512 }; // rows at a time

// tanh within 2^-22, with no call and no branch, as libm's would keep a loop from being vectorised.
// It is 1 - 2 / (1 + 2^y) for y = 2 |x| / ln 2, where 2^y is a power of two times a Taylor series.
static inline float vector_tanh(float x) {
    // |x| is capped at 10, where tanh rounds to 1. As bits, that also caps infinity and NaN; GELU's
    // formulas multiply by x again, so a NaN still comes out.
    const uint32_t ten = 0x41200000, sign = 0x80000000;
    const float rounder = 0x1.8p23f; // adding it leaves a whole number in the low bits
    uint32_t magnitude = cto_float_to_bits(x) & ~sign;
    float doubled = 2 * cto_float_from_bits(magnitude < ten ? magnitude : ten);
    float shifted = doubled * 1.44269504f + rounder;
    float rest = doubled - (shifted - rounder) * 0.693147181f;
    float series =
        1 +
        rest * (1 + rest * (1 / 2.0f +
                            rest * (1 / 6.0f + rest * (1 / 24.0f + rest * (1 / 120.0f +
                                                                           rest * (1 / 720.0f))))));
    float power =
        cto_float_from_bits(cto_float_to_bits(series) + (cto_float_to_bits(shifted) << 23));
    return cto_float_from_bits(cto_float_to_bits(1 - 2 / (1 + power)) |
                               (cto_float_to_bits(x) & sign));
}

static bool has_runs(const cto_matrix *matrix) {
    return matrix->format.order == CTO_ORDER_COLUMNS && !matrix->format.transposed;
}

// Gives one column of a block as floats: where it lies if it is fp32, and otherwise in `room`.
static inline const float *read_run(const cto_matrix *matrix, struct cto_block run, float *room) {
    cto_address start = cto_matrix_address(matrix, run.batch, run.row, run.column);
    if (matrix->format.type == CTO_F32)
        return (const float *)start;
    if (matrix->format.type == CTO_BF16) {
#pragma omp simd
        for (int32_t i = 0; i < run.rows; i++)
            room[i] = cto_bfloat16_to_float(((const uint16_t *)start)[i]);
    } else if (matrix->format.type == CTO_F16) {
#pragma omp simd
        for (int32_t i = 0; i < run.rows; i++)
            room[i] = cto_half_to_float(((const uint16_t *)start)[i]);
    } else {
        for (int32_t i = 0; i < run.rows; i++)
            room[i] = cto_load_real(matrix->format.type, start + (size_t)i * matrix->format.size);
    }
    return room;
}

// Where to compute a column's values: in the matrix itself if it is fp32, so that the stores
// overlap the arithmetic, and otherwise in `room`. write_run then completes it.
static inline float *place_run(const cto_matrix *matrix, struct cto_block run, float *room) {
    bool is_direct = matrix->format.type == CTO_F32;
    return is_direct ? (float *)cto_matrix_address(matrix, run.batch, run.row, run.column) : room;
}

static inline void write_run(const cto_matrix *matrix, struct cto_block run, const float *values) {
    cto_address start = cto_matrix_address(matrix, run.batch, run.row, run.column);
    if (matrix->format.type == CTO_BF16) {
#pragma omp simd
        for (int32_t i = 0; i < run.rows; i++)
            ((uint16_t *)start)[i] = cto_bfloat16_from_float(values[i]);
        return;
    }
    for (int32_t i = 0; i < run.rows && matrix->format.type != CTO_F32; i++)
        cto_store_real(matrix->format.type, start + (size_t)i * matrix->format.size, values[i]);
}

CTO_VECTORIZED static void load_by_runs(const cto_matrix *matrix, struct cto_block block,
                                        void *dense) {
    if (!has_runs(matrix)) {
        load(matrix, block, dense);
        return;
    }
    for (int32_t column = 0; column < block.columns; column++) {
        float *room = (float *)dense + (size_t)column * block.rows;
        struct cto_block run = {block.batch, block.row, block.column + column, block.rows, 1};
        const float *values = read_run(matrix, run, room);
        if (values != room)
            memcpy(room, values, run.rows * sizeof(float));
    }
}

// x += factor * the matrix's elements
static inline void add_run(float *x, float factor, const cto_matrix *matrix, struct cto_block run) {
    float room[RUN];
    const float *values = read_run(matrix, run, room);
#pragma omp simd
    for (int32_t i = 0; i < run.rows; i++)
        x[i] += factor * values[i];
}

// `output` may be `x`.
static inline void activate_run(const cto_epilogue *epilogue, struct cto_block run, const float *x,
                                float *output) {
    float room[RUN];
    if (epilogue->steps.activation == CTO_ACTIVATION_RELU) {
#pragma omp simd
        for (int32_t i = 0; i < run.rows; i++)
            output[i] = cto_relu(x[i]);
    } else if (epilogue->steps.activation == CTO_ACTIVATION_GELU) {
        float *inputs = epilogue->steps.has_aux ? place_run(&epilogue->aux, run, room) : room;
#pragma omp simd
        for (int32_t i = 0; i < run.rows; i++)
            output[i] = cto_gelu(inputs[i] = x[i]);
        if (epilogue->steps.has_aux)
            write_run(&epilogue->aux, run, inputs);
    } else if (epilogue->steps.activation == CTO_ACTIVATION_DGELU) {
        const float *inputs = read_run(&epilogue->aux, run, room);
#pragma omp simd
        for (int32_t i = 0; i < run.rows; i++)
            output[i] = x[i] * cto_gelu_derivative(inputs[i]);
    } else {
        memmove(output, x, run.rows * sizeof(float));
    }
}

CTO_VECTORIZED static void finish_run(const cto_epilogue *epilogue, struct cto_block run,
                                      float *x) {
    float alpha = cto_host_factor(&epilogue->alpha);
#pragma omp simd
    for (int32_t i = 0; i < run.rows; i++)
        x[i] *= alpha;
    if (epilogue->steps.adds_c)
        add_run(x, cto_host_factor(&epilogue->beta), &epilogue->c, run);
    if (epilogue->steps.adds_bias) // whose leading dimension is 0, so any column will do
        add_run(x, 1, &epilogue->bias, run);
    float *output = place_run(&epilogue->d, run, x);
    activate_run(epilogue, run, x, output);
    write_run(&epilogue->d, run, output);
}

static void finish_by_runs(const cto_epilogue *epilogue, struct cto_block block, void *sums) {
    cto_steps steps = epilogue->steps;
    if (steps.device_factors || steps.scaled || steps.post_op_count ||
        (steps.has_aux && cto_aux_is_mask(epilogue)) || cto_host_factor(&epilogue->alpha) == 0 ||
        !has_runs(&epilogue->d) || (steps.adds_c && !has_runs(&epilogue->c))) {
        finish(epilogue, block, sums);
        return;
    }
    for (int32_t column = 0; column < block.columns; column++) {
        for (int32_t row = 0; row < block.rows; row += RUN) {
            struct cto_block run = {block.batch, block.row + row, block.column + column,
                                    block.rows - row < RUN ? block.rows - row : RUN, 1};
            finish_run(epilogue, run, (float *)sums + (size_t)column * block.rows + row);
        }
    }
}

const struct cto_block_functions cto_float_blocks = {load_by_runs, accumulate, finish_by_runs,
                                                     sum_rows};
