// C's statements and operators, with the forms that C++ adds to them.
#include "both_sides.h"

#include <cstddef>
#include <cstdint>

#define REPEAT(i, n) for (int i = 0; i < (n);)
#define SWAP(a, b) do { auto kept = a; a = b; b = kept; } while (0)
#define SUM 2 + 3
#define WIDE (1ull << 40)
#define LOW -7

BOTH void loops(Log &log, int seed) {
    int i = seed;
    for (; i < 4;) log << i++;
    for (i = 0;; i += 2) if (i > seed) break;
    for (;; i++) { if (i % 5 == 0) break; log << i; }
    for (int a = 0, b = 9; a < b; a++, b -= 2) log << a * b;
    for (int a = 0, *p = &a; *p < 2; ++*p) log << a;
    REPEAT(k, 3) log << k++;
    while (int left = 7 - i) { log << left; i += left > 0 ? 1 : -1; }
    for (int j = 3; bool more = j; j--) { if (j == 2) continue; log << more + j; }
    do { if (seed == 1) continue; log << 77; } while (0);
    SWAP(i, seed);
again:
    int doubled = i * 2;
    log << doubled;
    if (++i < 3) goto again;
}

BOTH void selections(Log &log, int seed) {
    bool flag = seed & 1, other = false;
    if (flag) other = true; else other = !other;
    if (flag = !flag; other) log << flag;
    if (int half = seed / 2; half) log << half; else log << half - 1;
    if (int *none = nullptr) log << *none; else log << 5;
    constexpr int two = 2;
    const int three = 3;
    for (int i = 0; i < 6; i++) {
        switch (int key = i + seed; key) {
        case 0: continue;
        case two - 1: log << 10; [[fallthrough]];
        case two: { log << 20; break; }
        default: log << -key; break;
        case three: int late; late = key * 3; log << late;
        }
        log << i;
    }
}

BOTH void bump(int &v) { v += 100; }

BOTH void lvalues(Log &log, int seed) {
    int a = seed, b = 10, cells[4] = {1, 2}, at = 0;
    (seed ? a : b) = 7;
    (a += 2) *= 3;
    ++++b;
    bump(--a);
    bump((b++, a));
    bump(cells[at++] = 4);
    cells[at++] += seed;
    log << a << b << cells[0] << cells[1] << 1[cells] << cells[3] << at;
    const int &copy = int(a), &same = static_cast<const int &>(a), &widened = (short)b;
    a++, b++;
    log << copy << same << widened << (seed ?: 9) << ({ int t = a; t * 2; });
    for (int i = 0; i < ({ const int x = seed, y = 4 - i; int least = y; if (x < y) least = x; least; }); i++)
        log << (i && ({ a++; a > 2; })) << (a = i, ({ a + 1; }));
    float real = 1.5f + seed;
    int bits;
    __builtin_memcpy(&bits, &real, 4);
    unsigned word = bits;
    reinterpret_cast<int &>(word) += 1;
    ((unsigned char &)word)++;
    log << word << (&cells[3] - cells) << *(2 + cells);
}

enum class Small : std::uint8_t { A = 1, B = 200 };
enum Signed { MINUS = -3, PLUS = 4 };
enum Large : unsigned { TOP = 0x80000000u, BOTTOM = 1 };
struct Spaced { char c; double d; short s[3]; };

BOTH void numbers(Log &log, int seed) {
    log << SUM * 2 << WIDE + seed << -LOW << 0b101 << 1'000 << 017 << 'a' << '\n' << '\xff';
    log << sizeof(Spaced) << offsetof(Spaced, s) << alignof(Spaced) << sizeof('a') << sizeof(seed < 1);
    Small small = seed ? Small::B : Small::A;
    Large large = seed ? TOP : BOTTOM;
    log << int(small) << (small > Small::A) << MINUS * seed << (large > BOTTOM) << BOTTOM - 2 << large / 2;
    unsigned char byte = 250;
    byte += 10 + seed;
    short narrow = -5;
    narrow >>= 1;
    int whole = 7;
    whole *= 1.5f;
    bool truth = 0.25f;
    truth += seed;
    log << byte << narrow << whole << truth << (-1 < 1u) << ~byte << (long long)(0.1 * 1e17) << noexcept(seed + 1);
    const char text[8] = "hi\t\\", *word = "a\0b";
    log << text[2] << text[3] << text[7] << word[2] << sizeof "four";
}

struct Flags {
    char tag;
    unsigned low : 3;
    int middle : 11;
    unsigned : 2;
    bool on : 1;
    unsigned long long high : 37;
    short after;
};

BOTH void bit_fields(Log &log, int seed) {
    Flags flags = {'t', 5, -9, true, 1ull << 36, 3}, *p = &flags;
    flags.low += 4 + seed;
    log << flags.low << p->middle-- << ++p->middle << (flags.middle = 1500) << flags.low - 8;
    p->high |= 0x1234;
    flags.on = seed;
    log << flags.tag << flags.on << flags.high << flags.after << sizeof flags;
    union { unsigned word; struct { unsigned char bytes[4]; } parts; } either = {0x01020304u + seed};
    log << either.parts.bytes[0] << either.parts.bytes[3];
}

int main() {
    CHECK(loops);
    CHECK(selections);
    CHECK(lvalues);
    CHECK(numbers);
    CHECK(bit_fields);
}
