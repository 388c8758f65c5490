// What only the compiler knows of C++: which function runs, in what order, and on which object.
#include "both_sides.h"

#include <array>
#include <initializer_list>
#include <optional>
#include <tuple>
#include <utility>

struct Noisy {
    Log *log;
    int id;
    BOTH Noisy(Log &to, int number) : log(&to), id(number) { *log << 100 + id; }
    BOTH Noisy(const Noisy &other) : log(other.log), id(other.id + 10) { *log << 200 + id; }
    BOTH Noisy(Noisy &&other) : log(other.log), id(other.id + 20) { *log << 300 + id; }
    BOTH Noisy &operator=(const Noisy &other) { return *log << 400 + other.id, *this; }
    BOTH Noisy &operator=(Noisy &&other) { return *log << 500 + other.id, *this; }
    BOTH ~Noisy() { *log << 600 + id; }
};

struct Crate {
    Noisy items[2];
    int plain[6];
    Noisy last;
};

BOTH void implicit_members(Log &log, int seed) {
    Crate first{{{log, 1}, {log, 2}}, {seed, 2}, {log, 3}};
    Crate second = first, third = std::move(first);
    second.plain[5] = 9;
    third = second;
    second = std::move(first);
    log << third.plain[0] << third.plain[5] << second.plain[5];
    auto [a, b] = first.items;
    auto copier = [items = 1, third] { return third.last.id + items; };
    auto again = copier;
    log << a.id << b.id << again();
}

BOTH Noisy named(Log &log) {
    Noisy result(log, 4);
    result.id++;
    return result;
}

struct Keeper {
    const Noisy &kept;
    int extra;
};

struct Extended : Noisy {
    int more;
};

BOTH void lifetimes(Log &log, int seed) {
    log << Extended{Noisy(log, 9), seed}.id;
    const int &inner = Noisy(log, 1).id;
    Keeper keeper{Noisy(log, 2), Noisy(log, 3).id};
    const Noisy &either = seed ? Noisy(log, 6) : named(log);
    Noisy last = (log << 7, Noisy(log, 8));
    int value = seed;
    const int &copy = +value;
    const long &wider = value;
    value++;
    log << inner << keeper.kept.id << either.id << copy << wider;
    for (const Noisy &each : {Noisy(log, 11), Noisy(log, 12)})
        log << each.id;
}

struct Left {
    int left = 1;
    BOTH int add(int n) { return left + n; }
    BOTH virtual int scale(int n) { return 2 * n; }
};
struct Right {
    int right = 20;
    BOTH int subtract(int n) { return right - n; }
    BOTH virtual Right *self() { return this; }
};
struct Joined : Left, Right {
    BOTH int scale(int n) override { return right * n; }
    BOTH Joined *self() override { return this; }
};

template <int (Left::*Method)(int)> BOTH int through(Left &object) { return (object.*Method)(3); }

BOTH void member_pointers(Log &log, int seed) {
    Joined joined;
    int (Joined::*methods[])(int) = {&Left::add, &Right::subtract, &Left::scale, nullptr};
    log << (joined.*methods[seed])(5) << ((&joined)->*methods[2 - seed])(7) << !methods[seed + 1];
    log << through<&Left::add>(joined) << through<&Left::scale>(joined);
    int Joined::*field = seed ? static_cast<int Joined::*>(&Right::right) : &Left::left;
    Right *base = &joined;
    log << joined.*field << base->self()->right << (static_cast<Joined *>(base) == &joined);
}

struct Core {
    int value;
};
struct Upper : Core {};
struct Lower : Core {};
struct Twice : Upper, Lower {};

struct Defaults {
    int first = 3, second = first * 2;
    unsigned low : 3, high : 5;
    union {
        float real;
        int whole = 8;
    };
};

struct Wrapped {
    int value;
    template <class T> BOTH Wrapped(T given, int scale = 2) : value(int(given) * scale) {}
};
struct Heir : Wrapped {
    using Wrapped::Wrapped;
    int own = value + 1;
};

template <size_t Size> BOTH int last_of(const char (&text)[Size]) { return text[Size - 2]; }
BOTH int unread(int first, ...) { return first; }

BOTH void initializers(Log &log, int seed) {
    Twice twice{{{1}}, {{seed}}};
    log << twice.Upper::value << twice.Lower::value;
    Defaults given{seed}, many[7] = {{1, 2, 3, 4}}, zeroed = Defaults();
    log << given.second << many[0].high << many[6].second << many[6].whole << zeroed.low;
    log << Heir(2.5).own << Heir('a', seed).own << last_of("word");
    char name[4] = "abc";
    log << (seed ? name : "xyz")[1] << (seed ?: 9);
    int count = 0;
    log << unread(1, count++, 2.0) << count << __builtin_bit_cast(int, 1.0f + seed);
}

BOTH int bump(int &value) { return ++value; }

BOTH void order(Log &log, int seed) {
    int at = seed, cells[8] = {}, listed[] = {at, bump(at), at++, at};
    for (int value : listed)
        log << value;
    at = seed;
    cells[at] = at++;
    cells[at++] = at;
    for (int value : cells)
        log << value;
    log << (at << bump(at));
}

struct Table {
    int squares[6];
    const char *name;
    int (*apply)(int);
};
BOTH int negated(int value) { return -value; }
BOTH constexpr Table make_table() {
    Table table{{}, "table", negated};
    for (int i = 0; i < 4; i++)
        table.squares[i] = i * i;
    return table;
}

BOTH void constants(Log &log, int seed) {
    constexpr Table table = make_table();
    static constexpr Table shared = make_table();
    log << table.squares[seed + 3] << shared.name[seed] << table.apply(seed) << shared.squares[seed];
    log << [] { return shared.squares[2]; }();
    int (*generic)(int) = [](auto value) { return value + 1; };
    log << generic(seed);
}

BOTH std::optional<int> half_of(int value) {
    if (value % 2)
        return std::nullopt;
    return value / 2;
}

BOTH void library(Log &log, int seed) {
    const std::optional<int> half = half_of(seed);
    log << half.has_value() << half.value_or(-1) << (half ? half.value() + *half : 7) << (half == 1);
    int one = 1, two = seed;
    log << (std::tie(one, two) < std::make_tuple(1, 1)) << std::get<1>(std::tie(one, two));
    auto [whole, real] = std::make_tuple(seed, 2.5f);
    const std::array<int, 3> three{4, 5, 6};
    log << whole << (long long)(real * 2) << three.at(seed);
    log << std::apply([](int a, int b) { return 10 * a + b; }, std::pair<int, int>(seed, 3));
}

struct alignas(128) Wide {
    Log *log;
    BOTH virtual ~Wide() { *log << (size_t)this % 128; }
};
struct Wider : Wide {
    int more[40];
    BOTH ~Wider() { *log << 5; }
};

BOTH void aligned_heap(Log &log, int seed) {
    Wide *one = seed ? new Wider : new Wide, *several = new Wide[seed + 1];
    one->log = &log;
    for (int i = 0; i <= seed; i++)
        several[i].log = &log;
    delete one;
    delete[] several;
}

int main() {
    CHECK(implicit_members);
    CHECK(lifetimes);
    CHECK(member_pointers);
    CHECK(initializers);
    CHECK(order);
    CHECK(constants);
    CHECK(library);
    CHECK(aligned_heap);
}
