/* Complex numbers as pairs of floats or doubles, with the real part in x. */
#ifndef CUTOVER_COMPLEX_H
#define CUTOVER_COMPLEX_H

#include <cutover/vector_types.h>

#include <math.h>

typedef float2 ctoFloatComplex;
typedef double2 ctoDoubleComplex;
typedef ctoFloatComplex ctoComplex;

CTO_INLINE ctoFloatComplex make_ctoFloatComplex(float real, float imaginary) {
    return make_float2(real, imaginary);
}
CTO_INLINE ctoComplex make_ctoComplex(float real, float imaginary) {
    return make_float2(real, imaginary);
}
CTO_INLINE ctoDoubleComplex make_ctoDoubleComplex(double real, double imaginary) {
    return make_double2(real, imaginary);
}
CTO_INLINE ctoDoubleComplex ctoComplexFloatToDouble(ctoFloatComplex z) {
    return make_double2(z.x, z.y);
}
CTO_INLINE ctoFloatComplex ctoComplexDoubleToFloat(ctoDoubleComplex z) {
    return make_float2((float)z.x, (float)z.y);
}

CTO_INLINE float ctoCrealf(ctoFloatComplex z) { return z.x; }
CTO_INLINE float ctoCimagf(ctoFloatComplex z) { return z.y; }
CTO_INLINE float ctoCabsf(ctoFloatComplex z) { return hypotf(z.x, z.y); }
CTO_INLINE ctoFloatComplex ctoConjf(ctoFloatComplex z) { return make_float2(z.x, -z.y); }

CTO_INLINE ctoFloatComplex ctoCaddf(ctoFloatComplex a, ctoFloatComplex b) {
    return make_float2(a.x + b.x, a.y + b.y);
}

CTO_INLINE ctoFloatComplex ctoCsubf(ctoFloatComplex a, ctoFloatComplex b) {
    return make_float2(a.x - b.x, a.y - b.y);
}

CTO_INLINE ctoFloatComplex ctoCmulf(ctoFloatComplex a, ctoFloatComplex b) {
    return make_float2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

CTO_INLINE ctoFloatComplex ctoCfmaf(ctoFloatComplex a, ctoFloatComplex b, ctoFloatComplex c) {
    return make_float2(a.x * b.x + c.x - a.y * b.y, a.x * b.y + c.y + a.y * b.x);
}

/* Both operands are scaled first, so that the divisor's norm neither overflows nor underflows. */
CTO_INLINE ctoFloatComplex ctoCdivf(ctoFloatComplex a, ctoFloatComplex b) {
    float scale = 1 / (fabsf(b.x) + fabsf(b.y));
    ctoFloatComplex top = make_float2(a.x * scale, a.y * scale);
    ctoFloatComplex bottom = make_float2(b.x * scale, b.y * scale);
    ctoFloatComplex product = ctoCmulf(top, ctoConjf(bottom));
    float norm = bottom.x * bottom.x + bottom.y * bottom.y;
    return make_float2(product.x / norm, product.y / norm);
}

CTO_INLINE double ctoCreal(ctoDoubleComplex z) { return z.x; }
CTO_INLINE double ctoCimag(ctoDoubleComplex z) { return z.y; }
CTO_INLINE double ctoCabs(ctoDoubleComplex z) { return hypot(z.x, z.y); }
CTO_INLINE ctoDoubleComplex ctoConj(ctoDoubleComplex z) { return make_double2(z.x, -z.y); }

CTO_INLINE ctoDoubleComplex ctoCadd(ctoDoubleComplex a, ctoDoubleComplex b) {
    return make_double2(a.x + b.x, a.y + b.y);
}

CTO_INLINE ctoDoubleComplex ctoCsub(ctoDoubleComplex a, ctoDoubleComplex b) {
    return make_double2(a.x - b.x, a.y - b.y);
}

CTO_INLINE ctoDoubleComplex ctoCmul(ctoDoubleComplex a, ctoDoubleComplex b) {
    return make_double2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

CTO_INLINE ctoDoubleComplex ctoCfma(ctoDoubleComplex a, ctoDoubleComplex b, ctoDoubleComplex c) {
    return make_double2(a.x * b.x + c.x - a.y * b.y, a.x * b.y + c.y + a.y * b.x);
}

/* Both operands are scaled first, so that the divisor's norm neither overflows nor underflows. */
CTO_INLINE ctoDoubleComplex ctoCdiv(ctoDoubleComplex a, ctoDoubleComplex b) {
    double scale = 1 / (fabs(b.x) + fabs(b.y));
    ctoDoubleComplex top = make_double2(a.x * scale, a.y * scale);
    ctoDoubleComplex bottom = make_double2(b.x * scale, b.y * scale);
    ctoDoubleComplex product = ctoCmul(top, ctoConj(bottom));
    double norm = bottom.x * bottom.x + bottom.y * bottom.y;
    return make_double2(product.x / norm, product.y / norm);
}

#endif
