// The standard library's value types in a kernel, under both of their names.
#include "both_sides.h"

#include <complex>
#include <cuda/std/complex>
#include <cuda/std/optional>
#include <cuda/std/tuple>
#include <cuda/std/variant>

template <class T> BOTH void put(Log &log, cuda::std::complex<T> z) {
    log << llround(z.real() * 64) << llround(z.imag() * 64);
}

template <class T> BOTH void complexes(Log &log, int seed) {
    using Complex = cuda::std::complex<T>;
    constexpr Complex unit(0, 1);
    Complex a(1.5, seed), b = T(2), many[2];
    put(log, a * unit + b - a / Complex(3, -4));
    put(log, T(3) / a - a * T(2) + -a / T(4));
    put(log, Complex(T(1e30), T(2e30)) / Complex(T(3e30), T(1e30)));
    a *= a, b -= T(1), many[1] += a;
    many[0].imag(7);
    put(log, conj(many[1]) + many[0]);
    put(log, cuda::std::complex<double>(a));
    put(log, exp(b * unit) + sqrt(a));
    log << llround(abs(a) * 64) << llround(norm(a)) << llround(arg(a) * 64) << (b == T(1));
}

BOTH cuda::std::tuple<int, float, char> three(int seed) { return {seed, 2.5f, 'x'}; }

BOTH void tuples(Log &log, int seed) {
    int whole = 0, other = 9;
    float real = 0;
    cuda::std::tie(whole, real, cuda::std::ignore) = three(seed);
    cuda::std::tie(whole, other) = cuda::std::make_pair(other, whole);
    auto joined = cuda::std::tuple_cat(three(1), cuda::std::make_tuple(7L));
    cuda::std::get<long>(joined) += seed;
    cuda::std::swap(whole, other);
    log << whole << other << llround(real * 2) << cuda::std::get<3>(joined) << (three(seed) < three(1));
}

struct Counted {
    Log *log;
    BOTH Counted(Log &to) : log(&to) { *log << 1; }
    BOTH Counted(const Counted &other) : log(other.log) { *log << 2; }
    BOTH ~Counted() { *log << 3; }
};

BOTH void alternatives(Log &log, int seed) {
    cuda::std::optional<Counted> maybe;
    if (seed)
        maybe.emplace(log);
    auto copy = maybe;
    maybe.reset();
    log << copy.has_value();
    cuda::std::variant<int, float> number = 4;
    if (seed == 1)
        number = 1.5f;
    log << number.index() << cuda::std::visit([](auto value) { return int(value * 2); }, number);
}

int main() {
    CHECK(complexes<float>);
    CHECK(complexes<double>);
    CHECK(tuples);
    CHECK(alternatives);
}
