// What C++20 adds, and lifetimes that only an aggregate's braces extend.
#include "both_sides.h"

#include <bit>
#include <compare>

struct Version { int major, minor[2]; auto operator<=>(const Version &) const = default; };
struct Level {
    int value;
    BOTH bool operator==(int other) const { return value == other + 1; }
    BOTH int operator<=>(int other) const { return value - other; }
};

BOTH void comparisons(Log &log, int seed) {
    Version first{1, {2, seed}}, second{1, {2, 1}};
    Level level{1};
    log << (first == second) << (first != second) << (first < second) << (first >= second);
    log << (seed == level) << (level != seed) << (seed < level) << (level < seed);
    const float nan = std::bit_cast<float>(0x7fc00000);
    log << ((1.0f <=> float(seed)) > 0) << ((nan <=> 1.0f) == std::partial_ordering::unordered);
}

struct Nothing {};
struct Flags { [[no_unique_address]] Nothing nothing; int count; int level : 3 = -2; bool is_set : 1 = true; };
struct Noisy { Log &log; BOTH ~Noisy() { log << 1; } };
struct Holder { const Noisy &held; };

BOTH void members(Log &log, int seed) {
    Flags flags{{}, seed + 300};
    flags.nothing = Nothing{};
    Holder holder{Noisy{log}};
    log << flags.count << flags.level << flags.is_set << std::bit_cast<int>(seed + 1.0f);
}

int main() {
    CHECK(comparisons);
    CHECK(members);
}
