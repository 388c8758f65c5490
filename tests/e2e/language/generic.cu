// Templates, lambdas, constants and the standard library's constexpr parts.
#include "both_sides.h"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <limits>
#include <type_traits>
#include <utility>

BOTH constexpr int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
constexpr int SIX = factorial(3);
template <class T> constexpr T THIRD = T(1) / 3;
template <int N> struct Table { static constexpr int size = N * 2; int cells[size]; BOTH static int twice() { return size * 2; } };
template <int... Values> BOTH int total() { return (Values + ... + 0); }
template <class... T> BOTH int digits(T... values) { int v = 0; ((v = v * 10 + int(values)), ...); return v; }
template <class T, int N> BOTH T last(const T (&array)[N]) { return array[N - 1]; }
template <class T> BOTH auto widen(T v) { if constexpr (std::is_integral_v<T>) return (long long)v; else return double(v); }
BOTH int first_row(int rows[][2], int extra = SIX) { auto row = rows; return row[1][0] + (*rows)[1] + extra; }

BOTH void templates(Log &log, int seed) {
    constexpr int local = factorial(4);
    int sized[factorial(3)] = {seed}, rows[2][2] = {{1, 2}, {3, 4}};
    Table<3> table{{1, 2, 3, 4, 5, 6 + seed}};
    log << SIX << local << sizeof sized << THIRD<float> * 300 << last(table.cells) << table.twice() << table.size;
    log << total<1, 2, 3>() << total<>() << digits(1, 'a' - 95, 3.5f, seed) << sizeof(widen(1.0f)) << first_row(rows);
}

struct Counter {
    int count;
    BOTH int stepped(int by) {
        auto step = [=] { count += by; };
        auto snapshot = [*this]() mutable { return ++count; };
        step();
        return snapshot() * 100 + count;
    }
};
template <class... T> BOTH int captured_pack(T... values) { return [=] { return digits(values...); }(); }
template <class F> BOTH int apply_twice(F f, int v) { return f(f(v)); }

BOTH void lambdas(Log &log, int seed) {
    Counter counter{seed};
    int cells[6] = {1, 2, 3, 4, 5, seed}, hits = 0;
    const int fixed = 4;
    constexpr float half = 0.5f;
    auto outer = [&, cells](int a) {
        auto inner = [=, &hits](auto b) { hits++; return cells[a] + b * fixed + seed; };
        return inner(1) + int(inner(half));
    };
    cells[5] = 99;
    log << counter.stepped(3) << outer(5) << hits << captured_pack(1, 2, seed);
    log << apply_twice([&ref = cells[0], seed](int v) { return ref += v + seed; }, 2) << cells[0];
}

struct Countdown {
    struct At { int left; BOTH int operator*() const { return left; } BOTH void operator++() { left--; } BOTH friend bool operator!=(At a, At b) { return a.left != b.left; } };
    int from;
};
BOTH Countdown::At begin(const Countdown &c) { return {c.from}; }
BOTH Countdown::At end(const Countdown &) { return {0}; }

BOTH void library(Log &log, int seed) {
    std::array<int, 3> three = {5, seed, 7};
    std::pair<int, float> pair{seed, 2.5f};
    auto [whole, real] = pair;
    auto &[x, y, z] = three;
    y += 10;
    for (int v : three) log << v;
    for (int v : {seed, 8}) log << v;
    for (int v : Countdown{seed + 1}) log << v;
    log << whole << real * 2 << x + z << three.size() << std::min(seed, 1) << std::max(2.5f, real + seed) << std::clamp(seed * 9, 3, 12);
    log << std::numeric_limits<int>::min() << (std::numeric_limits<float>::infinity() > 1e38f) << std::integral_constant<int, 5>{};
}

int main() {
    CHECK(templates);
    CHECK(lambdas);
    CHECK(library);
}
