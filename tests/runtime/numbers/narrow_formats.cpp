// The 16-bit and 8-bit formats on the host, against a reference that shares none of their method:
// it lists each format's values from their definition, and rounds by searching that list.
//
// Every value is tried, with every midpoint between neighbours and the numbers next to each.
#include <cutover/fp4.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <functional>
#include <random>
#include <vector>

namespace {

int failures;

void expect(const char *what, long double input, unsigned long long got,
            unsigned long long wanted) {
    if (got != wanted && failures++ < 20)
        printf("%s of %La: got %#llx, wanted %#llx\n", what, input, got, wanted);
}

struct Format {
    std::vector<long double> values; // By code. The last is the first that overflows.
    unsigned sign;

    Format(int fraction_bits, int bias, unsigned overflow, unsigned sign_bit) : sign(sign_bit) {
        for (unsigned code = 0; code <= overflow; code++) {
            int exponent = (int)code >> fraction_bits;
            long double fraction =
                std::ldexp((long double)(code % (1u << fraction_bits)), -fraction_bits);
            values.push_back(std::ldexp(fraction + (exponent != 0), std::max(exponent, 1) - bias));
        }
    }

    unsigned overflow() const { return values.size() - 1; }

    unsigned round(long double value, ctoRoundMode mode, bool saturate = false) const {
        long double size = std::fabs(value);
        unsigned below =
            std::upper_bound(values.begin(), values.end() - 1, size) - values.begin() - 1;
        long double middle = (values[below] + values[below + 1]) / 2;
        bool away = mode == (std::signbit(value) ? ctoRoundMinInf : ctoRoundPosInf);
        if (mode == ctoRoundNearest)
            away = size > middle || (size == middle && below % 2 != 0);
        unsigned code = below + (std::isinf(value) || (away && size != values[below]));
        return std::min(code, overflow() - saturate) | (std::signbit(value) ? sign : 0);
    }

    template <class Real> void for_each_input(const std::function<void(Real)> &check) const {
        for (unsigned code = 0; code < overflow(); code++)
            for (Real centre : {(Real)values[code], (Real)((values[code] + values[code + 1]) / 2)})
                for (Real input : {std::nextafter(centre, Real(0)), centre,
                                   std::nextafter(centre, Real(INFINITY))}) {
                    check(input);
                    check(-input);
                }
        for (Real input : {std::numeric_limits<Real>::max(), Real(INFINITY), Real(-INFINITY)})
            check(input);
    }
};

template <class T> T from_bits(unsigned bits) {
    T value;
    value.__x = bits;
    return value;
}

template <class T> void check_widening(const Format &format) {
    for (unsigned code = 0; code < format.overflow(); code++)
        for (unsigned sign : {0u, format.sign}) {
            float wanted = (float)(sign ? -format.values[code] : format.values[code]);
            expect("widening", wanted, cto_float_to_bits(float(from_bits<T>(code | sign))),
                   cto_float_to_bits(wanted));
        }
}

// The operands' exponents are near enough that a long double holds each exact result.
template <class T> void check_arithmetic(const Format &format) {
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): runs must repeat.
    std::uniform_real_distribution<float> fraction(-1, 1);
    auto any = [&] { return T(std::ldexp(fraction(random), (int)(random() % 20) - 12)); };
    for (int i = 0; i < 200000; i++) {
        T a = any(), b = any(), c = any();
        long double x = float(a), y = float(b), z = float(c);
        expect("sum", x + y, (a + b).__x, format.round(x + y, ctoRoundNearest));
        expect("product", x * y, (a * b).__x, format.round(x * y, ctoRoundNearest));
        expect("fma", x * y + z, __hfma(a, b, c).__x, format.round(x * y + z, ctoRoundNearest));
    }
}

template <class T>
void check_float16(const Format &format, const std::vector<T (*)(float)> &from_float,
                   const std::vector<T (*)(long long)> &from_integer) {
    check_widening<T>(format);
    check_arithmetic<T>(format);
    format.for_each_input<double>([&](double input) {
        expect("double", input, T(input).__x, format.round(input, ctoRoundNearest));
    });
    for (ctoRoundMode mode : {ctoRoundNearest, ctoRoundZero, ctoRoundPosInf, ctoRoundMinInf}) {
        expect("NaN", NAN, from_float[mode](-NAN).__x, 0x7fff);
        format.for_each_input<float>([&](float input) {
            expect("float", input, from_float[mode](input).__x, format.round(input, mode));
            if (std::fabs(input) >= 1 && std::fabs(input) < 0x1p62f)
                for (long long whole = (long long)input - 1; whole <= (long long)input + 1; whole++)
                    expect("integer", whole, from_integer[mode](whole).__x,
                           format.round(whole, mode));
        });
    }
}

template <class T> void check_minifloat(const Format &format) {
    check_widening<T>(format);
    format.for_each_input<float>([&](float input) {
        expect("float", input, T(input).__x, format.round(input, ctoRoundNearest, true));
    });
    format.for_each_input<double>([&](double input) {
        expect("double", input, T(input).__x, format.round(input, ctoRoundNearest, true));
    });
}

} // namespace

int main() {
    check_float16<__half>(Format(10, 15, 0x7c00, 0x8000),
                          {__float2half_rn, __float2half_rz, __float2half_ru, __float2half_rd},
                          {__ll2half_rn, __ll2half_rz, __ll2half_ru, __ll2half_rd});
    check_float16<__cto_bfloat16>(
        Format(7, 127, 0x7f80, 0x8000),
        {__float2bfloat16_rn, __float2bfloat16_rz, __float2bfloat16_ru, __float2bfloat16_rd},
        {__ll2bfloat16_rn, __ll2bfloat16_rz, __ll2bfloat16_ru, __ll2bfloat16_rd});
    check_minifloat<__cto_fp8_e4m3>(Format(3, 7, 0x7f, 0x80));
    check_minifloat<__cto_fp8_e5m2>(Format(2, 15, 0x7c, 0x80));
    check_minifloat<__cto_fp4_e2m1>(Format(1, 1, 8, 8));
    return failures != 0;
}
