// Loads and stores elements of any type as `cto_value`, the type of the arithmetic that the
// includer names in CTO_ARITHMETIC (float if it names none). Stores round to nearest even; those of
// integers and 8-bit floats also saturate.
#ifndef CUTOVER_BLASLT_COMMON_ELEMENT_H
#define CUTOVER_BLASLT_COMMON_ELEMENT_H

#include "blaslt/common/narrow.h"
#include "blaslt/common/terms.h"

#ifndef CTO_ARITHMETIC
#define CTO_ARITHMETIC CTO_ARITHMETIC_FLOAT
#endif

#define CTO_IS_DOUBLE CTO_ARITHMETIC_IS_DOUBLE(CTO_ARITHMETIC)
#define CTO_IS_COMPLEX CTO_ARITHMETIC_IS_COMPLEX(CTO_ARITHMETIC)
#define CTO_IS_INTEGER (CTO_ARITHMETIC == CTO_ARITHMETIC_INTEGER)

#if CTO_IS_DOUBLE
typedef double cto_real;
#elif CTO_IS_INTEGER
typedef int32_t cto_real;
#else
typedef float cto_real;
#endif

#if CTO_IS_COMPLEX
// The real part is x, and the imaginary part is y.
#ifndef CTO_OPENCL
typedef struct {
    cto_real x, y;
} cto_value;
#elif CTO_IS_DOUBLE
typedef double2 cto_value;
#else
typedef float2 cto_value;
#endif

#define CTO_ZERO ((cto_value){0, 0})
#define CTO_NAN ((cto_value){NAN, NAN})

static inline cto_value cto_multiply_add(cto_value a, cto_value b, cto_value addend) {
    addend.x += a.x * b.x - a.y * b.y;
    addend.y += a.x * b.y + a.y * b.x;
    return addend;
}

static inline cto_value cto_multiply(cto_value a, cto_value b) {
    return cto_multiply_add(a, b, CTO_ZERO);
}

static inline cto_value cto_add(cto_value a, cto_value b) {
    return (cto_value){a.x + b.x, a.y + b.y};
}

static inline bool cto_is_zero(cto_value a) { return a.x == 0 && a.y == 0; }
#else
typedef cto_real cto_value;

#define CTO_ZERO ((cto_value)0)
#define CTO_NAN NAN

static inline cto_value cto_multiply_add(cto_value x, cto_value y, cto_value addend) {
#if CTO_IS_INTEGER
    return (int32_t)((uint32_t)x * (uint32_t)y + (uint32_t)addend); // wraps, as the hardware does
#else
    return x * y + addend;
#endif
}

// Adding -0 changes nothing, not even the sign of a zero.
static inline cto_value cto_multiply(cto_value x, cto_value y) {
    return cto_multiply_add(x, y, -CTO_ZERO);
}

static inline cto_value cto_add(cto_value x, cto_value y) { return cto_multiply_add(x, 1, y); }

static inline bool cto_is_zero(cto_value x) { return x == 0; }
#endif

// What the products of A's and B's elements are summed in.
#if CTO_ARITHMETIC == CTO_ARITHMETIC_SCALED_INTEGER
typedef int32_t cto_sum;
#define CTO_ZERO_SUM 0
#define CTO_SUM_AS_VALUE(sum) ((float)(sum))
#else
typedef cto_value cto_sum;
#define CTO_ZERO_SUM CTO_ZERO
#define CTO_SUM_AS_VALUE(sum) (sum)
#endif

static inline cto_sum cto_accumulate(cto_sum a, cto_sum b, cto_sum sum) {
#if CTO_ARITHMETIC == CTO_ARITHMETIC_SCALED_INTEGER
    return (int32_t)((uint32_t)a * (uint32_t)b + (uint32_t)sum);
#else
    return cto_multiply_add(a, b, sum);
#endif
}

static inline cto_sum cto_add_sums(cto_sum x, cto_sum y) {
#if CTO_ARITHMETIC == CTO_ARITHMETIC_SCALED_INTEGER
    return cto_accumulate(x, 1, y);
#else
    return cto_add(x, y);
#endif
}

static inline int32_t cto_saturate(cto_real x, int32_t low, int32_t high) {
#if !CTO_IS_INTEGER
    x = isnan(x) ? 0 : rint(x);
#endif
    return x <= (cto_real)low ? low : x >= (cto_real)high ? high : (int32_t)x;
}

static inline int32_t cto_truncate(cto_real x) {
#if !CTO_IS_INTEGER
    x = trunc(x);
#endif
    return cto_saturate(x, -0x7fffffff - 1, 0x7fffffff);
}

static inline cto_real cto_load_real(int type, cto_address address) {
    switch (type) {
    case CTO_F32: return (cto_real)CTO_AT(const float, address);
#if CTO_IS_DOUBLE
    case CTO_F64: return CTO_AT(const double, address);
#endif
    case CTO_F16: return (cto_real)cto_half_to_float(CTO_AT(const uint16_t, address));
    case CTO_BF16: return (cto_real)cto_bfloat16_to_float(CTO_AT(const uint16_t, address));
    case CTO_E4M3: return (cto_real)cto_e4m3_to_float(CTO_AT(const uint8_t, address));
    case CTO_E5M2: return (cto_real)cto_e5m2_to_float(CTO_AT(const uint8_t, address));
    case CTO_S8: return (cto_real)CTO_AT(const int8_t, address);
    case CTO_U8: return (cto_real)CTO_AT(const uint8_t, address);
    default: return (cto_real)CTO_AT(const int32_t, address);
    }
}

static inline void cto_store_real(int type, cto_address address, cto_real x) {
    switch (type) {
    case CTO_F32: CTO_AT(float, address) = (float)x; break;
#if CTO_IS_DOUBLE
    case CTO_F64: CTO_AT(double, address) = x; break;
#endif
    case CTO_TF32: CTO_AT(float, address) = cto_round_to_tf32((float)x); break;
    case CTO_F16: CTO_AT(uint16_t, address) = cto_half_from_float((float)x); break;
    case CTO_BF16: CTO_AT(uint16_t, address) = cto_bfloat16_from_float((float)x); break;
    case CTO_E4M3: CTO_AT(uint8_t, address) = cto_e4m3_from_float((float)x); break;
    case CTO_E5M2: CTO_AT(uint8_t, address) = cto_e5m2_from_float((float)x); break;
    case CTO_S8: CTO_AT(int8_t, address) = (int8_t)cto_saturate(x, -128, 127); break;
    case CTO_U8: CTO_AT(uint8_t, address) = (uint8_t)cto_saturate(x, 0, 255); break;
    case CTO_CAST_S8: CTO_AT(uint8_t, address) = (uint8_t)cto_truncate(x); break;
    case CTO_CAST_S32: CTO_AT(int32_t, address) = cto_truncate(x); break;
    default: CTO_AT(int32_t, address) = cto_saturate(x, -0x7fffffff - 1, 0x7fffffff);
    }
}

static inline cto_value cto_load(const cto_matrix *matrix, int32_t batch, int32_t row,
                                 int32_t column) {
    cto_address address = cto_matrix_address(matrix, batch, row, column);
    cto_real real = cto_load_real(matrix->format.type, address);
#if CTO_IS_COMPLEX
    cto_real imaginary = 0;
    if (matrix->format.is_complex)
        imaginary = cto_load_real(matrix->format.type, address + matrix->imaginary_offset);
    return (cto_value){real, matrix->format.conjugated ? -imaginary : imaginary};
#else
    return real;
#endif
}

// An element of A or B, or a partial sum.
static inline cto_sum cto_load_input(const cto_matrix *matrix, int32_t batch, int32_t row,
                                     int32_t column) {
#if CTO_ARITHMETIC == CTO_ARITHMETIC_SCALED_INTEGER || CTO_IS_INTEGER
    cto_address address = cto_matrix_address(matrix, batch, row, column);
    if (matrix->format.type == CTO_S32)
        return CTO_AT(const int32_t, address);
    return matrix->format.type == CTO_U8 ? CTO_AT(const uint8_t, address)
                                         : CTO_AT(const int8_t, address);
#else
    return cto_load(matrix, batch, row, column);
#endif
}

static inline void cto_store(const cto_matrix *matrix, int32_t batch, int32_t row, int32_t column,
                             cto_value x) {
    cto_address address = cto_matrix_address(matrix, batch, row, column);
#if CTO_IS_COMPLEX
    cto_store_real(matrix->format.type, address, x.x);
    cto_store_real(matrix->format.type, address + matrix->imaginary_offset, x.y);
#else
    cto_store_real(matrix->format.type, address, x);
#endif
}

static inline cto_value cto_host_factor(const cto_factor *factor) {
#if CTO_ARITHMETIC == CTO_ARITHMETIC_DOUBLE_COMPLEX
    return (cto_value){factor->value.f64[0], factor->value.f64[1]};
#elif CTO_ARITHMETIC == CTO_ARITHMETIC_COMPLEX
    return (cto_value){factor->value.f32[0], factor->value.f32[1]};
#elif CTO_IS_DOUBLE
    return factor->value.f64[0];
#elif CTO_IS_INTEGER
    return factor->value.s32;
#else
    return factor->value.f32[0];
#endif
}

static inline cto_value cto_load_factor(const cto_factor *factor, int32_t batch, int32_t row) {
    if (!factor->address)
        return cto_host_factor(factor);
    cto_matrix vector = {factor->address, 0, factor->batch_stride, factor->format.size / 2,
                         factor->format};
    return cto_load(&vector, batch, factor->per_row ? row : 0, 0);
}

#endif
