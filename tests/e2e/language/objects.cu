// Initialization, copying and destruction.
#include "both_sides.h"

#include <new>
#include <utility>

struct Point { int x, y = x + 1; };
struct Box { Point corners[2]; short depth = 4; int rest[6]; };
struct Meters { float value; BOTH Meters(float v = 2) : value(v) {} BOTH Meters(int a, int b) : value(a * b) {} BOTH operator float() const { return value; } };
struct Route { Meters legs[6]; float total; };
struct Tagged { int kind; union { int whole; float real; }; struct { char a, b; }; BOTH Tagged(int w) : kind(1), whole(w), b(3) {} };
struct Child : Point { int z; };
struct Ring { int cells[3]; int *cursor; BOTH Ring() : cells{4, 5}, cursor(cells + 1) {} };

BOTH void aggregates(Log &log, int seed) {
    Point a{seed}, b = {}, c{.x = 3}, d = Point{1, 2};
    Box box = {seed, 2, {3}, 9, {1}}, empty{};
    int grid[2][3] = {1, 2, 3, seed}, many[40] = {7};
    log << a.y << b.y << c.y << d.y << box.corners[1].y << box.depth << box.rest[5] << empty.depth << empty.corners[1].y;
    log << grid[1][0] << grid[1][2] << many[0] << many[39];
    Route route = {{1.5f, {2, seed}, Meters(8)}, Meters(3)};
    log << route.legs[0] * 2 << route.legs[1] << route.legs[2] << route.legs[5] << route.total;
    d = {d.y, d.x};
    Child child{{seed, 6}, 7};
    Point sliced = child;
    Tagged tagged(seed);
    Ring ring;
    ring.cells[1] += seed;
    log << d.x << d.y << sliced.y << child.z << tagged.whole << tagged.b << *ring.cursor << ring.cells[2];
    log << int() << int{} << Point().y << Box().rest[3] << Point(a).x;
}

struct Traced {
    Log *log;
    int id;
    BOTH Traced(Log &l, int i) : log(&l), id(i) { *log << id; }
    BOTH Traced(const Traced &o) : log(o.log), id(o.id + 10) { *log << id; }
    BOTH Traced(Traced &&o) : log(o.log), id(o.id + 100) { *log << id; }
    BOTH Traced &operator=(const Traced &o) { *log << 1000 + o.id; return *this; }
    BOTH ~Traced() { if (id < 0) return; *log << -id; }
    BOTH bool odd() const { return id & 1; }
};
struct Holder { Traced one; int plain[2]; Traced two[2]; };

BOTH Traced make(Log &log, int id) { return Traced(log, id); }
BOTH int take(Traced by_value) { return by_value.id; }

BOTH void lifetimes(Log &log, int seed) {
    Traced first = make(log, 1);
    const Traced &extended = make(log, 2);
    int taken = take(first);
    taken += take(std::move(first));
    if (seed && Traced(log, 3).odd()) log << taken;
    Traced chosen = seed ? Traced(log, 4) : make(log, 5);
    for (int i = 0; Traced(log, 6 + i).odd() == i % 2 && i < 3; i++) {
        Traced inner(log, 20 + i);
        switch (i + seed) {
        case 1: continue;
        case 2: { Traced deep(log, 30); break; }
        }
        if (i == seed + 1) break;
    }
    Holder holder{make(log, 40), {1, 2}, {{log, 41}, first}};
    Holder copy = holder, moved = std::move(holder);
    copy = moved;
    log << extended.id << copy.plain[1];
    alignas(Traced) char room[sizeof(Traced)];
    Traced *placed = new (room) Traced(log, 50);
    placed->~Traced();
}

struct Padded { BOTH Padded(int v) : wide(v), narrow(1) {} long long wide; char narrow; };
struct Packed : Padded { using Padded::Padded; char extra = 9; };
struct Nothing { BOTH int answer() const { return 42; } };
struct Left { int left = 1; };
struct Both : Nothing, Left, Packed { mutable int reads = 0; BOTH Both(int v) : Packed(v) {} BOTH int read() const { return ++reads + answer(); } };

BOTH void inheritance(Log &log, int seed) {
    Packed packed(seed);
    Padded &base = packed;
    base = Padded(5);
    log << packed.wide << packed.extra << sizeof packed;
    const Both both(seed);
    const Packed *up = &both;
    const Both *down = static_cast<const Both *>(up), *none = nullptr;
    const Packed *still_none = none;
    log << both.read() << down->read() << up->extra << down->left << (still_none == nullptr);
}

struct Shape {
    int scale;
    BOTH Shape(int s) : scale(s) {}
    BOTH virtual int area() const = 0;
    BOTH virtual int sides() const { return 0; }
    BOTH int twice() const { return 2 * area(); }
};
struct Named { BOTH virtual char letter() const { return 'n'; } };
struct Square : Shape { BOTH Square(int s) : Shape(s) {} BOTH int area() const override { return scale * scale; } BOTH int sides() const override { return 4 + Shape::sides(); } };
struct Disc : Named, Shape { int pi = 3; BOTH Disc(int s) : Shape(s) {} BOTH int area() const override { return pi * scale * scale; } BOTH char letter() const override { return 'd'; } };

BOTH int add(int a, int b) { return a + b; }
BOTH int multiply(int a, int b) { return a * b; }
BOTH int fold(int (*combine)(int, int), int n) { int v = 1; for (int i = 1; i <= n; i++) v = combine(v, i); return v; }

BOTH void indirect_calls(Log &log, int seed) {
    Square square(seed + 2);
    Disc disc(seed + 1);
    const Shape *shapes[] = {&square, &disc};
    for (const Shape *shape : shapes) log << shape->area() << shape->sides() << shape->twice();
    const Named &named = disc;
    log << named.letter();
    int (*table[])(int, int) = {add, &multiply};
    log << fold(table[seed & 1], 4) << (*table[1])(seed, 5) << (table[0] == add);
}

int main() {
    CHECK(aggregates);
    CHECK(lifetimes);
    CHECK(inheritance);
    CHECK(indirect_calls);
}
