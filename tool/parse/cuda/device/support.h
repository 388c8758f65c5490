// What C++ has and OpenCL C lacks. Lowering calls these by name, and lowers them as any function.
#pragma once

// Bit-fields: `width` bits from bit `first` on, lowest first.
CTO_DEVICE_INLINE unsigned long cto_read_bits(const unsigned char *bytes, int first, int width,
                                              bool is_signed) {
    unsigned long value = bytes[first / 8] >> first % 8;
    for (int done = 8 - first % 8; done < width; done += 8)
        value |= (unsigned long)bytes[(first + done) / 8] << done;
    const int spare = (64 - width) & 63;
    return is_signed ? (long)(value << spare) >> spare : value << spare >> spare;
}

// Returns the value that the field then has.
CTO_DEVICE_INLINE unsigned long cto_write_bits(unsigned char *bytes, int first, int width,
                                               bool is_signed, unsigned long value) {
    const unsigned long mask = ~0ul >> (64 - width);
    value &= mask;
    bytes[first / 8] = (bytes[first / 8] & ~(mask << first % 8)) | value << first % 8;
    for (int done = 8 - first % 8; done < width; done += 8)
        bytes[(first + done) / 8] = (bytes[(first + done) / 8] & ~(mask >> done)) | value >> done;
    return cto_read_bits(bytes, first, width, is_signed);
}

// A pointer to a method, of the size that `sizeof` gives it.
struct cto_method_pointer {
    unsigned long number, spare;
};

// C's _Complex numbers, on which std::complex is built. A real operand has no imaginary part, not
// even a zero, and the name says on which side it stands.
#define CTO_COMPLEX_OPERATION(Real, name, Left, Right, ...)                     \
    CTO_DEVICE_INLINE cto_##Real##_parts cto_##Real##_##name(Left a, Right b) { \
        return {__VA_ARGS__};                                                   \
    }
#define CTO_COMPLEX_OPERATIONS(Real, Parts, suffix)                                            \
    struct Parts {                                                                             \
        Real real, imaginary;                                                                  \
    };                                                                                         \
    __device__ Real cto_complex_product##suffix(Real, Real, Real, Real, int part);             \
    __device__ Real cto_complex_quotient##suffix(Real, Real, Real, Real, int part);            \
    CTO_COMPLEX_OPERATION(Real, add, Parts, Parts, a.real + b.real, a.imaginary + b.imaginary) \
    CTO_COMPLEX_OPERATION(Real, add_real, Parts, Real, a.real + b, a.imaginary)                \
    CTO_COMPLEX_OPERATION(Real, real_add, Real, Parts, a + b.real, b.imaginary)                \
    CTO_COMPLEX_OPERATION(Real, subtract, Parts, Parts, a.real - b.real,                       \
                          a.imaginary - b.imaginary)                                           \
    CTO_COMPLEX_OPERATION(Real, subtract_real, Parts, Real, a.real - b, a.imaginary)           \
    CTO_COMPLEX_OPERATION(Real, real_subtract, Real, Parts, a - b.real, -b.imaginary)          \
    CTO_COMPLEX_OPERATION(                                                                     \
        Real, multiply, Parts, Parts,                                                          \
        cto_complex_product##suffix(a.real, a.imaginary, b.real, b.imaginary, 0),              \
        cto_complex_product##suffix(a.real, a.imaginary, b.real, b.imaginary, 1))              \
    CTO_COMPLEX_OPERATION(Real, multiply_real, Parts, Real, a.real *b, a.imaginary *b)         \
    CTO_COMPLEX_OPERATION(Real, real_multiply, Real, Parts, b.real *a, b.imaginary *a)         \
    CTO_COMPLEX_OPERATION(                                                                     \
        Real, divide, Parts, Parts,                                                            \
        cto_complex_quotient##suffix(a.real, a.imaginary, b.real, b.imaginary, 0),             \
        cto_complex_quotient##suffix(a.real, a.imaginary, b.real, b.imaginary, 1))             \
    CTO_COMPLEX_OPERATION(Real, divide_real, Parts, Real, a.real / b, a.imaginary / b)         \
    CTO_COMPLEX_OPERATION(Real, real_divide, Real, Parts, cto_##Real##_divide({a, 0}, b))
CTO_COMPLEX_OPERATIONS(float, cto_float_parts, f)
CTO_COMPLEX_OPERATIONS(double, cto_double_parts, )
#undef CTO_COMPLEX_OPERATIONS
#undef CTO_COMPLEX_OPERATION
