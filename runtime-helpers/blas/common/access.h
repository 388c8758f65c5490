/* What the operations are written in: values of the arithmetic that the includer names in
 * CTO_ARITHMETIC, the elements of operands, and teams.
 *
 * A problem is spread over teams, which run in any order. The CTO_LANES lanes of a team run
 * together and share memory, as a work-group does. On a CPU a team is one lane. */
#ifndef CUTOVER_BLAS_COMMON_ACCESS_H
#define CUTOVER_BLAS_COMMON_ACCESS_H

#include "blas/common/problem.h"
#include "blaslt/common/element.h"

#ifndef CTO_OPENCL
#include <math.h>
#endif

/* A partial result of a reduction: up to three sums, or a magnitude and where it was found. */
typedef struct {
    cto_real sums[3];
    int64_t index;
} cto_partial;

#if CTO_LANES > 1
#define CTO_SHARED __local
#define CTO_TEAM_WAIT() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#else
#define CTO_SHARED
#define CTO_TEAM_WAIT() (void)0
#endif

typedef struct {
    int64_t number;
    int32_t lane;
    CTO_SHARED cto_partial *shared; /* one for each lane */
} cto_team;

#if CTO_IS_COMPLEX
static inline cto_value cto_make(cto_real real, cto_real imaginary) {
    return (cto_value){real, imaginary};
}
static inline cto_real cto_real_part(cto_value x) { return x.x; }
static inline cto_real cto_imaginary_part(cto_value x) { return x.y; }
#else
static inline cto_value cto_make(cto_real real, cto_real imaginary) {
    (void)imaginary;
    return real;
}
static inline cto_real cto_real_part(cto_value x) { return x; }
static inline cto_real cto_imaginary_part(cto_value x) {
    (void)x;
    return 0;
}
#endif

static inline cto_value cto_conjugate(cto_value x) {
    return cto_make(cto_real_part(x), -cto_imaginary_part(x));
}

static inline cto_value cto_negate(cto_value x) {
    return cto_make(-cto_real_part(x), -cto_imaginary_part(x));
}

static inline cto_value cto_plus(cto_value x, cto_value y) {
    return cto_make(cto_real_part(x) + cto_real_part(y),
                    cto_imaginary_part(x) + cto_imaginary_part(y));
}

/* What BLAS compares and sums in place of a complex modulus. */
static inline cto_real cto_magnitude(cto_value x) {
    return fabs(cto_real_part(x)) + fabs(cto_imaginary_part(x));
}

/* A real factor scales each part by itself, so that an infinite part does not spoil the other. */
static inline cto_value cto_scale(cto_value factor, cto_value x) {
    cto_real real = cto_real_part(factor);
    if (cto_imaginary_part(factor) == 0)
        return cto_make(real * cto_real_part(x), real * cto_imaginary_part(x));
    return cto_multiply(factor, x);
}

/* The divisor is scaled first, so that its square neither overflows nor vanishes. */
static inline cto_value cto_divide(cto_value x, cto_value y) {
    cto_real real = cto_real_part(y), imaginary = cto_imaginary_part(y);
    if (imaginary == 0)
        return cto_make(cto_real_part(x) / real, cto_imaginary_part(x) / real);
    cto_real size = cto_magnitude(y);
    cto_value unit = cto_make(real / size, -imaginary / size), product = cto_multiply(x, unit);
    cto_real divisor = real * cto_real_part(unit) - imaginary * cto_imaginary_part(unit);
    return cto_make(cto_real_part(product) / divisor, cto_imaginary_part(product) / divisor);
}

/* With CTO_OWN_TYPES the host vouches that every operand has the arithmetic's own type, and with
 * CTO_PLAIN that it is dense too. Each removes branches from every load, and most of the code. */
#ifndef CTO_PLAIN
#define CTO_OWN_TYPES 0
#define CTO_PLAIN 0
#endif

/* A GPU needs several loads in flight in each lane. */
#if CTO_OWN_TYPES && CTO_LANES > 1
#define CTO_UNROLL _Pragma("unroll 8")
#define CTO_UNROLL_FULLY _Pragma("unroll")
#else
#define CTO_UNROLL
#define CTO_UNROLL_FULLY
#endif
enum { CTO_LOADS_AHEAD = 8 };

/* For a loop whose turns are independent. OpenCL's compilers find that out by themselves. */
#ifdef CTO_OPENCL
#define CTO_SIDE_BY_SIDE
#else
#define CTO_SIDE_BY_SIDE _Pragma("omp simd")
#endif

/* These two take a row and a column of the whole matrix; the rest, those of the block. */
static inline bool cto_is_in_band(const cto_array *array, int64_t row, int64_t column) {
    return CTO_PLAIN || (row - column <= array->below && column - row <= array->above);
}

static inline cto_address cto_address_of(const cto_array *array, int64_t batch, int64_t row,
                                         int64_t column) {
    int64_t offset = row * array->row_step + column * array->column_step;
    if (!CTO_PLAIN && array->packing) {
        int64_t low = row < column ? row : column, high = row + column - low;
        offset = array->packing == CTO_PACKED_UPPER
                     ? low + high * (high + 1) / 2
                     : high + low * (2 * array->packed_order - low - 1) / 2;
    }
    if (array->format.indirect)
        return CTO_AT(const cto_address, array->address + batch * sizeof(cto_address)) +
               offset * array->format.size;
    return array->address + (offset + batch * array->batch_step) * array->format.size;
}

static inline bool cto_is_stored(const cto_array *array, int64_t row, int64_t column) {
    return cto_is_in_band(array, array->first_row + row, array->first_column + column);
}

static inline cto_value cto_read(const cto_array *array, cto_address address) {
    cto_matrix element = {address,
                          0,
                          0,
                          array->format.size / 2,
                          {.type = array->format.type, .is_complex = array->format.is_complex}};
    return CTO_OWN_TYPES ? CTO_AT(const cto_value, address) : cto_load(&element, 0, 0, 0);
}

static inline cto_value cto_get(const cto_array *array, int64_t batch, int64_t row,
                                int64_t column) {
    row += array->first_row;
    column += array->first_column;
    bool is_diagonal = !CTO_PLAIN && row == column,
         is_mirrored = !cto_is_in_band(array, row, column);
    if (is_diagonal && array->unit_diagonal)
        return cto_make(1, 0);
    if (is_mirrored && !(array->mirror && cto_is_in_band(array, column, row)))
        return CTO_ZERO;
    cto_value x = cto_read(array, cto_address_of(array, batch, is_mirrored ? column : row,
                                                 is_mirrored ? row : column));
    bool is_hermitian = array->mirror == CTO_HERMITIAN;
    if (is_diagonal && is_hermitian)
        return cto_make(cto_real_part(x), 0);
    return (array->format.conjugated != 0) != (is_mirrored && is_hermitian) ? cto_conjugate(x) : x;
}

/* The element must be a stored one. */
static inline void cto_set(const cto_array *array, int64_t batch, int64_t row, int64_t column,
                           cto_value x) {
    row += array->first_row;
    column += array->first_column;
    cto_address address = cto_address_of(array, batch, row, column);
    if (!CTO_PLAIN && row == column && array->mirror == CTO_HERMITIAN)
        x = cto_make(cto_real_part(x), 0);
    if (CTO_OWN_TYPES) {
        CTO_AT(cto_value, address) = x;
        return;
    }
    cto_store_real(array->format.type, address, cto_real_part(x));
    if (array->format.is_complex)
        cto_store_real(array->format.type, address + array->format.size / 2, cto_imaginary_part(x));
}

/* The start of a row of an array of the arithmetic's own type, which is not packed. */
static inline CTO_GLOBAL cto_value *cto_row_of(const cto_array *array, int64_t batch, int64_t row) {
    return &CTO_AT(cto_value,
                   cto_address_of(array, batch, array->first_row + row, array->first_column));
}

/* An element of an operand of 32-bit integers, such as pivots. */
#define CTO_INTEGER_AT(array, batch, row) CTO_AT(int32_t, cto_address_of(array, batch, row, 0))

static inline void cto_swap_rows(const cto_array *array, int64_t batch, int64_t first,
                                 int64_t second, int64_t column) {
    cto_value held = cto_get(array, batch, first, column);
    cto_set(array, batch, first, column, cto_get(array, batch, second, column));
    cto_set(array, batch, second, column, held);
}

/* The columns, within 0 to `limit`, outside which a row holds only zeros. */
typedef struct {
    int64_t first, end;
} cto_span;

static inline cto_span cto_nonzero_columns(const cto_array *array, int64_t row, int64_t limit) {
    if (CTO_PLAIN)
        return (cto_span){0, limit};
    int64_t wider = array->below > array->above ? array->below : array->above;
    int64_t diagonal = array->first_row + row - array->first_column;
    int64_t first = diagonal - (array->mirror ? wider : array->below);
    int64_t end = diagonal + (array->mirror ? wider : array->above) + 1;
    return (cto_span){first > 0 ? first : 0, end < limit ? end : limit};
}

typedef struct {
    int64_t batch, row, column;
} cto_place;

/* Elements are numbered down each column, then across, then through the batches. */
static inline cto_place cto_place_of(const cto_blas_problem *problem, int64_t number) {
    if (number < problem->m)
        return (cto_place){0, number, 0};
    int64_t column = number / problem->m;
    int64_t batch = column < problem->n ? 0 : column / problem->n;
    return (cto_place){batch, number - column * problem->m, column - batch * problem->n};
}

#endif
