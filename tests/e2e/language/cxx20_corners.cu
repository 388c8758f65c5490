// Many small corners of C++20 and of its library, each against the host compiler.
#include "both_sides.h"

#include <algorithm>
#include <array>
#include <bit>
#include <compare>
#include <functional>
#include <numeric>
#include <ranges>
#include <span>
#include <string_view>
struct P {
    int a;
    float b;
};
template <P V> BOTH int nttp() { return V.a + int(V.b); }
consteval int sq(int x) { return x * x; }
consteval P mkp(int x) { return {x, 2.f}; }
struct Cmp {
    int a;
    char b[2];
    auto operator<=>(const Cmp &) const = default;
};
BOTH void newer_forms(Log &log, int seed) {
    P p(seed, 2);
    int arr[4](1, seed);
    log << p.a << arr[1] << arr[3] << nttp<P{3, 4}>() << sq(5) << mkp(7).a;
    for (int k = 3; int v : arr)
        log << v + k++;
    Cmp x{1, {2, char(seed)}}, y{1, {2, 1}};
    log << (x < y) << (x == y) << (x != y) << (x >= y);
    P d{.b = 3};
    log << d.a << d.b;
    auto [m, n] = p;
    auto f = [m, &n] { return m + n; };
    n = 5;
    log << f();
    log << std::bit_cast<int>(1.5f + seed) << std::popcount(unsigned(seed + 5));
}
BOTH void spans(Log &log, int seed) {
    std::array<int, 6> a{5, seed, 9, 1, 7, 3};
    std::span<int> s(a);
    for (int v : s.subspan(1, 3))
        log << v;
    std::reverse(a.begin(), a.end());
    log << *std::max_element(a.begin(), a.end())
        << std::accumulate(a.begin(), a.end(), 0, std::plus<>{});
    log << std::min({3, seed, 8}) << std::clamp(seed, 1, 1) << std::gcd(12, seed + 8);
    int t = 1;
    auto r = std::ref(t);
    r.get() += seed;
    log << t << std::invoke(&P::a, P{4, 1}) << std::exchange(t, 3);
    for (int v : std::views::iota(0, 4) | std::views::transform([=](int i) { return i * seed; }))
        log << v;
}
BOTH void algorithms(Log &log, int seed) {
    std::array<int, 6> a{5, seed, 9, 1, 7, 3}, b;
    std::copy(a.begin(), a.end(), b.begin());
    std::fill(a.begin(), a.begin() + 2, 4);
    log << b[1] << a[1];
    std::sort(b.begin(), b.end());
    log << *std::lower_bound(b.begin(), b.end(), 4);
    for (int v : b)
        log << v;
}
BOTH void views(Log &log, int seed) {
    constexpr std::string_view sv = "hello";
    log << sv.size() << sv[seed] << sv.substr(1, 2)[1];
}
struct E {};
struct NUA {
    [[no_unique_address]] E e;
    int x;
    [[no_unique_address]] E e2;
};
struct Pad {
    int i;
    char c;
    BOTH Pad(int v = 1) : i(v), c(2) {}
};
struct InPad : Pad {
    char d = 7;
};
struct Self {
    Self *me;
    int v;
    BOTH Self(int x) : me(this), v(x) {}
};
struct Bits {
    unsigned a : 3 = 5, b : 4 = sq(3);
    bool c : 1 = true;
    int : 0;
    int d : 5 {-3};
};
union U {
    int i;
    float f;
    BOTH U() : f(1) {}
};
struct Anon {
    union {
        int u;
        struct {
            short lo, hi;
        };
    };
    int z;
    BOTH Anon(int s) : lo(s), hi(2), z(u) {}
};
BOTH int take(const Self &s) { return s.me == &s; }
enum class En : unsigned char { A = 200, B };
BOTH void layouts(Log &log, int seed) {
    NUA n{{}, seed, {}};
    NUA m = n;
    m.e = E{};
    log << m.x;
    InPad ip;
    static_cast<Pad &>(ip) = Pad(seed);
    log << ip.d << ip.i;
    log << take(Self(1)) << take({2});
    Self arr[2] = {1, 2};
    log << take(arr[1]);
    Bits b;
    Bits c{1};
    b.a += seed + 3;
    c.d--;
    log << b.a << b.b << b.c << c.d << c.a << (b.b = 17) << b.b++;
    U u;
    log << u.f;
    Anon a(seed);
    log << a.z;
    union {
        int w;
        char bytes[4];
    };
    w = 0x01020304 + seed;
    log << bytes[0];
    En e = seed ? En::A : En::B;
    log << int(e) << (e > En::A);
    switch (int k = seed * 2; k) {
    case 2: log << 1; [[fallthrough]];
    default: log << k;
    }
    int x = 1, y = 2;
    (seed ? x : y) += 5;
    (x, y) = 9;
    ++ ++x;
    (x += 2) *= 2;
    log << x << y;
    const int &cr = seed ? x : 4;
    x++;
    log << cr;
    int grid[2][3] = {1, 2, 3, 4};
    auto cp = [grid](int i) { return grid[i][0]; };
    grid[1][0] = 0;
    log << cp(1) << 1 [grid[0]];
    int (&row)[3] = seed ? grid[0] : grid[1];
    log << row[0] << sizeof(row) << alignof(P) << noexcept(x + 1);
}
template <class... T> BOTH int packs(T... v) {
    auto f = [=] { return (v + ... + 0); };
    auto g = [... w = v * 2](auto... k) { return ((w * k) + ...); };
    return f() + g(v...);
}
struct Obj {
    int v;
    BOTH int run(int s) {
        auto a = [*this]() mutable { return v += 2; };
        auto b = [this, s] { return [&] { return v += s; }(); };
        int r = a();
        r += b();
        return r + a() * v;
    }
    BOTH operator bool() const { return v; }
    BOTH int *operator&() { return &v; }
    BOTH Obj *operator->() { return this; }
    BOTH int operator,(int k) { return v * k; }
};
BOTH constexpr int operator""_k(unsigned long long v) { return v * 1000; }
BOTH int twice(int v) { return 2 * v; }
BOTH int viaRef(int (&f)(int), int (*g)(int), int h(int)) {
    int (&k)(int) = f;
    return k(1) + (*g)(2) + (****h)(3);
}
BOTH int arrp(int a[3]) {
    auto q = a;
    auto &r = a;
    r++;
    decltype(a) z = q + 2;
    return *q + *a + *z + sizeof(q);
}
template <class T> BOTH void destroy(T *p) { p->~T(); }
struct D {
    Log *l;
    BOTH ~D() { *l << 9; }
};
BOTH void callables(Log &log, int seed) {
    log << packs(1, seed, 3L);
    Obj o{3};
    log << o.run(seed) << *&o << o->v << (o, 4) << (o ? 1 : 0) << 2_k
        << viaRef(twice, twice, twice);
    int t[3] = {1, 2, 3};
    log << arrp(t);
    destroy(t);
    alignas(D) char buf[sizeof(D)];
    D *d = new (buf) D{&log};
    destroy(d);
    auto rec = [](auto self, int n) -> int { return n ? n + self(self, n - 1) : 0; };
    log << rec(rec, seed + 2);
    for (int i = 0; i < 3; i++) {
        D g{&log};
        if (i == seed)
            continue;
        if (i > 1)
            break;
        log << i;
    }
    int *z = new int[seed + 2]{7}, (*mm)[2] = new int[seed + 1][2]();
    log << z[0] << z[1] << mm[seed][1];
    delete[] z;
    delete[] mm;
    log << __func__[1] << std::is_constant_evaluated();
    const int k = std::is_constant_evaluated() ? 5 : seed;
    log << k;
    static const P tab[] = {{1, 2}, {3, 4}, {5, 6}};
    static constexpr const P *pp = &tab[1];
    log << pp->a << tab[seed].a;
    volatile int vv = seed;
    vv;
    int rd = vv;
    log << rd;
    char s[8] = "ab", s2[] = {"cd"};
    log << s[5] << s2[1] << u8"\u00e9"[seed];
    int v = ({
        int q = seed;
        q * 2;
    });
    log << v << (int)(P){seed, 1}.a << ((int[]){4, 5, 6})[seed];
}
int main() {
    CHECK(newer_forms);
    CHECK(spans);
    CHECK(algorithms);
    CHECK(views);
    CHECK(layouts);
    CHECK(callables);
}
