// Shapes that libclang shows alike though they mean different things.
#include "both_sides.h"

#include <new>
#include <cuda_fp16.h>
#include <tuple>
#include <utility>

template <class Self> struct Doubler { BOTH int doubled() const { return 2 * static_cast<const Self *>(this)->value; } };
struct Number : Doubler<Number> { int value; };
struct Cell { int value; BOTH Cell &raise() { value++; return *this; } BOTH Cell *operator->() { return this; } };
typedef int &IntReference;

BOTH int &pick(int &a, int &b, bool first) { return first ? a : b; }
BOTH void advance(const int *&cursor) { cursor++; }
BOTH int through(const int *const &cursor) { return *cursor; }

BOTH void casts(Log &log, int seed) {
    Number number;
    number.value = seed;
    int a = seed, b = 5, cells[3] = {1, 2, 3}, &alias = a;
    const int *cursor = cells;
    advance(cursor);
    log << number.doubled() << *(unsigned *)&alias << through(cells) << *cursor << (long long)(float)pick(a, b, seed);
    log << (long long)(float)(seed ? a : b) << (long long)(float)({ a; }) << (long long)(float)(a++) << (long long)(float)(a += 1);
    (IntReference)b += 2;
    const_cast<int &>(*cursor) = 8;
    reinterpret_cast<short(&)[2]>(cells[2])[1] = 1;
    Cell cell{1};
    Cell(cell).raise();
    static_cast<Cell &>(cell).raise();
    (seed ? cell : Cell{7}).raise();
    log << b << cells[1] << cells[2] << cell->value << (long long)(int2{1, 2}).y;
}

BOTH int next(int &counter) { return ++counter; }
struct Chain { int value; BOTH Chain &add(int v) { value = value * 10 + v; return *this; } };

BOTH void order(Log &log, int seed) {
    int counter = seed, cells[8] = {};
    log << next(counter) << next(counter) << counter;
    Chain chain{0};
    chain.add(next(counter)).add(counter).add(next(counter));
    int listed[] = {next(counter), counter, next(counter)};
    counter = 0;
    cells[next(counter)] = next(counter) + 4;
    bool skipped = seed && chain.add(Chain{2}.value).value;
    log << chain.value << listed[0] << listed[1] << listed[2] << cells[1] << cells[2] << skipped;
}

BOTH int twice(int v) { return 2 * v; }
template <int N> BOTH int plus(int v) { return v + N; }
struct Entry { int (*function)(int); int argument; };
struct Pair16 { __half low, high; };
template <class T> struct Wrapper { T value; template <class U> BOTH Wrapper(U a, U b) : value(a + b) {} };
namespace config { static const int LIMIT = 3; constexpr float GAIN = LIMIT * 0.5f; }
struct Limits { static const int MOST = 9; enum { LEAST = MOST - 7 }; static constexpr Limits *NONE = nullptr; };
using namespace config;

BOTH void braces(Log &log, int seed) {
    const Entry entries[] = {{twice, 1}, {plus<3>, seed}};
    for (const Entry &entry : entries) log << entry.function(entry.argument);
    Pair16 halves = {1.5f, float(seed)};
    Wrapper<int> wrapped[2] = {{1, seed}, {2.5, 1.0}};
    float widened[2] = {halves.low, 3};
    log << float(halves.high) << wrapped[0].value << wrapped[1].value << widened[0] * 2;
    log << LIMIT << GAIN * 2 << Limits::MOST << Limits().LEAST << (Limits::NONE == nullptr);
}

BOTH std::tuple<int, float, char> three(int seed) { return {seed, 1.5f, 'x'}; }

BOTH void tuples(Log &log, int seed) {
    auto all = three(seed);
    log << std::get<0>(all) << std::get<1>(all) * 2 << std::get<2>(all);
    auto [whole, real, letter] = all;
    log << whole << real * 2 << letter << std::make_pair(seed, 4).second;
}

struct Point { char tag; float x, y; };
template <float Point::*Axis> BOTH float along(const Point &point) { return point.*Axis; }
BOTH constexpr float operator""_k(long double value) { return value * 1000; }
BOTH constexpr int operator""_pairs(unsigned long long count) { return 2 * count; }
struct Parting { Log &log; BOTH ~Parting() { log << 1; } };

BOTH void rare_forms(Log &log, int seed) {
    Point point{'p', 1, 2};
    float Point::*axis = seed ? &Point::x : &Point::y;
    (&point)->*axis += 5;
    log << point.x << along<&Point::y>(point) << 1.5_k << 4_pairs << seed * 3.14159265358979323846L * 100;
    int (*steps[])(int) = {[](int x) { return x + 1; }, [](int x) { return x * 7; }};
    Parting (*make)(Log &) = [](Log &log) { return Parting{log}; };
    const Parting parting = make(log);
    union { int whole; short halves[2]; };
    whole = 0x10002 + seed;
    while (int left = halves[0]--)
        switch (left) { case 1 ... 2: log << steps[left - 1](whole); break; default: log << left; }
}

enum class Wide : long long { one = 1, far = 1LL << 40 };
struct Padded { long whole; char last; BOTH Padded(int x) : whole(x), last(x) {} };
struct Wrapped : Padded { using Padded::Padded; };
struct Filled : Wrapped { char in_padding = 42; using Wrapped::Wrapped; };
BOTH const int &lasting() { static constexpr int value = 11; return value; }
template <int N> constexpr long fibonacci = fibonacci<N - 1> + fibonacci<N - 2>;
template <> constexpr long fibonacci<1> = 1;
template <> constexpr long fibonacci<0> = 0;
#define TWO_STEPS {[](int x) { return x + 3; }, [](int x) { return x * 4; }}

BOTH void identities(Log &log, int seed) {
    log << (Wide::one < Wide::far) << (Wide::far > Wide::one) << (Wide::one == Wide(seed + (1LL << 32)));
    struct { unsigned low : 3; } bits{5};
    log << (bits.low-- - 9 < 0);
    log << (bits.low++ > -seed - 1);
    log << (1 - bits.low++) / 2;
#ifdef __CUDA_ARCH__ // nvcc's PTX has an int here, where gcc has an unsigned.
    log << (seed ? bits.low-- : -1);
#else
    log << (seed ? int(bits.low--) : -1);
#endif
    const struct { unsigned high : 4; } other{12};
    log << (bits.low++ - other.high) / 2;
    log << (bits.low-- - 9u < 100) << __builtin_constant_p(4) << __builtin_constant_p(*(volatile int *)&seed);
    log << fibonacci<60> + seed;
    constexpr int local = 8;
    const int *first = &local, *second = &local;
    log << (first == second) << (&lasting() == &lasting()) << lasting();
    int (*steps[])(int) = TWO_STEPS;
    log << steps[seed % 2](5);
    Filled filled(2);
    Wrapped &wrapped = filled;
    wrapped = Wrapped(seed);
    log << filled.in_padding;
    static_cast<Padded &>(wrapped) = Padded(seed + 1);
    log << filled.in_padding << filled.last;
}

struct Noted { Log &log; int mark; BOTH ~Noted() { log << -mark; } BOTH explicit operator bool() const { return mark; } };
struct Series {
    int terms[3];
    BOTH Series(int first) : terms{first, twice(0), twice(1)} {}
    BOTH int twice(int i) const { return 2 * terms[i]; }
};

BOTH void jumps_and_tables(Log &log, int seed) {
    Noted outer{log, 1};
    int rounds = 0;
again:
    Noted each{log, 2 + rounds};
    for (Noted loop{log, 10}; loop.mark < 13; loop.mark++)
        if (Noted test{log, loop.mark - 10 - seed}) {
            Noted inner{log, 20};
            goto other;
        } else {
        other:
            if (loop.mark == 11) goto done;
        }
done:
    if (++rounds < 2) goto again;
    while (Noted left{log, rounds--}) log << left.mark;

    log << Series(seed + 1).terms[2];
    Point point{'p', 1, 2}, *same = &point;
    new (&point) Point{'q', 5, same->x + 1};
    static constexpr float Point::*axes[] = {&Point::y, &Point::x, nullptr};
    log << point.y << (axes[seed] ? point.*axes[seed] : -1);
}

int main() {
    CHECK(jumps_and_tables);
    CHECK(identities);
    CHECK(rare_forms);
    CHECK(casts);
    CHECK(order);
    CHECK(braces);
    CHECK(tuples);
}
