// What depends on where an object lies, on its size, or on when it ends. Each probe runs against the host compiler.
#include "both_sides.h"

#include <cstddef>
#include <cstring>

struct Row {
    int cells[3];
    int *end;
    BOTH Row(int first) : cells{first, 2, 3}, end(cells + 3) {}
    BOTH bool is_whole() const { return end == cells + 3; }
};
struct Cursor { int cells[2]; int *at = cells; };
struct Enrolled { int value; BOTH Enrolled(Enrolled **list, int v) : value(v) { *list = this; } };
struct Tag {};
BOTH const Tag *address_of(const Tag &tag) { return &tag; }
template <class T> BOTH const Tag *identity() {
    static const Tag tag{};
    return address_of(tag);
}
BOTH void own_addresses(Log &log, int seed) {
    Row chosen = seed ? Row(1) : seed > 5 ? Row(2) : Row(3), last = (log << 7, Row(4));
    const Row &bound = seed & 1 ? Row(5) : Row(6);
    Cursor cursor = seed ? Cursor{{1}} : Cursor{{2}};
    Enrolled *list, enrolled = seed ? Enrolled(&list, 1) : Enrolled(&list, 2);
    log << chosen.is_whole() << chosen.cells[0] << last.is_whole() << bound.is_whole();
    log << (cursor.at == cursor.cells) << *cursor.at << (list == &enrolled);
    log << (identity<int>() == identity<int>()) << (identity<int>() == identity<char>());
}

struct Counter {
    int *alive;
    BOTH Counter(int *count) : alive(count) { ++*alive; }
    BOTH ~Counter() { --*alive; }
};
BOTH int *counter_of_thread() {
    static int alive[THREADS];
#ifdef __CUDA_ARCH__
    return alive + threadIdx.x;
#else
    return alive;
#endif
}
struct Element {
    int others;
    BOTH Element(const Counter &counter = counter_of_thread()) : others(*counter.alive) {}
    BOTH Element(const Element &, const Counter &counter = counter_of_thread()) : others(*counter.alive) {}
};
struct Elements { Element all[3]; };
BOTH void element_temporaries(Log &log, int seed) {
    Elements first;
    Elements copy = first;
    Element many[7];
    log << first.all[seed].others << copy.all[seed].others << many[seed + 4].others;
    int hints = 0;
    log << __builtin_expect(seed, (hints++, 1)) << hints;
}

// Shape is laid out first, with Weight in its tail padding.
struct Weight { int weight; };
struct Shape { int sides; BOTH virtual int count() const { return sides; } };
struct Solid : Weight, Shape { BOTH Solid(int w) : Weight{w}, Shape() {} };
struct Triangle { int sides = 3; BOTH virtual int count() const { return sides; } };
struct Prism : Weight, Triangle { BOTH constexpr Prism(int w) : Weight{w} {} };
BOTH void reordered_bases(Log &log, int seed) {
    Solid solid(seed + 5);
    constexpr Prism prism(7);
    log << solid.weight << solid.count() << prism.weight << prism.count();
}

struct Cache { mutable int hits[THREADS]; BOTH int read(int i) const { return ++hits[i]; } };
BOTH void mutable_statics(Log &log, int seed) {
    static const Cache cache{{1, 2, 3}};
    static constexpr Cache caches[2] = {{{4}}, {{5}}};
    log << cache.read(seed) << cache.read(seed) << caches[1].read(seed) << caches[1].read(seed);
}

struct Signed { int v; BOTH int plus() { return v; } BOTH int minus() { return -v; } };
BOTH constexpr int room() { return __builtin_is_constant_evaluated() ? 8 : 1; }
BOTH void sizes(Log &log, int seed) {
    int (Signed::*methods[THREADS])() = {&Signed::plus, &Signed::minus}, (Signed::*method)();
    memcpy(&method, (char *)methods + seed * sizeof method, sizeof method);
    Signed number{4};
    log << (method ? (number.*method)() : 0) << (method == &Signed::minus) << (char *)&methods[1] - (char *)methods;
    int cells[room()];
    log << sizeof cells << *(&cells + 1) - cells;
    struct Mixed { long double precise; int count; };
    log << sizeof(long double) << alignof(std::max_align_t) << offsetof(Mixed, count) << 1.5L * seed;
}

int main() {
    CHECK(own_addresses);
    CHECK(element_temporaries);
    CHECK(reordered_bases);
    CHECK(mutable_statics);
    CHECK(sizes);
}
