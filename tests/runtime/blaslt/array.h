// A typed array with one copy on the host and one on the device, read and written as complex
// doubles. Its conversions are those of the public number types, not of the kernels under test.
#ifndef TESTS_BLASLT_ARRAY_H
#define TESTS_BLASLT_ARRAY_H

#include <complex.h>
#include <cutover/bf16.h>
#include <cutover/blasLt_extensions.h>
#include <cutover/fp8.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

// Ends the test unless `call` gives the expected status.
#define EXPECT_STATUS(expected, call) require_equal(expected, call, #call, __FILE__, __LINE__)
#define MUST(call) EXPECT_STATUS(0, call)
#define EXPECT(condition) EXPECT_STATUS(true, (bool)(condition))
#define COUNT(array) (sizeof(array) / sizeof *(array))

static inline void require_equal(long expected, long found, const char *text, const char *file,
                                 int line) {
    if (found != expected) {
        fprintf(stderr, "%s:%d: %s gave %ld, not %ld\n", file, line, text, found, expected);
        exit(1);
    }
}

static _Thread_local uint64_t random_state = 1;

static inline uint64_t random_bits(void) {
    uint64_t x = random_state += 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

static inline int random_below(int limit) { return (int)(random_bits() % (uint64_t)limit); }

static inline bool one_in(int chances) { return random_below(chances) == 0; }

// From -1 to 1, with a full mantissa.
static inline double random_real(void) { return (double)(random_bits() >> 11) * 0x1p-52 - 1; }

// C11's CMPLX, which glibc hides from clang. Arithmetic with I would lose the sign of a zero.
static inline double complex complex_of(double real, double imaginary) {
    return __builtin_complex(real, imaginary);
}

struct type_facts {
    ctoDataType part; // the type itself, unless it is complex
    int part_size, parts;
    double relative, absolute; // the most that rounding to it changes a number
    double low, high;          // where it saturates
};

static inline struct type_facts facts_of(ctoDataType type) {
    static const struct type_facts facts[] = {
        [CTO_R_64F] = {CTO_R_64F, 8, 1, 0x1p-53, 0, -INFINITY, INFINITY},
        [CTO_C_64F] = {CTO_R_64F, 8, 2, 0x1p-53, 0, -INFINITY, INFINITY},
        [CTO_R_32F] = {CTO_R_32F, 4, 1, 0x1p-24, 0x1p-126, -INFINITY, INFINITY},
        [CTO_C_32F] = {CTO_R_32F, 4, 2, 0x1p-24, 0x1p-126, -INFINITY, INFINITY},
        [CTO_R_16F] = {CTO_R_16F, 2, 1, 0x1p-11, 0x1p-25, -INFINITY, INFINITY},
        [CTO_C_16F] = {CTO_R_16F, 2, 2, 0x1p-11, 0x1p-24, -INFINITY, INFINITY},
        [CTO_R_16BF] = {CTO_R_16BF, 2, 1, 0x1p-8, 0x1p-126, -INFINITY, INFINITY},
        [CTO_R_8F_E4M3] = {CTO_R_8F_E4M3, 1, 1, 0x1p-4, 0x1p-10, -448, 448},
        [CTO_R_8F_E5M2] = {CTO_R_8F_E5M2, 1, 1, 0x1p-3, 0x1p-17, -57344, 57344},
        [CTO_R_32I] = {CTO_R_32I, 4, 1, 0, 0.5, INT32_MIN, INT32_MAX},
        [CTO_R_8I] = {CTO_R_8I, 1, 1, 0, 0.5, -128, 127},
        [CTO_R_8U] = {CTO_R_8U, 1, 1, 0, 0.5, 0, 255},
    };
    return facts[type];
}

static inline bool is_integer(ctoDataType type) { return facts_of(type).relative == 0; }

union part {
    double f64;
    float f32;
    int32_t s32;
    uint16_t u16;
    int8_t s8;
    uint8_t u8;
};

static inline double decode(ctoDataType type, const void *bytes) {
    union part part;
    memcpy(&part, bytes, facts_of(type).part_size);
    switch (type) {
    case CTO_R_64F: return part.f64;
    case CTO_R_32F: return part.f32;
    case CTO_R_16F: return cto_half_to_float(part.u16);
    case CTO_R_16BF: return cto_bfloat16_to_float(part.u16);
    case CTO_R_8F_E4M3: return cto_e4m3_to_float(part.u8);
    case CTO_R_8F_E5M2: return cto_e5m2_to_float(part.u8);
    case CTO_R_32I: return part.s32;
    case CTO_R_8I: return part.s8;
    default: return part.u8;
    }
}

static inline void encode(ctoDataType type, void *bytes, double x) {
    union part part;
    switch (type) {
    case CTO_R_64F: part.f64 = x; break;
    case CTO_R_32F: part.f32 = (float)x; break;
    case CTO_R_16F: part.u16 = cto_half_from_float((float)x); break;
    case CTO_R_16BF: part.u16 = cto_bfloat16_from_float((float)x); break;
    case CTO_R_8F_E4M3: part.u8 = cto_e4m3_from_float((float)x); break;
    case CTO_R_8F_E5M2: part.u8 = cto_e5m2_from_float((float)x); break;
    case CTO_R_32I: part.s32 = (int32_t)x; break;
    case CTO_R_8I: part.s8 = (int8_t)x; break;
    default: part.u8 = (uint8_t)x;
    }
    memcpy(bytes, &part, facts_of(type).part_size);
}

enum { CANARY_BYTES = 256 };

// Elements lie between two runs of canaries. `sent` is what the device is given, and `received` is
// what it held at the last download.
struct array {
    struct type_facts facts;
    size_t size, start, step, imaginary_offset; // in bytes
    unsigned char *sent, *received, *device;
};

// Every byte starts as 0xff, which in a floating-point type is NaN, so that stray reads show.
static inline struct array array_create(ctoDataType type, size_t count, size_t offset,
                                        bool planar) {
    struct type_facts facts = facts_of(type);
    size_t element_size = (size_t)facts.part_size * facts.parts;
    struct array array = {.facts = facts,
                          .start = CANARY_BYTES + offset * element_size,
                          .step = planar ? (size_t)facts.part_size : element_size,
                          .imaginary_offset = facts.part_size * (planar ? count + 1 : 1)};
    array.size = array.start + (count + 1) * element_size + CANARY_BYTES;
    array.sent = malloc(array.size);
    array.received = malloc(array.size);
    EXPECT(array.sent && array.received);
    memset(array.sent, 0xff, array.size);
    MUST(ctoMalloc((void **)&array.device, array.size));
    return array;
}

static inline void array_destroy(struct array *array) {
    free(array->sent);
    free(array->received);
    MUST(ctoFree(array->device));
}

static inline void *array_pointer(const struct array *array, size_t index) {
    return array->device + array->start + index * array->step;
}

static inline void array_upload(const struct array *array) {
    MUST(ctoMemcpy(array->device, array->sent, array->size, ctoMemcpyHostToDevice));
}

static inline void array_download(const struct array *array) {
    MUST(ctoMemcpy(array->received, array->device, array->size, ctoMemcpyDeviceToHost));
}

static inline double complex array_read(const struct array *array, const unsigned char *copy,
                                        size_t index) {
    const unsigned char *real = copy + array->start + index * array->step;
    ctoDataType part = array->facts.part;
    return complex_of(decode(part, real),
                      array->facts.parts == 2 ? decode(part, real + array->imaginary_offset) : 0);
}

static inline double complex array_get(const struct array *array, size_t index) {
    return array_read(array, array->sent, index);
}

static inline void array_set(const struct array *array, size_t index, double complex x) {
    unsigned char *real = array->sent + array->start + index * array->step;
    encode(array->facts.part, real, creal(x));
    if (array->facts.parts == 2)
        encode(array->facts.part, real + array->imaginary_offset, cimag(x));
}

// Floating-point types get values from -1 to 1, and integers span 8 bits.
static inline void array_randomize(const struct array *array, size_t index) {
    if (is_integer(array->facts.part))
        array_set(array, index, random_below(256) - (array->facts.part == CTO_R_8U ? 0 : 128));
    else
        array_set(array, index, complex_of(random_real(), random_real()));
}

static inline struct array array_create_random(ctoDataType type, size_t count) {
    struct array array = array_create(type, count, 0, false);
    for (size_t i = 0; i < count; i++)
        array_randomize(&array, i);
    array_upload(&array);
    return array;
}

// The most that a stored element may differ from `exact`, if it was computed within `error`.
static inline double array_allowance(const struct array *array, double complex exact,
                                     double error) {
    return error + array->facts.relative * (cabs(exact) + error) + array->facts.absolute;
}

// Compares a received element, then puts back what was sent: once every output has been taken,
// array_is_intact tells whether anything else was written. `name` may be NULL, to say nothing.
static inline bool array_take(const struct array *array, const char *name, size_t index,
                              double complex exact, double error) {
    exact = complex_of(fmin(fmax(creal(exact), array->facts.low), array->facts.high), cimag(exact));
    double complex found = array_read(array, array->received, index);
    for (int part = 0; part < array->facts.parts; part++) {
        size_t at = array->start + index * array->step + part * array->imaginary_offset;
        memcpy(array->received + at, array->sent + at, array->facts.part_size);
    }
    double allowance = array_allowance(array, exact, error);
    bool agrees = cabs(found - exact) <= allowance;
    if (!agrees && name)
        fprintf(stderr, "%s[%zu] is %.10g%+.10gi, and should be %.10g%+.10gi within %.3g\n", name,
                index, creal(found), cimag(found), creal(exact), cimag(exact), allowance);
    return agrees;
}

static inline bool array_is_intact(const struct array *array) {
    return memcmp(array->sent, array->received, array->size) == 0;
}

static inline double reference_gelu_tanh(double x) {
    return tanh(sqrt(2 / acos(-1)) * (x + 0.044715 * x * x * x));
}

static inline double reference_gelu(double x) { return x * (1 + reference_gelu_tanh(x)) / 2; }

#endif
