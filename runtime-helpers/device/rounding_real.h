/* The part of rounding.h that is included once for float and once for double. */

#ifdef CTO_NVIDIA

#define CTO_UNARY(name, mode, direction)                                         \
    __asm__(#name "." #mode CTO_REAL_PTX " %0, %0;" : "+" CTO_REAL_REGISTER(a)); \
    return a
#define CTO_BINARY(name, mode, direction)               \
    __asm__(#name "." #mode CTO_REAL_PTX " %0, %0, %1;" \
            : "+" CTO_REAL_REGISTER(a)                  \
            : CTO_REAL_REGISTER(b));                    \
    return a
#define CTO_TERNARY(name, mode, direction)                  \
    __asm__(#name "." #mode CTO_REAL_PTX " %0, %0, %1, %2;" \
            : "+" CTO_REAL_REGISTER(a)                      \
            : CTO_REAL_REGISTER(b), CTO_REAL_REGISTER(c));  \
    return a

#else

/* `excess` has the sign of exact - nearest. It is NaN where an operand was not finite. */
CTO_FUNCTION CTO_REAL CTO_REAL_NAME(redirect)(CTO_REAL nearest, CTO_REAL excess, int mode) {
    bool up = mode == CTO_ROUND_UP || (mode == CTO_ROUND_ZERO && nearest < 0);
    bool down = mode == CTO_ROUND_DOWN || (mode == CTO_ROUND_ZERO && nearest > 0);
    if ((up && excess > 0) || (down && excess < 0))
        return nextafter(nearest, copysign((CTO_REAL)INFINITY, excess));
    return nearest;
}

/* What a + b loses when it is rounded to `sum`. */
CTO_FUNCTION CTO_REAL CTO_REAL_NAME(sum_error)(CTO_REAL a, CTO_REAL b, CTO_REAL sum) {
    return fabs(a) < fabs(b) ? a - (sum - b) : b - (sum - a);
}

/* Rounding down, a sum that cancels is -0. */
CTO_FUNCTION CTO_REAL CTO_REAL_NAME(sign_zero)(CTO_REAL sum, bool has_negative_term, int mode) {
    return sum == 0 && has_negative_term && mode == CTO_ROUND_DOWN ? -(CTO_REAL)0 : sum;
}

CTO_FUNCTION CTO_REAL CTO_REAL_NAME(add_rounded)(CTO_REAL a, CTO_REAL b, int mode) {
    CTO_NO_CONTRACTION
    CTO_KEEP_ROUNDED(a);
    CTO_KEEP_ROUNDED(b);
    CTO_REAL sum = CTO_REAL_NAME(sign_zero)(a + b, signbit(a) || signbit(b), mode);
    return CTO_REAL_NAME(redirect)(sum, CTO_REAL_NAME(sum_error)(a, b, sum), mode);
}

CTO_FUNCTION CTO_REAL CTO_REAL_NAME(sub_rounded)(CTO_REAL a, CTO_REAL b, int mode) {
    return CTO_REAL_NAME(add_rounded)(a, -b, mode);
}

/* The rest find their error with the exponents taken out, so that it cannot underflow. */
CTO_FUNCTION CTO_REAL CTO_REAL_NAME(mul_rounded)(CTO_REAL a, CTO_REAL b, int mode) {
    CTO_NO_CONTRACTION
    CTO_REAL product = a * b;
    CTO_KEEP_ROUNDED(product);
    if (mode == CTO_ROUND_NEAREST)
        return product;
    int a_exponent, b_exponent;
    a = frexp(a, &a_exponent);
    b = frexp(b, &b_exponent);
    return CTO_REAL_NAME(redirect)(product, fma(a, b, -ldexp(product, -a_exponent - b_exponent)),
                                   mode);
}

CTO_FUNCTION CTO_REAL CTO_REAL_NAME(div_rounded)(CTO_REAL a, CTO_REAL b, int mode) {
    CTO_REAL quotient = a / b;
    if (mode == CTO_ROUND_NEAREST)
        return quotient;
    int a_exponent, b_exponent;
    a = frexp(a, &a_exponent);
    b = frexp(b, &b_exponent);
    return CTO_REAL_NAME(redirect)(quotient,
                                   fma(-ldexp(quotient, b_exponent - a_exponent), b, a) * b, mode);
}

CTO_FUNCTION CTO_REAL CTO_REAL_NAME(rcp_rounded)(CTO_REAL a, int mode) {
    return CTO_REAL_NAME(div_rounded)(1, a, mode);
}

CTO_FUNCTION CTO_REAL CTO_REAL_NAME(sqrt_rounded)(CTO_REAL a, int mode) {
    CTO_REAL root = sqrt(a);
    if (mode == CTO_ROUND_NEAREST)
        return root;
    int exponent;
    CTO_REAL fraction = frexp(root, &exponent);
    return CTO_REAL_NAME(redirect)(root, fma(-fraction, fraction, ldexp(a, -2 * exponent)), mode);
}

/* The sign of a * b + c - result, by the method of Boldo and Muller. A term far below the other
 * counts only by its sign, so it is raised to where it cannot underflow. */
CTO_FUNCTION CTO_REAL CTO_REAL_NAME(fma_error)(CTO_REAL a, CTO_REAL b, CTO_REAL c,
                                               CTO_REAL result) {
    CTO_NO_CONTRACTION
    const int negligible = -16 * (int)sizeof(CTO_REAL);
    int a_exponent, b_exponent, c_exponent;
    a = frexp(a, &a_exponent);
    b = frexp(b, &b_exponent);
    c = frexp(c, &c_exponent);
    int exponent = a_exponent + b_exponent;
    int scale = c != 0 && c_exponent > exponent ? c_exponent : exponent;
    a = ldexp(a, exponent - scale > negligible ? exponent - scale : negligible);
    c = ldexp(c, c_exponent - scale > negligible ? c_exponent - scale : negligible);

    CTO_REAL product = a * b, product_error = fma(a, b, -product);
    CTO_KEEP_ROUNDED(product);
    CTO_REAL low = c + product_error, high = product + low;
    return high - ldexp(result, -scale) + CTO_REAL_NAME(sum_error)(product, low, high) +
           CTO_REAL_NAME(sum_error)(c, product_error, low);
}

CTO_FUNCTION CTO_REAL CTO_REAL_NAME(fma_rounded)(CTO_REAL a, CTO_REAL b, CTO_REAL c, int mode) {
    CTO_REAL result = fma(a, b, c);
    if (mode == CTO_ROUND_NEAREST)
        return result;
    CTO_REAL excess = a == 0 || b == 0 ? 0 : CTO_REAL_NAME(fma_error)(a, b, c, result);
    if (excess == 0)
        return CTO_REAL_NAME(sign_zero)(result, signbit(c) || !signbit(a) != !signbit(b), mode);
    return CTO_REAL_NAME(redirect)(result, excess, mode);
}

#define CTO_UNARY(name, mode, direction) return CTO_REAL_NAME(name##_rounded)(a, direction)
#define CTO_BINARY(name, mode, direction) return CTO_REAL_NAME(name##_rounded)(a, b, direction)
#define CTO_TERNARY(name, mode, direction) return CTO_REAL_NAME(name##_rounded)(a, b, c, direction)

#endif

#define CTO_OPERATIONS(suffix, mode, direction)                                             \
    CTO_FUNCTION CTO_REAL CTO_REAL_NAME(add_##suffix)(CTO_REAL a, CTO_REAL b) {             \
        CTO_BINARY(add, mode, direction);                                                   \
    }                                                                                       \
    CTO_FUNCTION CTO_REAL CTO_REAL_NAME(sub_##suffix)(CTO_REAL a, CTO_REAL b) {             \
        CTO_BINARY(sub, mode, direction);                                                   \
    }                                                                                       \
    CTO_FUNCTION CTO_REAL CTO_REAL_NAME(mul_##suffix)(CTO_REAL a, CTO_REAL b) {             \
        CTO_BINARY(mul, mode, direction);                                                   \
    }                                                                                       \
    CTO_FUNCTION CTO_REAL CTO_REAL_NAME(div_##suffix)(CTO_REAL a, CTO_REAL b) {             \
        CTO_BINARY(div, mode, direction);                                                   \
    }                                                                                       \
    CTO_FUNCTION CTO_REAL CTO_REAL_NAME(rcp_##suffix)(CTO_REAL a) {                         \
        CTO_UNARY(rcp, mode, direction);                                                    \
    }                                                                                       \
    CTO_FUNCTION CTO_REAL CTO_REAL_NAME(sqrt_##suffix)(CTO_REAL a) {                        \
        CTO_UNARY(sqrt, mode, direction);                                                   \
    }                                                                                       \
    CTO_FUNCTION CTO_REAL CTO_REAL_NAME(fma_##suffix)(CTO_REAL a, CTO_REAL b, CTO_REAL c) { \
        CTO_TERNARY(fma, mode, direction);                                                  \
    }
CTO_OPERATIONS(rn, rn, CTO_ROUND_NEAREST)
CTO_OPERATIONS(rz, rz, CTO_ROUND_ZERO)
CTO_OPERATIONS(ru, rp, CTO_ROUND_UP)
CTO_OPERATIONS(rd, rm, CTO_ROUND_DOWN)

#undef CTO_OPERATIONS
#undef CTO_UNARY
#undef CTO_BINARY
#undef CTO_TERNARY
#undef CTO_REAL
#undef CTO_REAL_NAME
#undef CTO_REAL_PTX
#undef CTO_REAL_REGISTER
