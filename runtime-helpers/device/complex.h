/* One part of a product or a quotient of complex numbers, for float (f) and double. As in C's Annex
 * G, which cuda::std::complex follows, an infinite operand or a zero divisor gives no NaN. */
#ifndef CUTOVER_DEVICE_COMPLEX_H
#define CUTOVER_DEVICE_COMPLEX_H

#include "device/base.h"

#define CTO_DEFINE_COMPLEX(Real, suffix)                                                       \
    /* The sign of a part, with the size 1 where it is infinite and `is_scaled`. */            \
    CTO_FUNCTION Real cto_direction##suffix(Real part, bool is_scaled) {                       \
        return is_scaled || isnan(part) ? copysign((Real)(isinf(part) ? 1 : 0), part) : part;  \
    }                                                                                          \
    CTO_FUNCTION Real cto_complex_product##suffix(Real a, Real b, Real c, Real d, int part) {  \
        const Real x = a * c - b * d, y = a * d + b * c;                                       \
        const bool left = isinf(a) || isinf(b), right = isinf(c) || isinf(d);                  \
        if (!isnan(x) || !isnan(y) || !(left || right))                                        \
            return part ? y : x;                                                               \
        a = cto_direction##suffix(a, left), b = cto_direction##suffix(b, left);                \
        c = cto_direction##suffix(c, right), d = cto_direction##suffix(d, right);              \
        return INFINITY * (part ? a * d + b * c : a * c - b * d);                              \
    }                                                                                          \
    CTO_FUNCTION Real cto_complex_quotient##suffix(Real a, Real b, Real c, Real d, int part) { \
        if (c == 0 && d == 0)                                                                  \
            return copysign((Real)INFINITY, c) * (part ? b : a);                               \
        if (isinf(c) || isinf(d)) {                                                            \
            c = cto_direction##suffix(c, true), d = cto_direction##suffix(d, true);            \
            return 0 * (part ? b * c - a * d : a * c + b * d);                                 \
        }                                                                                      \
        /* A power of two keeps the squares from overflowing, and loses no bits. */            \
        const int scale = isnan(c + d) ? 0 : ilogb(fmax(fabs(c), fabs(d)));                    \
        c = ldexp(c, -scale), d = ldexp(d, -scale);                                            \
        const Real x = a * c + b * d, y = b * c - a * d;                                       \
        if (!isnan(x) || !isnan(y) || !(isinf(a) || isinf(b)))                                 \
            return ldexp((part ? y : x) / (c * c + d * d), -scale);                            \
        a = cto_direction##suffix(a, true), b = cto_direction##suffix(b, true);                \
        return INFINITY * (part ? b * c - a * d : a * c + b * d);                              \
    }
CTO_DEFINE_COMPLEX(float, f)
#ifdef CTO_HAS_DOUBLE
CTO_DEFINE_COMPLEX(double, )
#endif
#undef CTO_DEFINE_COMPLEX

#endif
