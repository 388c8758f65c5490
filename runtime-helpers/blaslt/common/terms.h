// Everything that turns a finished sum into an element of D, as plain data that a kernel takes by
// value. epilogue.h gives it its meaning.
#ifndef CUTOVER_BLASLT_COMMON_TERMS_H
#define CUTOVER_BLASLT_COMMON_TERMS_H

#include "blaslt/common/matrix.h"

// What sums and epilogues are computed in. Macros, since kernels choose their types by them.
#define CTO_ARITHMETIC_FLOAT 0
#define CTO_ARITHMETIC_DOUBLE 1
#define CTO_ARITHMETIC_INTEGER 2
#define CTO_ARITHMETIC_SCALED_INTEGER 3 // sums in int32, then an epilogue in float
#define CTO_ARITHMETIC_COMPLEX 4
#define CTO_ARITHMETIC_DOUBLE_COMPLEX 5

#define CTO_ARITHMETIC_IS_DOUBLE(arithmetic) \
    ((arithmetic) == CTO_ARITHMETIC_DOUBLE || (arithmetic) == CTO_ARITHMETIC_DOUBLE_COMPLEX)
#define CTO_ARITHMETIC_IS_COMPLEX(arithmetic) \
    ((arithmetic) == CTO_ARITHMETIC_COMPLEX || (arithmetic) == CTO_ARITHMETIC_DOUBLE_COMPLEX)

enum cto_activation {
    CTO_ACTIVATION_NONE,
    CTO_ACTIVATION_RELU,  // with aux, writes a mask
    CTO_ACTIVATION_GELU,  // with aux, writes its input
    CTO_ACTIVATION_DRELU, // reads a mask
    CTO_ACTIVATION_DGELU, // reads GELU's input
};

// The values are ctoblasLtPostOpKind_t's.
enum cto_post_op_kind {
    CTO_POST_RELU,
    CTO_POST_GELU_TANH,
    CTO_POST_GELU_ERF,
    CTO_POST_TANH,
    CTO_POST_SIGMOID,
    CTO_POST_SWISH,
    CTO_POST_CLIP,
    CTO_POST_LINEAR,
    CTO_POST_SUM,
    CTO_POST_ADD,
    CTO_POST_SUBTRACT,
    CTO_POST_MULTIPLY,
    CTO_POST_DIVIDE,
    CTO_POST_MIN,
    CTO_POST_MAX,
};

// The part of a square D that the caller will read. The rest may get any values.
enum cto_wanted { CTO_WANTS_ALL, CTO_WANTS_LOWER, CTO_WANTS_UPPER };

enum { CTO_MAX_POST_OPS = 8 };

// alpha or beta: the copy of a host scalar, or a scalar or vector on the device.
typedef struct {
    union { // in the arithmetic's own type, the real part first
        float f32[2];
        int32_t s32;
#ifdef CTO_HAS_DOUBLE
        double f64[2];
#endif
        uint64_t bits[2];
    } value;
    cto_address address; // 0 where `value` holds it
    int64_t batch_stride;
    uint8_t per_row;
    cto_format format;
} cto_factor;

typedef struct {
    cto_address operand; // 0 for the kinds that have none
    int64_t row_bytes, column_bytes;
    float alpha, beta;
    int32_t kind; // enum cto_post_op_kind
    int32_t type; // enum cto_element_type of the operand
} cto_post_op;

// Which steps an epilogue has: what a kernel may be specialised for, with the formats.
typedef struct {
    uint8_t activation; // enum cto_activation
    uint8_t adds_c;     // clear where beta is known to be zero
    uint8_t adds_bias;
    uint8_t has_aux;
    uint8_t device_factors; // alpha or beta has an address
    uint8_t scaled;         // one of the scales or amaxes has an address
    uint8_t post_op_count;
} cto_steps;

typedef struct {
    cto_matrix c, d;
    cto_matrix aux;  // a mask's ld and batch stride count bits
    cto_matrix bias; // one column; where a gradient is asked for, it goes here
    cto_factor alpha, beta;
    cto_address a_scale, b_scale, c_scale, d_scale, aux_scale; // of floats
    cto_address d_amax, aux_amax;                              // floats, zeroed before the launch
    uint8_t a_scale_per_row, b_scale_per_column;
    cto_steps steps;
    cto_post_op post_ops[CTO_MAX_POST_OPS];
} cto_epilogue;

static inline bool cto_aux_is_mask(const cto_epilogue *epilogue) {
    return epilogue->steps.activation == CTO_ACTIVATION_RELU ||
           epilogue->steps.activation == CTO_ACTIVATION_DRELU;
}

#endif
