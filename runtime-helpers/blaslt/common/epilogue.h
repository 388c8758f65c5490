// The one definition of what happens to a finished sum:
//
//     x = alpha a_scale b_scale sum + beta c_scale C + bias
//     D = d_scale post_ops(activation(x))
//
// cto_epilogue_finish does all of it for one element, aux and amax included. Elements may be
// finished in any order and by any threads, and the results are the same.
//
// Two build options trim it. Post-ops are compiled in only with CTO_POST_OPS. CTO_FIXED_STEPS and
// the CTO_FIXED_ formats, where the host defines them, turn those fields into constants.
#ifndef CUTOVER_BLASLT_COMMON_EPILOGUE_H
#define CUTOVER_BLASLT_COMMON_EPILOGUE_H

#include "blaslt/common/activation.h"

#ifdef CTO_OPENCL
#define CTO_ATOMIC_OR(address, bits) atomic_or(&CTO_AT(volatile uint32_t, address), bits)
#define CTO_ATOMIC_AND(address, bits) atomic_and(&CTO_AT(volatile uint32_t, address), bits)
#else
#include <stdatomic.h>
#define CTO_ATOMIC_OR(address, bits) atomic_fetch_or(&CTO_AT(_Atomic uint32_t, address), bits)
#define CTO_ATOMIC_AND(address, bits) atomic_fetch_and(&CTO_AT(_Atomic uint32_t, address), bits)
#endif

// A kernel calls this first, on its by-value argument.
static inline void cto_epilogue_specialize(cto_epilogue *epilogue) {
#ifdef CTO_FIXED_STEPS
    epilogue->steps = (cto_steps){CTO_FIXED_STEPS};
    epilogue->c.format = (cto_format){CTO_FIXED_C};
    epilogue->d.format = (cto_format){CTO_FIXED_D};
    epilogue->aux.format = (cto_format){CTO_FIXED_AUX};
    epilogue->bias.format = (cto_format){CTO_FIXED_BIAS};
#else
    (void)epilogue;
#endif
}

#if CTO_IS_COMPLEX || CTO_IS_INTEGER
// These arithmetics take no scales.
static inline cto_value cto_scale(const cto_epilogue *epilogue, cto_value x, cto_address scales,
                                  int32_t index) {
    (void)epilogue, (void)scales, (void)index;
    return x;
}
#else
static inline cto_value cto_scale(const cto_epilogue *epilogue, cto_value x, cto_address scales,
                                  int32_t index) {
    return epilogue->steps.scaled && scales ? x * (&CTO_AT(const float, scales))[index] : x;
}
#endif

// x, the input of the activation. A zero factor hides its matrix, NaNs and all.
static inline cto_value cto_epilogue_input(const cto_epilogue *epilogue, int32_t batch, int32_t row,
                                           int32_t column, cto_sum sum) {
    cto_value alpha = cto_host_factor(&epilogue->alpha), beta = cto_host_factor(&epilogue->beta);
    if (epilogue->steps.device_factors) {
        alpha = cto_load_factor(&epilogue->alpha, batch, row);
        beta = cto_load_factor(&epilogue->beta, batch, row);
    }
    alpha = cto_scale(epilogue, alpha, epilogue->a_scale, epilogue->a_scale_per_row ? row : 0);
    alpha =
        cto_scale(epilogue, alpha, epilogue->b_scale, epilogue->b_scale_per_column ? column : 0);

    cto_value x = cto_is_zero(alpha) ? CTO_ZERO : cto_multiply(alpha, CTO_SUM_AS_VALUE(sum));
    if (epilogue->steps.adds_c && !cto_is_zero(beta))
        x = cto_multiply_add(cto_scale(epilogue, beta, epilogue->c_scale, 0),
                             cto_load(&epilogue->c, batch, row, column), x);
#if !CTO_IS_INTEGER
    // The host cannot refuse a null C whose beta is on the device, so the result shows it.
    if (epilogue->steps.device_factors && !epilogue->steps.adds_c && !cto_is_zero(beta))
        x = cto_add(x, CTO_NAN);
#endif
    if (epilogue->steps.adds_bias)
        x = cto_add(x, cto_load(&epilogue->bias, batch, row, 0));
    return x;
}

#if !CTO_IS_COMPLEX

// The index of an element's bit, counted from the aux address.
static inline int64_t cto_mask_index(const cto_matrix *mask, int32_t batch, int32_t row,
                                     int32_t column) {
    return batch * mask->batch_stride + column * mask->ld + row;
}

static inline bool cto_mask_load(const cto_matrix *mask, int64_t index) {
    return CTO_AT(const uint8_t, mask->address + index / 8) >> index % 8 & 1;
}

// Atomic, since the other bits of the word may belong to other threads.
static inline void cto_mask_store(const cto_matrix *mask, int64_t index, bool bit) {
    cto_address byte = mask->address + index / 8, word = byte / 4 * 4;
    uint32_t selected = 1u << (byte % 4 * 8 + index % 8);
    if (bit)
        CTO_ATOMIC_OR(word, selected);
    else
        CTO_ATOMIC_AND(word, ~selected);
}

// Floats that are not negative order as their bits do. Most calls find nothing to raise.
static inline void cto_raise_amax(const cto_epilogue *epilogue, cto_address amax, cto_real x) {
    if (!epilogue->steps.scaled || !amax)
        return;
    uint32_t bits = cto_float_to_bits(fabs((float)x));
#ifdef CTO_OPENCL
    if (bits > CTO_AT(volatile uint32_t, amax))
        atomic_max(&CTO_AT(volatile uint32_t, amax), bits);
#else
    uint32_t seen = CTO_AT(_Atomic uint32_t, amax);
    while (bits > seen &&
           !atomic_compare_exchange_weak(&CTO_AT(_Atomic uint32_t, amax), &seen, bits))
        continue;
#endif
}

static inline cto_real cto_epilogue_activate(const cto_epilogue *epilogue, int32_t batch,
                                             int32_t row, int32_t column, cto_real x) {
    const cto_matrix *aux = &epilogue->aux;
    switch (epilogue->steps.activation) {
    case CTO_ACTIVATION_RELU:
        if (epilogue->steps.has_aux)
            cto_mask_store(aux, cto_mask_index(aux, batch, row, column), cto_relu_mask(x));
        return cto_relu(x);
    case CTO_ACTIVATION_DRELU:
        return cto_mask_load(aux, cto_mask_index(aux, batch, row, column)) ? x : 0;
#if !CTO_IS_INTEGER
    case CTO_ACTIVATION_GELU:
        if (epilogue->steps.has_aux) {
            cto_raise_amax(epilogue, epilogue->aux_amax, x);
            cto_store(aux, batch, row, column, cto_scale(epilogue, x, epilogue->aux_scale, 0));
        }
        return cto_gelu(x);
    case CTO_ACTIVATION_DGELU: return x * cto_gelu_derivative(cto_load(aux, batch, row, column));
#endif
    default: return x;
    }
}

#endif

#if defined(CTO_POST_OPS) && !CTO_IS_COMPLEX && !CTO_IS_INTEGER
static inline cto_real cto_epilogue_post_ops(const cto_epilogue *epilogue, int32_t row,
                                             int32_t column, cto_real x) {
    for (int i = 0; i < epilogue->steps.post_op_count; i++) {
        const cto_post_op *op = &epilogue->post_ops[i];
        cto_address operand = op->operand + row * op->row_bytes + column * op->column_bytes;
        x = cto_post_op_apply(op, x, op->operand ? cto_load_real(op->type, operand) : 0);
    }
    return x;
}
#endif

// The steps that follow cto_epilogue_input.
static inline void cto_epilogue_output(const cto_epilogue *epilogue, int32_t batch, int32_t row,
                                       int32_t column, cto_value x) {
#if !CTO_IS_COMPLEX
    x = cto_epilogue_activate(epilogue, batch, row, column, x);
#if defined(CTO_POST_OPS) && !CTO_IS_INTEGER
    x = cto_epilogue_post_ops(epilogue, row, column, x);
#endif
    cto_raise_amax(epilogue, epilogue->d_amax, x);
#endif
    cto_store(&epilogue->d, batch, row, column, cto_scale(epilogue, x, epilogue->d_scale, 0));
}

static inline void cto_epilogue_finish(const cto_epilogue *epilogue, int32_t batch, int32_t row,
                                       int32_t column, cto_sum sum) {
    cto_epilogue_output(epilogue, batch, row, column,
                        cto_epilogue_input(epilogue, batch, row, column, sum));
}

#endif
