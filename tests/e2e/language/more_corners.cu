// Many small corners of C++17, each against the host compiler.
#include "both_sides.h"

#include <cuda_fp16.h>
#include <initializer_list>
#include <utility>
struct N {
    Log *l;
    int v;
    BOTH N(Log &g, int x) : l(&g), v(x) { g << 100 + x; }
    BOTH N(const N &o) : l(o.l), v(o.v + 1) { *l << 200 + v; }
    BOTH ~N() { *l << 300 + v; }
    BOTH explicit operator bool() const { return v & 1; }
};
BOTH int use(const N &n, int k = 2) { return n.v * k; }
BOTH int dflt(Log &l, int (*f)(int) = [](int x) { return x + 1; }) { return f(2); }
struct It {
    N n;
    int i;
    BOTH int operator*() const { return i; }
    BOTH It &operator++() {
        ++i;
        return *this;
    }
};
struct End {};
template <class T> BOTH bool operator!=(const T &a, End) { return a.i < 2; }
struct R {
    Log *l;
    BOTH ~R() { *l << 77; }
};
BOTH It begin(const R &r) { return {N(*r.l, 5), 0}; }
BOTH End end(const R &) { return {}; }
BOTH void temporaries(Log &log, int seed) {
    log << (seed && use(N(log, 1))) << (seed > 1 ? use(N(log, 2)) : 0) << dflt(log);
    for (int i = 0; use(N(log, i)) < 3; i++, N(log, 9))
        log << i;
    if (N c{log, seed})
        log << 1;
    else
        log << c.v;
    for (int v : R{&log})
        log << v;
    switch (N s(log, 3); seed) {
    case 0: {
        N t(log, 4);
        break;
    }
    case 1: return;
    }
    do {
        N d(log, 6);
        if (seed)
            continue;
        log << 8;
    } while (0);
}
struct S {
    int x, y;
    static constexpr int K[3] = {4, 5, 6};
    static BOTH int sf() { return 3; }
    enum { E = 7 };
    mutable int m;
};
template <int S::*P> BOTH int get(S s) { return s.*P; }
template <const int *P> BOTH int at(int i) { return P[i]; }
template <auto V> BOTH long autov() { return (long)V; }
template <class T> constexpr T pi = T(3.5);
struct FP {
    int (*f)(int);
    int k;
};
BOTH int inc(int v) { return v + 1; }
BOTH int dec(int v) noexcept { return v - 1; }
BOTH S &side(S &s, int &c) {
    c++;
    return s;
}
BOTH void constants(Log &log, int seed) {
    S s{1, seed};
    int c = 0;
    const S &cs = s;
    cs.m = 4;
    log << get<&S::y>(s) << autov<'a'>() << autov<5ul>() << autov<true>() << autov<S::E>()
        << (long)(pi<float> * 2) << pi<int>;
    log << side(s, c).sf();
    log << side(s, c).E;
    log << c << s.m;
    constexpr FP table[] = {{inc, 1}, {dec, 2}};
    log << table[1].f(5) << table[seed % 2].f(5) << (table[seed % 2].f == inc);
    constexpr auto l = [](int v) { return v * 3; };
    constexpr int q = l(2);
    log << q << l(seed);
    constexpr int arr[] = {1, 2, 3};
    log << [&] { return arr[seed]; }() << [] {
        constexpr int z = 4;
        return [] { return z; }();
    }();
    auto &[x, y, m] = s;
    x = 8;
    const auto [p, r] = std::pair<int, long>(1, seed);
    log << s.x << r << p;
    int &&rr = 5;
    rr += seed;
    int *ptr = &rr;
    log << *ptr;
    bool t = ptr;
    t += 1;
    log << t;
    char ch = 100;
    ch += 100;
    log << ch;
    unsigned char u = 3;
    u -= 4.5;
    int i = 7;
    i *= 0.5;
    i /= 0.25f;
    log << i;
    long big = 1;
    big <<= 40;
    i = -9;
    i %= 4u;
    log << big << i;
    float f = 1;
    log << (reinterpret_cast<int &>(f) >> 23);
    decltype(nullptr) np = nullptr;
    int *z = np;
    log << (z == np);
}
struct A {
    BOTH virtual int f() const = 0;
    BOTH virtual ~A() {}
    BOTH int g() const { return f() + 1; }
};
struct B : A {
    int v = 2;
    BOTH int f() const override { return v; }
    BOTH virtual N make(Log &l) { return N(l, v); }
    BOTH virtual int operator()(int k) { return k; }
};
struct C final : B {
    BOTH C() { v = B::f() + f(); }
    BOTH int f() const override { return 10 * v; }
    BOTH N make(Log &l) override { return N(l, 50); }
    BOTH int operator()(int k) override { return -k; }
};
BOTH int slice(B b) { return b.g(); }
BOTH void hierarchies(Log &log, int seed) {
    B b;
    C c;
    B &r = seed ? c : b;
    log << r.g() << slice(c) << r.make(log).v << r(3) << r.B::operator()(3);
    B copy = r;
    log << copy.g();
    b = c;
    log << b.g();
    B many[5];
    many[seed].v = 9;
    const A *p = &many[1];
    log << p->f();
    A *h = new C;
    log << h->g();
    delete h;
    A *none = nullptr;
    delete none;
    log << (static_cast<B *>(none) == nullptr);
}
struct V {
    float x = 1, y = x + 1;
};
struct W {
    V a[2];
    V b{5};
    int n = sizeof(a);
    std::pair<int, int> p;
};
struct Big {
    int v[100];
    char s[6] = "hi";
};
BOTH void lists(Log &log, int seed) {
    W w{}, w2 = {{{3}}, {}, seed};
    W w3;
    log << w.a[1].y << w.b.y << w.n << w2.a[0].y << w2.b.y << w2.n << w3.p.second << W().b.x;
    Big g{{[0] = 1}};
    Big h = g;
    h = Big{};
    log << g.v[0] << g.v[99] << g.s[1] << h.v[0] << h.s[5];
    std::initializer_list<int> il = {seed, 2, 3}, empty = {};
    log << il.size() << *il.begin() << empty.size();
    int z{}, k{seed};
    const int &br{k};
    int (&&ar)[2] = {1, seed};
    k++;
    log << z << br << ar[1];
    V v;
    v = {v.y, v.x};
    log << v.x << v.y;
    v = {};
    log << v.y;
    float3 f3{};
    float4 f4 = {1, 2};
    dim3 dm;
    dim3 d2{2, 3};
    uint3 u3 = d2;
    log << f3.z << f4.y << f4.w << dm.z << u3.y;
    __half hs[2] = {};
    __half2 h2{__half(1.f), __half(2.f)};
    log << (float)hs[1] << (float)h2.y;
}
struct Plane { int x, y; };
struct Tagged { long tag; };
struct Both : Tagged, Plane {};
struct Pick { int n; int Plane::*field, Plane::*more[3]; };
BOTH void null_members(Log &log, int) {
    int Plane::*none{}, Plane::*first = &Plane::x, Plane::*null = nullptr;
    Pick some = {1, &Plane::x, {&Plane::y}}, made = Pick(), many[3] = {{2}};
    int Both::*moved = none, Both::*real = first;
    Both both{};
    both.x = 7;
    log << (none == first) << !none << (null == none) << !first << !moved << both.*real;
    log << !some.field << !some.more[0] << !some.more[1] << !made.field << !many[0].field << !many[2].more[1];
}
struct Animal { BOTH virtual int legs() const { return 0; } };
struct Bird : Animal { BOTH int legs() const override { return 2; } };
BOTH void temporary_as_base(Log &log, int) { log << static_cast<Animal &&>(Bird{}).legs(); }
int main() {
    CHECK(temporaries);
    CHECK(constants);
    CHECK(hierarchies);
    CHECK(lists);
    CHECK(null_members);
    CHECK(temporary_as_base);
}
